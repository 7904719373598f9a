import Foundation
import SatchelBase

/// What a file or an answer turned out to be, judged by its content alone.
package enum FeedDocument: Sendable {
    case feed(Feed)
    case subscriptions(OPML)
    case catalog(BookCatalog)
    case places(PlaceList)
    /// What `satchel export json` wrote, as UTF-8.
    case export([UInt8])
    /// A PDF, or a ZIP file that may be an EPUB.
    case book([UInt8], FileFormat)
    /// A web page, with the feeds that it advertises.
    case webPage(feedURLs: [String])

    /// Reads a feed, a list of subscriptions, books or places, or HTML, in any common encoding, and repairs bad XML.
    ///
    /// - Parameters:
    ///   - address: Where the bytes came from. Relative links are resolved against it.
    ///   - charset: The encoding that the server named, which counts when the document names none.
    package init(_ bytes: [UInt8], from address: WebAddress? = nil, charset: String? = nil) throws(FeedError) {
        if let format = FileFormat(recognizing: bytes) {
            guard format == .pdf || format == .zip else { throw .binary(format) }
            self = .book(bytes, format)
            return
        }
        let text = TextDecoding.utf8(from: bytes, charset: charset)
        let base = address?.withoutUserInfo
        let content = text.drop { $0 <= 0x20 }
        if content.first == UInt8(ascii: "{"), Self.isExport(content) {
            self = .export(Array(content))
            return
        }
        if "[{".utf8.contains(content.first ?? 0), let places = try GeoJSON.read(content) {
            self = .places(places)
            return
        }
        if "[{".utf8.contains(content.first ?? 0), let catalog = try BookCatalog(content, base: base) {
            self = .catalog(catalog)
            return
        }
        if !"<{".utf8.contains(content.first ?? 0), let list = OPML(takeout: text) {
            self = .subscriptions(list)
            return
        }
        if !"<{".utf8.contains(content.first ?? 0), let places = try PlaceTable.read(text) {
            self = .places(places)
            return
        }
        switch try Opening(of: text) {
        case .json(let start):
            self = .feed(try JSONFeed.read(text[start...], base: base))
        case .html:
            self = .webPage(feedURLs: FeedDiscovery.feedURLs(in: text, base: base))
        case .xml(let start):
            let root = try XMLReader.read(text[start...])
            self =
                switch root.name {
                case "opml": .subscriptions(OPML(root))
                case "gpx": .places(try GPX.read(root))
                default: .feed(try XMLFeed.read(root, base: base))
                }
        }
    }

    /// One that has been formatted or sorted since has to be parsed to tell.
    private static func isExport(_ json: ArraySlice<UInt8>) -> Bool {
        json.starts(with: #"{"format":"satchel""#.utf8)
            || json.index(after: #""exported""#) != nil
                && (try? JSONDecoder().decode(JSONFields.self, from: Data(json)))?.text("format") == "satchel"
    }

    /// The feed, or the error that says what this is instead.
    package func feed() throws(FeedError) -> Feed {
        switch self {
        case .feed(let feed): return feed
        case .subscriptions: throw .notAFeed(Message("this is a list of subscriptions (OPML), not a feed"))
        case .catalog: throw .notAFeed(Message("this is a catalog of books, not a feed"))
        case .export: throw .notAFeed(Message("this is an export of a library, not a feed"))
        case .places: throw .notAFeed(Message("this is a list of places, not a feed"))
        case .book(_, let format): throw .binary(format)
        case .webPage: throw .webPage
        }
    }
}

/// The kind of a text document, and the offset at which its content starts.
private enum Opening {
    case json(Int)
    case xml(Int)
    case html

    private static let roots: Set = ["rss", "feed", "opml", "rdf", "gpx"]
    private static let pageTags: Set = ["html", "head", "body", "meta", "script", "div", "p", "h1", "link", "title"]

    /// Skips the prologue, so that the XML parser never sees a DTD, and any warnings that a script printed first.
    init(of text: [UInt8]) throws(FeedError) {
        guard let start = text.firstIndex(where: { $0 > 0x20 }) else { throw .empty }
        if text[start] == "{" {
            self = .json(start)
            return
        }
        if text[start...].lazy.map(\.asciiLowercased).starts(with: "<!doctype html".utf8) {
            self = .html
            return
        }
        var scanner = MarkupScanner(text[start...])
        var firstName: String?
        var tagsLeft = 200
        while tagsLeft > 0, let token = scanner.next() {
            guard case .start(let tag) = token else { continue }
            let name = tag.name.lowercased().split(separator: ":").last.map(String.init) ?? ""
            if name == "html" || Self.roots.contains(name) {
                self = name == "html" ? .html : .xml(scanner.tokenSource.startIndex)
                return
            }
            firstName = firstName ?? name
            tagsLeft -= 1
        }
        guard let firstName else { throw text[start] == "<" ? .cutOff : .unknownText }
        guard Self.pageTags.contains(firstName) else {
            throw .notAFeed(Message("this is an XML document of <{name}>, not a feed", ["name": firstName.prefix(40)]))
        }
        self = .html
    }
}
