import SatchelBase

/// Icons as CSS masks. As SVG elements they would take a third of a browser's time over a long list.
enum IconStyles {
    private static let frame = """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="black" stroke-width="1.7" \
        stroke-linecap="round" stroke-linejoin="round">
        """

    /// A class for each symbol, named as its id.
    ///
    /// - Parameter sheet: SVG with a symbol on each line, which starts with its id.
    static func rules(for sheet: [UInt8]) -> [UInt8] {
        sheet.split { $0 == "\n" || $0 == "\r" }.flatMap { line -> [UInt8] in
            guard line.reversed().starts(with: "</symbol>".utf8.reversed()) else { return [] }
            let id = line.drop { $0 != "\"" }.dropFirst().prefix { $0 != "\"" }
            let shapes = line.drop { $0 != ">" }.dropFirst().dropLast("</symbol>".utf8.count)
            let image = (frame + String(decoding: shapes, as: UTF8.self) + "</svg>")
                .percentEscaped { !"#%'\\".utf8.contains($0) }
            return Array(
                ".\(String(decoding: id, as: UTF8.self)) { -webkit-mask-image: url('data:image/svg+xml,\(image)'); }\n"
                    .utf8)
        }
    }
}
