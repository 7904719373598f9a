import Foundation
import HTTPServer
import SatchelBase
import SatchelFiles
import SatchelFormats
import TestSupport

// One libFuzzer target for each of the parsers that Satchel has of its own. FUZZ_TARGET chooses one.

func text(_ bytes: [UInt8]) -> String { String(decoding: bytes, as: UTF8.self) }

func readDocument(_ bytes: [UInt8]) {
    guard case .places(let list)? = try? FeedDocument(bytes, from: WebAddress("https://feeds.example/a/b.xml")) else {
        return
    }
    for format in PlaceFormat.allCases { _ = try? list.places.map(format.entry) }
}

func sanitize(_ bytes: [UInt8]) {
    _ = HTMLText.plainText(of: text(bytes))
    precondition(!Sanitizer.clean(text(bytes), seekingWithin: 3600).lowercased().utf8.contains("<script".utf8))
}

/// The input is the book's files with a zero between them, because no mutation of a ZIP file would pass its checksums.
func readEPUB(_ bytes: [UInt8]) throws {
    let container = #"<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>"#
    let files = zip(["book.opf", "nav.html", "1.html", "toc.ncx"], bytes.split(separator: 0)).map { ZipEntry($0, $1) }
    let path = NSTemporaryDirectory() + "satchel-fuzz-\(getpid()).epub"
    defer { unlink(path) }
    try Data(archive(of: [ZipEntry("META-INF/container.xml", container.utf8)] + files)).write(to: URL(filePath: path))
    guard let book = try EPUB(path: path) else { return }
    _ = (book.metadata(), book.outline(), try? book.cover(), try? book.texts(from: 0), try book.chapter(0) { $0 })
}

func readRequest(_ bytes: [UInt8]) {
    let headers = ["cookie": text(bytes), "accept-encoding": text(bytes)]
    let request = Request(
        method: "POST", path: text(bytes), query: Fields(urlEncoded: bytes), headers: headers, peer: ""
    ) { _, _, _ in nil }
    _ = (request.cookie("satchel_session"), request.segments, request.acceptsGzip)
}

func run(_ target: String, on bytes: [UInt8]) {
    switch target {
    case "feeds", "places": readDocument(bytes)
    case "dates": _ = (Timestamp.parse(text(bytes)).map(Timestamp.rfc2822), FeedValues.seconds(text(bytes)))
    case "sanitizer": sanitize(bytes)
    case "range":
        if case .part(let range) = ByteRange(text(bytes), length: 1000) {
            precondition(!range.isEmpty && range.clamped(to: 0..<1000) == range)
        }
    case "epub": try? readEPUB(bytes)
    case "requests": readRequest(bytes)
    default: fatalError("FUZZ_TARGET names no target")
    }
}

private let target = ProcessInfo.processInfo.environment["FUZZ_TARGET"] ?? ""

/// What libFuzzer calls with each input.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
    run(target, on: Array(UnsafeBufferPointer(start: start, count: count)))
    return 0
}
