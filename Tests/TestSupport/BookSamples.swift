import Foundation
import SatchelKit

/// One file of a ZIP archive, stored without compression.
package struct ZipEntry: Sendable {
    let name: String
    let bytes: [UInt8]
    let claimedSize: Int?
    let isEncrypted: Bool

    package init(_ name: String, _ bytes: some Sequence<UInt8>, claimedSize: Int? = nil, isEncrypted: Bool = false) {
        (self.name, self.bytes, self.claimedSize, self.isEncrypted) = (name, Array(bytes), claimedSize, isEncrypted)
    }
}

package func archive(of entries: [ZipEntry]) -> [UInt8] {
    func fields(_ values: (value: Int, width: Int)...) -> [UInt8] {
        values.flatMap { value, width in (0..<width).map { UInt8(truncatingIfNeeded: value >> ($0 * 8)) } }
    }
    var (body, directory) = ([UInt8](), [UInt8]())
    for entry in entries {
        let checksum = ~entry.bytes.reduce(UInt32.max) { sum, byte in
            (0..<8).reduce(sum ^ UInt32(byte)) { sum, _ in sum >> 1 ^ (sum & 1) * 0xEDB8_8320 }
        }
        let common = fields(
            (20, 2), (entry.isEncrypted ? 0x801 : 0x800, 2), (0, 6), (Int(checksum), 4), (entry.bytes.count, 4),
            (entry.claimedSize ?? entry.bytes.count, 4), (entry.name.utf8.count, 2), (0, 2))
        directory +=
            fields((0x0201_4B50, 4), (20, 2)) + common + fields((0, 6), (0, 4), (body.count, 4)) + entry.name.utf8
        body += fields((0x0403_4B50, 4)) + common + entry.name.utf8 + entry.bytes
    }
    return body + directory
        + fields(
            (0x0605_4B50, 4), (0, 4), (entries.count, 2), (entries.count, 2), (directory.count, 4), (body.count, 4),
            (0, 2))
}

/// An EPUB with a cover. An entry in `replacing` takes the place of the one with its name, or is added.
package func epub(
    title: String = "Moths", metadata: String = "<dc:creator>Lamp Studio</dc:creator><dc:subject>insects</dc:subject>",
    chapters: [String] = ["<p>At dusk the moths arrive.</p>", "<p>A hawk hovers by the café.</p>"], spine: String = "",
    replacing: [ZipEntry] = []
) -> [UInt8] {
    let manifest = chapters.indices.map {
        #"<item id="c\#($0)" href="text/c%20\#($0).xhtml" media-type="application/xhtml+xml"/>"#
    }
    let package = """
        <?xml version="1.0"?><package xmlns="http://www.idpf.org/2007/opf" xmlns:opf="http://www.idpf.org/2007/opf">
        <metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>\(title)</dc:title>\(metadata)</metadata>
        <manifest>\(manifest.joined())<item id="i" href="cover.png" media-type="image/png"/>
        <item id="n" href="nav.xhtml" properties="nav"/><item id="x" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>
        <spine \(spine)>\(chapters.indices.map { #"<itemref idref="c\#($0)"/>"# }.joined())</spine></package>
        """
    let container = #"<container><rootfiles><rootfile full-path="OEBPS/book.opf"/></rootfiles></container>"#
    let own =
        [
            ZipEntry("mimetype", "application/epub+zip".utf8), ZipEntry("META-INF/container.xml", container.utf8),
            ZipEntry("OEBPS/book.opf", package.utf8), ZipEntry("OEBPS/cover.png", image()),
        ] + chapters.enumerated().map { ZipEntry("OEBPS/text/c \($0).xhtml", $1.utf8) }
    return archive(of: own.filter { entry in !replacing.contains { $0.name == entry.name } } + replacing)
}

/// A PDF with one line on each page. Readers rebuild the table of offsets that it lacks.
package func pdf(info: String = "", pages: [String] = ["Moths at dusk", "A lantern"], trailer: String = "") -> [UInt8] {
    let font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    let kids = pages.indices.map { "\(4 + 2 * $0) 0 R" }.joined(separator: " ")
    let objects =
        ["<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Count \(pages.count)/Kids[\(kids)]>>", "<<\(info)>>"]
        + pages.enumerated().flatMap { index, text in
            let content = "BT /F 12 Tf 20 100 Td (\(text)) Tj ET"
            return [
                "<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]\(font)/Contents \(5 + 2 * index) 0 R>>",
                "<</Length \(content.utf8.count)>>\nstream\n\(content)\nendstream",
            ]
        }
    let body = objects.enumerated().map { "\($0 + 1) 0 obj\n\($1)\nendobj\n" }.joined()
    return Array("%PDF-1.4\n\(body)trailer\n<</Root 1 0 R/Info 3 0 R\(trailer)>>\n%%EOF\n".utf8)
}

/// Gutendex's answer. Books with an even number are audio books.
package func gutendexPage(_ numbers: Int..., next: String? = nil) -> Reply {
    let books = numbers.map { number in
        let type = number.isMultiple(of: 2) ? "audio/mpeg" : "application/epub+zip"
        return """
            {"id": \(number), "title": "Book \(number)", "authors": [{"name": "Studio, Lamp"}], "languages": ["en"],
             "formats": {"\(type)": "https://www.gutenberg.org/\(number).epub"}}
            """
    }
    return .text(#"{"next": \#(next.map { "\"\($0)\"" } ?? "null"), "results": [\#(books.joined(separator: ","))]}"#)
}
