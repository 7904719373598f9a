/// The `{name}` syntax of keys and translations. A name is ASCII letters and digits, and any other brace is text.
package enum Placeholders {
    package enum Piece {
        case text(String)
        case placeholder(name: String)
    }

    /// Visits the pieces of a pattern in order.
    package static func scan(_ pattern: String, visit: (Piece) -> Void) {
        var pattern = pattern
        pattern.withUTF8 { bytes in
            let string = { (range: Range<Int>) in
                String(decoding: UnsafeBufferPointer(rebasing: bytes[range]), as: UTF8.self)
            }
            var textStart = 0
            var opening: Int?
            for (index, byte) in bytes.enumerated() where !isInName(byte) {
                if byte == UInt8(ascii: "}"), let opening, index > opening + 1 {
                    if opening > textStart { visit(.text(string(textStart..<opening))) }
                    visit(.placeholder(name: string(opening + 1..<index)))
                    textStart = index + 1
                }
                opening = byte == UInt8(ascii: "{") ? index : nil
            }
            if textStart < bytes.count { visit(.text(string(textStart..<bytes.count))) }
        }
    }

    /// Values are not scanned in their turn, and a placeholder with no value stays as it is.
    static func fill(_ pattern: String, count: Int?, value: (String) -> String?) -> String {
        var result = ""
        scan(pattern) { piece in
            switch piece {
            case .text(let text): result += text
            case .placeholder(let name): result += value(name) ?? fallback(for: name, count: count)
            }
        }
        return result
    }

    /// What stands for a placeholder that no argument names.
    package static func fallback(for name: String, count: Int?) -> String {
        guard let count, name == "count" else { return "{\(name)}" }
        return String(count)
    }

    private static func isInName(_ byte: UInt8) -> Bool {
        switch Unicode.Scalar(byte) {
        case "a"..."z", "A"..."Z", "0"..."9": true
        default: false
        }
    }
}
