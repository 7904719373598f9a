import SatchelKit

/// Rows of separated values, as spreadsheets save them.
enum CSV {
    private static let separators = Array(",;\t".utf8)

    /// The separator is the one of comma, semicolon and tab that most lines at the start hold. Blank rows are skipped.
    static func rows(in text: some Collection<UInt8>) -> [[String]] {
        let separator = separator(of: text.prefix(4096))
        var (rows, row, field) = ([[String]](), [String](), [UInt8]())
        var (isQuoted, hasJustClosed) = (false, false)
        for byte in [Array(text), [UInt8(ascii: "\n")]].joined() {
            let wasJustClosed = exchange(&hasJustClosed, with: false)
            if byte == "\"", isQuoted || wasJustClosed || field.allSatisfy(\.isASCIISpace) {
                if wasJustClosed { field.append(byte) }
                (hasJustClosed, isQuoted) = (isQuoted, !isQuoted)
            } else if !isQuoted, byte == separator || byte == "\n" || byte == "\r" {
                row.append(String(decoding: exchange(&field, with: []), as: UTF8.self).trimmed)
                if byte != separator { rows.append(exchange(&row, with: [])) }
            } else {
                field.append(byte)
            }
        }
        // A quote that is never closed must not swallow its own row.
        rows.append(row + [String(decoding: field, as: UTF8.self).trimmed])
        return rows.filter { !$0.allSatisfy(\.isEmpty) }
    }

    private static func separator(of opening: some Collection<UInt8>) -> UInt8 {
        let firsts = opening.split { $0 == "\n" || $0 == "\r" }.compactMap { line in
            var isQuoted = false
            return line.first { byte in
                if byte == "\"" { isQuoted.toggle() }
                return !isQuoted && separators.contains(byte)
            }
        }
        return separators.max { left, right in firsts.count { $0 == left } < firsts.count { $0 == right } }
            ?? UInt8(ascii: ",")
    }
}
