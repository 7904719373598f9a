/// Rows that are aligned on a terminal, and separated by tabs in a pipe.
struct Table {
    struct Column {
        let title: String
        var style = Terminal.Style.plain
        var isRightAligned = false
        /// May be cut to make the table fit. Ids and URLs are not, because people copy them.
        var canShrink = false
    }

    private static let gap = "  "
    private static let narrowest = 12

    private let columns: [Column]
    private let rows: [[String]]

    init(columns: [Column], rows: [[String]]) {
        self.columns = columns
        self.rows = rows.map { $0.map { $0.inert() } }
    }

    var tabSeparated: [String] { rows.map { $0.joined(separator: "\t") } }

    /// Columns with nothing in them are left out.
    func aligned(toWidth limit: Int, styled: (String, Terminal.Style) -> String) -> [String] {
        let shown = columns.indices.filter { column in rows.contains { !$0[column].isEmpty } }
        guard let last = shown.last else { return [] }
        let lines = (columns.allSatisfy(\.title.isEmpty) ? [] : [columns.map(\.title)]) + rows
        var widths = columns.indices.map { column in lines.map { $0[column].displayWidth }.max() ?? 0 }
        var excess = shown.map { widths[$0] + Self.gap.count }.reduce(0, +) - Self.gap.count - limit
        while excess > 0,
            let widest = shown.filter({ columns[$0].canShrink && widths[$0] > Self.narrowest }).max(by: {
                widths[$0] < widths[$1]
            })
        {
            widths[widest] -= 1
            excess -= 1
        }
        return lines.enumerated().map { number, line in
            shown.map { index in
                let (column, text) = (columns[index], line[index].truncated(toWidth: widths[index]))
                let cell =
                    index == last && !column.isRightAligned
                    ? text : text.padded(toWidth: widths[index], onLeft: column.isRightAligned)
                return styled(cell, number < lines.count - rows.count ? .bold : column.style)
            }.joined(separator: Self.gap)
        }
    }
}
