import SatchelBase
import SatchelFormats
import SatchelModel

/// A CBZ file: a ZIP file of pictures, which `ComicInfo.xml` may describe.
package struct Comic: TextlessBookFile {
    private static let pictureExtensions: Set = ["avif", "bmp", "gif", "jpeg", "jpg", "png", "webp"]

    package let format = BookFormat.cbz

    private let archive: ZipArchive
    private let info: Element?
    /// Their paths in the archive, in the order of reading.
    private let pages: [String]

    /// Nil for a ZIP file that is neither named nor described as a comic.
    init?(_ archive: ZipArchive, isNamedAsOne: Bool) throws {
        // macOS adds a hidden twin of each file.
        let names = archive.names.filter { name in
            !name.split(separator: "/").contains { $0.hasPrefix(".") || $0 == "__MACOSX" }
        }
        let infoPath = names.first { $0.split(separator: "/").last?.lowercased() == "comicinfo.xml" }
        guard isNamedAsOne || infoPath != nil else { return nil }
        self.archive = archive
        // The pages are worth reading even if their description is damaged.
        info = infoPath.flatMap { try? EPUB.xml($0, in: archive) }
        pages = names.filter { Self.pictureExtensions.contains($0.fileExtension) }.sortedNaturally { $0 }
        guard !pages.isEmpty else { throw BookError.damaged(Message("it has no pictures")) }
    }

    package func metadata() -> BookMetadata {
        let field = { (name: String) in info?.text(of: name)?.asLine }
        let list = { (name: String) in field(name)?.split(separator: ",").compactMap { String($0).asLine } ?? [] }
        let issue = field("series").flatMap { series in field("number").map { "\(series) #\($0)" } }
        return BookMetadata(
            title: field("title") ?? issue, authors: (list("writer") + list("penciller")).withoutRepeats(),
            subjects: list("genre"), language: field("languageiso"),
            summary: info?.text(of: "summary").map(Entities.escape), pageCount: pages.count, hasCover: true,
            series: Series(field("series"), number: field("number")), year: BookMetadata.year(in: field("year")))
    }

    package func cover() throws -> [UInt8]? {
        let named = describedPages.first { $0.value["type"] == "FrontCover" }?.key
        return try archive.contents(of: pages[named ?? 0])
    }

    /// The same pages as a book of fixed layout, which is how the reader shows them.
    package func asEPUB() throws -> EPUB {
        let described = describedPages
        var items = ""
        var spine = ""
        for (index, page) in pages.enumerated() {
            let href = page.split(separator: "/").map { String($0).escapedForURL }.joined(separator: "/")
            let type = page.fileExtension == "jpg" ? "jpeg" : page.fileExtension
            let side = described[index].map(Self.isDouble) == true ? "rendition:page-spread-center" : ""
            items += #"<item id="p\#(index)" href="/\#(href)" media-type="image/\#(type)"/>"#
            spine += #"<itemref idref="p\#(index)" properties="\#(side)"/>"#
        }
        let direction = info?.text(of: "manga") == "YesAndRightToLeft" ? "rtl" : "ltr"
        let package = """
            <package><metadata><meta property="rendition:layout">pre-paginated</meta></metadata>
            <manifest>\(items)</manifest><spine page-progression-direction="\(direction)">\(spine)</spine></package>
            """
        return try EPUB(archive, manifest: Element.parse(Array(package.utf8)), at: "", obfuscations: [:])
    }

    /// What ComicInfo says of single pages, by their index.
    private var describedPages: [Int: Element] {
        let numbered = (info?.descendants("page") ?? []).compactMap { page in
            page["image"].flatMap { Int($0) }.map { ($0, page) }
        }
        return Dictionary(numbered.filter { pages.indices.contains($0.0) }) { first, _ in first }
    }

    private static func isDouble(_ page: Element) -> Bool {
        page["doublepage"]?.lowercased() == "true"
    }
}
