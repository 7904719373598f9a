/// Reads gettext's PO format, which templates (`.pot`) share.
package enum POFile {
    package struct Malformed: Error, Equatable {
        package let line: Int
    }

    package struct Entry: Sendable {
        /// Where its key is, counted from 1.
        package var line = 0
        package var context: String?
        /// Empty in the header.
        package var key = ""
        package var plural: String?
        /// The translation, or one for each plural form.
        package var forms: [String] = []
        package var isFuzzy = false
        /// The source files that use it.
        package var references: [String] = []
    }

    package static func entries(in text: String) throws(Malformed) -> [Entry] {
        var reader = Reader()
        let byteOrderMark = "\u{FEFF}".utf8
        let bytes = text.utf8.dropFirst(text.utf8.starts(with: byteOrderMark) ? byteOrderMark.count : 0)
        for line in bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false) {
            try reader.read(String(decoding: line, as: UTF8.self).trimmed)
        }
        try reader.endEntry()
        return reader.entries
    }

    private struct Reader {
        /// In the order in which an entry has them.
        private enum Field: Comparable { case comments, context, key, plural, form }

        private(set) var entries: [Entry] = []
        private var entry = Entry()
        private var field = Field.comments
        private var lineNumber = 0

        private var malformed: Malformed { Malformed(line: lineNumber) }

        mutating func read(_ line: String) throws(Malformed) {
            lineNumber += 1
            if line.isEmpty { return }
            if line.hasPrefix("#") { return try readComment(line) }
            let scalars = line.unicodeScalars
            guard let quote = scalars.firstIndex(of: "\"") else { throw malformed }
            let keyword = String(scalars[..<quote]).trimmed
            if !keyword.isEmpty { try begin(keyword) }
            let text = try unquote(scalars[quote...])
            switch field {
            case .comments: throw malformed
            case .context: entry.context = (entry.context ?? "") + text
            case .key: entry.key += text
            case .plural: entry.plural = (entry.plural ?? "") + text
            case .form: entry.forms[entry.forms.count - 1] += text
            }
        }

        mutating func endEntry() throws(Malformed) {
            if field == .comments { return }
            guard field == .form else { throw malformed }
            entries.append(entry)
            entry = Entry()
            field = .comments
        }

        private mutating func readComment(_ line: String) throws(Malformed) {
            try endEntry()
            let words = line.dropFirst(2).split { $0 == " " || $0 == "," }.map(String.init)
            if line.hasPrefix("#:") { entry.references += words }
            if line.hasPrefix("#,"), words.contains("fuzzy") { entry.isFuzzy = true }
            // An obsolete entry's flags must not pass to the next one.
            if line.hasPrefix("#~") { entry = Entry() }
        }

        private mutating func begin(_ keyword: String) throws(Malformed) {
            if field == .form, !keyword.hasPrefix("msgstr") { try endEntry() }
            let formKeyword = entry.plural == nil ? "msgstr" : "msgstr[\(entry.forms.count)]"
            switch keyword {
            case "msgctxt" where field < .context:
                field = .context
            case "msgid" where field < .key:
                field = .key
                entry.line = lineNumber
            case "msgid_plural" where field == .key:
                field = .plural
            case formKeyword where field == .key || entry.plural != nil:
                field = .form
                entry.forms.append("")
            default:
                throw malformed
            }
        }

        private static let escapes: [Unicode.Scalar: Unicode.Scalar] = [
            "n": "\n", "r": "\r", "t": "\t", "\"": "\"", "\\": "\\",
        ]

        private func unquote(_ literal: Substring.UnicodeScalarView) throws(Malformed) -> String {
            var rest = literal.dropFirst()
            var text = ""
            while let scalar = rest.popFirst() {
                switch scalar {
                case "\"":
                    guard rest.isEmpty else { throw malformed }
                    return text
                case "\\":
                    guard let letter = rest.popFirst(), let escaped = Self.escapes[letter] else { throw malformed }
                    text.unicodeScalars.append(escaped)
                default:
                    text.unicodeScalars.append(scalar)
                }
            }
            throw malformed
        }
    }
}
