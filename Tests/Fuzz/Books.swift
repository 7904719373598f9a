import CXML
import Foundation
import SatchelBase
import SatchelFiles
import SatchelFormats
import SatchelModel
import TestSupport

// An archive is made here from the input's parts, because no mutation of a ZIP file would pass its checksums.

private let addresses = EPUB.Addresses(
    document: { "/document/\($0)" }, overlay: { "/overlay/\($0)" }, resource: { "/resource?path=\($0.escapedForURL)" })

func readEPUB(_ bytes: [UInt8]) throws {
    let container = #"<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>"#
    let names = ["book.opf", "nav.html", "1.html", "toc.ncx", "1.smil", "1.css", "META-INF/encryption.xml"]
    let files = zip(names, parts(of: bytes, count: names.count)).filter { !$1.isEmpty }.map { ZipEntry($0, $1) }
    let fixed = [ZipEntry("META-INF/container.xml", container.utf8), ZipEntry("1.otf", "a font".utf8)]
    try withBook(archive(of: fixed + files), named: "a.epub") { book in
        guard let book = book as? EPUB else { return }
        checkEncodes(book.publication(at: addresses))
        if let clips = try? book.clips(of: 0, at: addresses) { checkEncodes(clips) }
        for name in names + ["1.otf"] { _ = try? book.resource(at: name, addresses) }
        _ = try? book.texts(from: 0)
        _ = try? book.wholeText()
        _ = try? book.headings(of: [(section: 0, offset: 1)])
        _ = try? book.pointer(to: BookLocation(section: 0, offset: 1)).map(book.location)
        _ = try book.chapter(0) { $0 }
    }
}

/// The input is `ComicInfo.xml` and the names of two pages.
func readComic(_ bytes: [UInt8]) throws {
    let files = parts(of: bytes, count: 3)
    let pages = files.dropFirst().map { ZipEntry(text($0), "a picture".utf8) }
    try withBook(archive(of: [ZipEntry("ComicInfo.xml", files[0])] + pages), named: "a.cbz") { book in
        guard let pages = try (book as? Comic)?.asEPUB() else { return }
        checkEncodes(pages.publication(at: addresses))
        _ = try pages.document(0, at: addresses)
    }
}

func readMOBI(_ bytes: [UInt8]) throws {
    try withBook(bytes, named: "a.mobi") { _ in }
}

func readFictionBook(_ bytes: [UInt8]) throws {
    try withBook(bytes, named: "a.fb2") { _ in }
}

/// Reads what every book has, and then hands it over.
private func withBook(_ bytes: [UInt8], named name: String, read: (any BookFile) throws -> Void) throws {
    // PDFs are read by other programs.
    guard FileFormat(recognizing: bytes) != .pdf else { return }
    let path = NSTemporaryDirectory() + "satchel-fuzz-\(getpid())"
    defer { unlink(path) }
    try Data(bytes).write(to: URL(filePath: path))
    guard let book = try openPromisedBook(at: path, named: name) else { return }
    checkNumbers(of: try book.metadata())
    _ = try? book.cover()
    try read(book)
}

func checkNumbers(of metadata: BookMetadata) {
    checkEncodes([metadata.series?.index, metadata.rating])
}

/// The input is a chapter, a style sheet and a place as KOReader writes it.
func rewriteChapter(_ bytes: [UInt8]) {
    let files = parts(of: bytes, count: 3)
    let references = ChapterDocument.References(resource: { "/resource?path=\($0.escapedForURL)" }, place: { (0, $0) })
    let document = ChapterDocument(TextDecoding.utf8(from: files[0]), references)
    precondition(isWellFormed(document.xhtml), "a browser would refuse the chapter")
    _ = StyleSheet.rewritten(text(files[1])) { $0 }

    let length = document.text.utf16.count
    if let pointer = XPointer(text(files[2])) {
        precondition(document.outline.offset(at: pointer.steps) <= length, "a place is past the end")
    }
    let steps = document.outline.steps(toParagraphAt: length / 2)
    precondition(document.outline.offset(at: steps) <= length / 2, "a paragraph starts after a place in it")
}

/// By libxml2 with no repairs, which is how Chromium and WebKit read XHTML.
private func isWellFormed(_ xml: String) -> Bool {
    guard let parser = xmlNewParserCtxt() else { return false }
    defer { xmlFreeParserCtxt(parser) }
    let options = Int32(XML_PARSE_NONET.rawValue | XML_PARSE_NOERROR.rawValue | XML_PARSE_NOWARNING.rawValue)
    guard let document = xmlCtxtReadMemory(parser, xml, Int32(xml.utf8.count), nil, "UTF-8", options) else {
        return false
    }
    xmlFreeDoc(document)
    return parser.pointee.nsWellFormed != 0
}
