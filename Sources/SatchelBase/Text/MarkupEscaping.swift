/// Writes text as XML or HTML character data.
package enum MarkupEscaping {
    /// The quotation marks to escape: those that may stand around the text, if it is an attribute's value.
    package enum Quotes: Sendable {
        case double, single, both
    }

    /// Also drops the characters that XML forbids: most controls, U+FFFE and U+FFFF.
    package static func append(_ text: UnsafeBufferPointer<UInt8>, escaping quotes: Quotes, to output: inout [UInt8]) {
        var plainStart = 0
        for (index, byte) in text.enumerated() where byte <= UInt8(ascii: ">") || byte == 0xEF {
            let replacement: StaticString
            switch byte {
            case "&": replacement = "&amp;"
            case "<": replacement = "&lt;"
            case ">": replacement = "&gt;"
            case "\"" where quotes != .single: replacement = "&quot;"
            case "'" where quotes != .double: replacement = "&#39;"
            case ..<0x20 where !byte.isASCIISpace: replacement = ""
            case 0xEF where startsWithNoncharacter(text[index...]): replacement = ""
            default: continue
            }
            output.append(contentsOf: UnsafeBufferPointer(rebasing: text[plainStart..<index]))
            replacement.withUTF8Buffer { output.append(contentsOf: $0) }
            plainStart = index + (byte == 0xEF ? 3 : 1)
        }
        output.append(contentsOf: UnsafeBufferPointer(rebasing: text[plainStart...]))
    }

    private static func startsWithNoncharacter(_ bytes: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
        bytes.starts(with: "\u{FFFE}".utf8) || bytes.starts(with: "\u{FFFF}".utf8)
    }
}
