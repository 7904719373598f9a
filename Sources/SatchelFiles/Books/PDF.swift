import Foundation
import SatchelBase
import SatchelFormats
import SatchelModel

/// A PDF, read by poppler's tools. Without them it has no metadata, cover or text, and can still be shown.
package struct PDF: BookFile {
    private static let info = Program(named: "pdfinfo")
    private static let toText = Program(named: "pdftotext")
    private static let toImage = Program(named: "pdftoppm")
    private static let fonts = Program(named: "pdffonts")
    private static let sourceExtensions: Set = [
        "indd", "indb", "qxd", "qxp", "p65", "pm6", "pmd", "fm", "3b2", "vp", "cdr", "ai", "psd", "pub", "sla", "doc",
        "docx", "odt", "rtf", "wpd", "pages", "ppt", "pptx", "xls", "xlsx", "tex", "dvi", "ps", "eps", "pdf", "djvu",
        "tif", "tiff",
    ]
    /// A dense page holds about 5 kB of text.
    private static let pagesAtOnce = 800

    package let format = BookFormat.pdf
    package let hasLargeSections = false
    private let path: String

    /// - Parameter path: It must be absolute, so that no tool takes it for an option.
    init(_ file: FileHandle, path: String) throws {
        self.path = path
        // poppler rebuilds a torn file as far as it can, and the missing pages would show up only later.
        let size = try file.seekToEnd()
        try file.seek(toOffset: size - min(size, 1 << 16))
        guard try file.readToEnd()?.range(of: Data("%%EOF".utf8)) != nil else { throw BookError.cutOff }
    }

    package func metadata() throws -> BookMetadata {
        guard let report = try run(Self.info, ["-enc", "UTF-8", path]) else { return BookMetadata() }
        let lines = String(decoding: report, as: UTF8.self).split(whereSeparator: \.isNewline)
        let field = { (name: String) in
            lines.first { $0.hasPrefix(name + ":") }.flatMap { String($0.dropFirst(name.count + 1)).asLine }
        }
        let xmp = field("Metadata Stream") == "yes" ? try? run(Self.info, ["-meta", path]).map(Element.parse) : nil
        let values = { (name: String) -> [String] in
            guard let field = xmp?.descendants(name).first(where: { $0.name.hasPrefix("dc:") }) else { return [] }
            return (field.descendants("li").nonEmpty ?? [field]).compactMap { $0.text?.asLine }
        }
        let list = { (name: String, separators: String) in
            field(name)?.split(whereSeparator: separators.contains).compactMap { String($0).asLine }.nonEmpty
        }
        return BookMetadata(
            title: ([field("Title")].compactMap { $0 } + values("title")).first(where: Self.isRealTitle),
            authors: list("Author", ";") ?? values("creator"), subjects: list("Keywords", ",;") ?? values("subject"),
            language: values("language").first { $0 != "x-unknown" },
            summary: (field("Subject") ?? values("description").first).map(Entities.escape),
            pageCount: field("Pages").flatMap { Int($0) }, hasCover: Self.toImage != nil)
    }

    /// A program that is given no title puts in the name of the file that it was printing.
    static func isRealTitle(_ title: String) -> Bool {
        let title = title.lowercased()
        let isPlaceholder =
            title.wholeMatch(of: /untitled(?:[ -]?(?:document|[0-9]+))?|(?:layout|document) ?[0-9]+/) != nil
        let isFromOffice = title.prefixMatch(of: /microsoft (?:word|powerpoint|excel) -/) != nil
        return !isPlaceholder && !isFromOffice && !sourceExtensions.contains(title.fileExtension)
    }

    package func cover() throws -> [UInt8]? {
        try run(Self.toImage, ["-jpeg", "-f", "1", "-l", "1", "-scale-to", "900", "-singlefile", path])
    }

    /// A page as a JPEG. Nil without poppler.
    package func picture(ofPage index: Int, width: Int) throws -> [UInt8]? {
        let page = String(index + 1)
        // A page can be far taller than it is wide, so it is cropped.
        let size = ["-scale-to-x", String(width), "-scale-to-y", "-1", "-H", String(width * 4)]
        return try run(Self.toImage, ["-jpeg", "-cropbox", "-f", page, "-l", page] + size + ["-singlefile", path])
    }

    /// The encodings of those of its fonts that cannot be read without a character map from outside the file.
    package func fontEncodings() throws -> Set<String> {
        let report = String(decoding: try run(Self.fonts, [path], timeLimit: .seconds(60)) ?? [], as: UTF8.self)
        let encodings = report.split(whereSeparator: \.isNewline).compactMap { line -> String? in
            // After the encoding come whether it is embedded, a subset, and mapped to Unicode.
            guard line.contains(" CID "), let match = line.firstMatch(of: /(\S+) +(yes|no) +(?:yes|no) +(yes|no)\b/)
            else { return nil }
            let isSelfContained = match.1.hasPrefix("Identity") && match.2 == "yes" && match.3 == "yes"
            return isSelfContained ? nil : String(match.1)
        }
        return Set(encodings)
    }

    package func text(ofSection index: Int) throws -> [UInt8] {
        try pages(from: index, count: 1).first ?? []
    }

    /// One page more is read than is given, which tells whether there are more.
    package func texts(from first: Int) throws -> SectionTexts {
        let pages = try pages(from: first, count: Self.pagesAtOnce + 1, timeLimit: .seconds(120))
        return SectionTexts(sections: Array(pages.prefix(Self.pagesAtOnce)), hasMore: pages.count > Self.pagesAtOnce)
    }

    /// pdftotext ends each page with a form feed.
    private func pages(from first: Int, count: Int, timeLimit: Duration = .seconds(20)) throws -> [[UInt8]] {
        let range = ["-f", String(first + 1), "-l", String(first + count)]
        let text = try run(Self.toText, ["-enc", "UTF-8"] + range + [path, "-"], timeLimit: timeLimit) ?? []
        return text.split(separator: 0x0C, omittingEmptySubsequences: false).dropLast().map(Array.init)
    }

    private func run(_ program: Program?, _ arguments: [String], timeLimit: Duration = .seconds(20)) throws -> [UInt8]?
    {
        guard let outcome = program?.run(arguments, timeLimit: timeLimit) else { return nil }
        if outcome.succeeded { return outcome.output }
        if outcome.complaints.contains("Incorrect password") { throw BookError.encrypted }
        if outcome.complaints.contains("security handler") { throw BookError.locked }
        let reason = outcome.complaints.split(whereSeparator: \.isNewline).last.flatMap { String($0).asLine }
        throw BookError.damaged(reason.map { Message(verbatim: $0) } ?? Message("reading it took too long"))
    }
}
