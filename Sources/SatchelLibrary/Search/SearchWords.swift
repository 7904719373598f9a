import SatchelKit

/// Prepares text for FTS5's `ascii` tokenizer: folds case and accents, and cuts scripts that have no spaces into
/// overlapping pairs, so that `東京` is found inside `東京都`.
///
/// A contentless index forgets an item only when given its words again, so a change to the result needs a migration
/// that rebuilds the index.
enum SearchWords {
    static func indexed(_ text: [UInt8]) -> String {
        transform(text, endingRunsWithLastCharacter: true)
    }

    /// The words of a query. They hold no ASCII punctuation, so none can be taken for FTS5 syntax.
    static func query(_ text: String) -> [String] {
        transform(Array(text.utf8), endingRunsWithLastCharacter: false).utf8
            .split { $0 < 0x80 && !$0.isASCIIAlphanumeric }.map { String(Substring($0)) }
    }

    static func isUnspaced(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        case 0xE00...0xEFF, 0x1000...0x109F, 0x1780...0x17FF, 0x3005, 0x3041...0x30FF, 0x3400...0x9FFF, 0xAC00...0xD7A3,
            0xF900...0xFAFF, 0x20000...0x323AF:
            true
        default: false
        }
    }

    /// With the last character of a run indexed alone, every character starts some word and can be found as a prefix.
    private static func transform(_ text: [UInt8], endingRunsWithLastCharacter: Bool) -> String {
        var output: [UInt8] = []
        output.reserveCapacity(text.count)
        var rest = text[...]
        while !rest.isEmpty {
            let ascii = rest.prefix { $0 < 0x80 }
            let other = rest[ascii.endIndex...].prefix { $0 >= 0x80 }
            rest = rest[other.endIndex...]
            output += ascii
            var run: [Unicode.Scalar] = []
            func endRun() {
                guard let last = run.last else { return }
                output.append(0x20)
                for (first, second) in zip(run, run.dropFirst()) { output += Array(first.utf8) + second.utf8 + [0x20] }
                if run.count == 1 || endingRunsWithLastCharacter { output += Array(last.utf8) + [0x20] }
                run = []
            }
            for scalar in String(decoding: other, as: UTF8.self).folded.unicodeScalars {
                if isUnspaced(scalar), isPartOfWord(scalar) {
                    run.append(scalar)
                } else {
                    endRun()
                    output += (isPartOfWord(scalar) ? scalar : " ").utf8
                }
            }
            endRun()
        }
        return String(decoding: output, as: UTF8.self)
    }

    static func isPartOfWord(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.properties.generalCategory {
        case .lowercaseLetter, .uppercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter, .decimalNumber,
            .letterNumber, .spacingMark:
            true
        case .nonspacingMark: !scalar.properties.isVariationSelector
        default: false
        }
    }
}
