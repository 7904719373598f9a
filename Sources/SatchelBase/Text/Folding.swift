import Foundation

extension String {
    /// The text without case, accents or width variants: `Mañana` and `ＭＡＮＡＮＡ` both give `manana`.
    package var folded: String {
        var result = ""
        for scalar in unicodeScalars { result += scalar.folded }
        return result
    }
}

extension Unicode.Scalar {
    /// The search index stores folded words, so a change to this needs a migration that rebuilds the index.
    package var folded: String {
        switch value {
        case ..<0x700: Self.foldedAlphabets[Int(value)]
        case 0x1E00..<0x2000: Self.foldedExtensions[Int(value) - 0x1E00]
        case 0x3041..<0x3100: Self.foldedKana[Int(value) - 0x3041]
        case 0xFB00..<0xFFF0, 0x1D400..<0x1D800: decomposedWithoutAccents
        default: String(self)
        }
    }

    private static let foldedAlphabets = table(0..<0x700)
    private static let foldedExtensions = table(0x1E00..<0x2000)
    private static let foldedKana = table(0x3041..<0x3100)

    /// Letters that have no decomposition, but that people type and file as these.
    private static let plainSpellings: [Unicode.Scalar: String] = [
        "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ı": "i",
        "ς": "σ",
    ]

    private static func table(_ range: Range<UInt32>) -> [String] {
        range.map { Unicode.Scalar($0)?.decomposedWithoutAccents ?? "" }
    }

    private var decomposedWithoutAccents: String {
        String(self).decomposedStringWithCompatibilityMapping.lowercased().unicodeScalars
            .filter { !$0.isAccent }.map { Self.plainSpellings[$0] ?? String($0) }.joined()
    }

    /// Combining accents, Hebrew and Arabic vowel points, and the soft hyphen. Indic and Thai marks are letters.
    private var isAccent: Bool {
        switch value {
        case 0xAD, 0x300...0x36F, 0x591...0x5BD, 0x5BF, 0x5C1, 0x5C2, 0x5C7, 0x640, 0x64B...0x65F, 0x670: true
        default: false
        }
    }
}
