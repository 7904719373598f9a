import SatchelBase

/// Reads the small values that every feed format has.
package enum FeedValues {
    /// Trimmed, with the entities that the publisher escaped twice decoded. Nil if blank.
    static func title(_ text: String?) -> String? {
        guard var title = text.map(Entities.decode) else { return nil }
        // Every stray character starts with one of these bytes.
        if title.utf8.contains(where: { $0 < 0x20 || $0 == 0x7F || $0 == 0xC2 }) {
            // C1 controls are windows-1252 punctuation that was converted as if it were Latin-1.
            let mended = title.unicodeScalars.map { UInt8(exactly: $0.value).map(TextDecoding.windows1252) ?? $0 }
            title = String(String.UnicodeScalarView(mended.filter { !isStray($0) }))
        }
        return title.trimmed.nonEmpty
    }

    /// A title for an entry that has none: the start of its notes, else its file's name.
    static func standInTitle(notes: String?, mediaURL: String?) -> String {
        let opening = notes.map { HTMLText.plainText(of: $0).prefix { !$0.isNewline }.prefix(80) }
        let fileName = mediaURL.flatMap { WebAddress($0).path.split(separator: "/").last }
        return title(opening.map(String.init)) ?? title(fileName.map { String($0).percentDecoded }) ?? "Untitled"
    }

    /// Seconds, `M:S` or `H:M:S`, with no cap on a part. A fourth part, after `:` or `;`, counts frames and is ignored.
    package static func seconds(_ text: String) -> Double? {
        let isClock = text.utf8.contains(UInt8(ascii: ":"))
        let bytes = text.utf8.prefix { $0 != ";" || !isClock }.map { $0 == "," && isClock ? UInt8(ascii: ".") : $0 }
        let parts = bytes.split(separator: UInt8(ascii: ":"), maxSplits: 4, omittingEmptySubsequences: false)
        guard parts.count <= 4 else { return nil }
        var total = 0.0
        for (index, part) in parts.enumerated() {
            let digits = String(decoding: part, as: UTF8.self).trimmed
            guard digits.utf8.allSatisfy({ $0.isASCIIDigit || $0 == "." }),
                let value = Int(digits).map(Double.init) ?? Double(digits)
            else {
                return nil
            }
            if index < 3 { total = total * 60 + value }
        }
        return total <= Double(Int32.max) ? total : nil
    }

    /// Whole seconds. Publishers write 0 for "unknown".
    static func duration(_ seconds: Double?) -> Int? {
        seconds.flatMap { Int32(exactly: $0.rounded(.down)) }.flatMap { $0 > 0 ? Int($0) : nil }
    }

    /// An absolute URL is kept exactly as written.
    static func link(_ text: String?, base: WebAddress?) -> String? {
        guard let text = text?.trimmed.nonEmpty else { return nil }
        guard let base, !text.utf8.starts(with: "https://".utf8), WebAddress(text).scheme == nil else { return text }
        return base.resolving(text).text
    }

    private static func isStray(_ scalar: Unicode.Scalar) -> Bool {
        scalar.value < 0x20 ? !UInt8(scalar.value).isASCIISpace : (0x7F..<0xA0).contains(scalar.value)
    }
}
