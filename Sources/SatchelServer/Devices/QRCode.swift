import CQRencode
import HTML

package struct QRCode {
    /// Scanners need this many light modules round it.
    private static let margin = 4

    /// True for dark, with the margin.
    package let rows: [[Bool]]

    /// Nil if the text is too long.
    package init?(_ text: String) {
        guard let code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M) else { return nil }
        defer { QRcode_free(code) }
        let width = Int(code.pointee.width)
        let inside = 0..<width
        let span = -Self.margin..<width + Self.margin
        rows = span.map { y in
            span.map { x in inside.contains(x) && inside.contains(y) && code.pointee.data[y * width + x] & 1 == 1 }
        }
    }

    func svg(label: String) -> HTML {
        let squares = rows.enumerated().flatMap { y, row in row.indices.filter { row[$0] }.map { "M\($0) \(y)h1v1h-1z" }
        }
        return """
            <svg class="qr" viewBox="0 0 \(rows.count) \(rows.count)" role="img" aria-label="\(label)" shape-rendering="crispEdges">\
            <rect width="100%" height="100%" fill="#fff"/><path d="\(squares.joined())"/></svg>
            """
    }
}
