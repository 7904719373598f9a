import SatchelBase

/// Rows of separated values, as spreadsheets save them.
enum CSV {
    struct Row {
        /// From 1, as a spreadsheet counts them.
        let number: Int
        let cells: [String]
        /// A quote in it is never closed, so it has swallowed the rest of the file.
        var isUnclosed = false
    }

    private static let columnLimit = 16_384
    static let separators = Array(",;\t|".utf8)

    /// The separator is the one that most lines at the start hold.
    static func rows(in text: some Collection<UInt8>) -> [[String]] {
        rows(in: text, separatedBy: separator(of: text.prefix(4096))).map(\.cells)
    }

    /// Blank rows are skipped, and so are the cells of a row beyond the most that a spreadsheet has.
    ///
    /// - Parameter limit: It stops at the first row past this many.
    static func rows(in text: some Collection<UInt8>, separatedBy separator: UInt8, limit: Int = .max) -> [Row] {
        var (rows, cells, field, number) = ([Row](), [String](), [UInt8](), 1)
        var (isQuoted, hasJustClosed, isBlank, previous) = (false, false, true, UInt8(0))
        func endField() {
            if cells.count < columnLimit { cells.append(String(decoding: field, as: UTF8.self).trimmed) }
            field.removeAll(keepingCapacity: true)
            isBlank = true
        }
        func endRow() {
            endField()
            if !cells.allSatisfy(\.isEmpty) { rows.append(Row(number: number, cells: cells, isUnclosed: isQuoted)) }
            (cells, number) = ([], number + 1)
        }
        for byte in text {
            if rows.count > limit { return rows }
            let wasJustClosed = exchange(&hasJustClosed, with: false)
            if exchange(&previous, with: byte) == "\r", byte == "\n" { continue }
            if byte == "\"", isQuoted || wasJustClosed || isBlank {
                if wasJustClosed { field.append(byte) }
                (hasJustClosed, isQuoted) = (isQuoted, !isQuoted)
            } else if !isQuoted, byte == separator {
                endField()
            } else if !isQuoted, byte == "\n" || byte == "\r" {
                endRow()
            } else {
                field.append(byte == "\r" ? 0x0A : byte)
                isBlank = isBlank && byte.isASCIISpace
            }
        }
        endRow()
        return rows
    }

    /// A quoted cell. An apostrophe goes before text that a spreadsheet would run as a formula.
    static func cell(text: String?) -> String {
        guard let text else { return "" }
        let plain = text.unicodeScalars.filter { $0.properties.generalCategory != .control || $0 == "\n" || $0 == "\t" }
        let quoted = String(String.UnicodeScalarView(plain.flatMap { $0 == "\"" ? [$0, $0] : [$0] }))
        return "\"\(looksLikeFormula(quoted) ? "'" : "")\(quoted)\""
    }

    /// Undoes what `cell(text:)` does to a formula.
    static func text(ofCell cell: String) -> String {
        cell.utf8.first == UInt8(ascii: "'") && looksLikeFormula(cell) ? String(cell.unicodeScalars.dropFirst()) : cell
    }

    private static func looksLikeFormula(_ text: String) -> Bool {
        let first = text.unicodeScalars.first { $0 != "'" && !$0.properties.isWhitespace }
        return first.map("=+-@＝＋－＠".unicodeScalars.contains) == true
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
