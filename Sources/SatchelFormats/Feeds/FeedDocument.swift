import Foundation
import SatchelBase

/// What a file or an answer turned out to be, judged by its content alone.
package enum FeedDocument: Sendable {
    case feed(Feed)
    case subscriptions(OPML)
    /// Subscriptions with what was played in them.
    case history(AppHistory)
    case catalog(BookCatalog)
    case places(PlaceList)
    /// What `satchel export json` wrote, as UTF-8.
    case export([UInt8])
    /// A PDF, or a ZIP file that may be an EPUB.
    case book([UInt8], FileFormat)
    /// A web page, with the feeds that it advertises.
    case webPage(feedURLs: [String])

    /// Of a gzipped document, once it is decompressed.
    private static let expansionLimit = 64 << 20

    /// Reads a feed, a list of subscriptions, books or places, or HTML, in any common encoding, and repairs bad XML.
    /// The bytes may be gzipped.
    ///
    /// - Parameters:
    ///   - address: Where the bytes came from. Relative links are resolved against it.
    ///   - charset: The encoding that the server named, which counts when the document names none.
    package init(_ given: [UInt8], from address: WebAddress? = nil, charset: String? = nil) throws(FeedError) {
        let isGzipped = FileFormat(recognizing: given) == .gzip
        let bytes = isGzipped ? try Gzip.decompress(given, limit: Self.expansionLimit) : given
        if let format = FileFormat(recognizing: bytes) {
            guard format == .pdf || format == .zip else { throw .binary(format) }
            self = .book(bytes, format)
            return
        }
        // Its files lie in it as they are, so it could pass for any of them.
        guard !bytes.dropFirst(257).starts(with: "ustar".utf8) else { throw .tarArchive }
        let text = TextDecoding.utf8(from: bytes, charset: charset)
        let base = address?.withoutUserInfo
        if let list = try Self.list(in: text, base: base) {
            self = list
            return
        }
        switch try Opening(of: text) {
        case .json(let start): self = .feed(try JSONFeed.read(text[start...], base: base))
        case .html: self = .webPage(feedURLs: FeedDiscovery.feedURLs(in: text, base: base))
        case .xml(let start): self = try Self.document(of: XMLReader.read(text[start...]), base: base)
        }
    }

    /// Nil unless it is a list in JSON or CSV.
    private static func list(in text: [UInt8], base: WebAddress?) throws(FeedError) -> FeedDocument? {
        let content = text.drop { $0 <= 0x20 }
        let first = content.first ?? 0
        if "[{".utf8.contains(first) {
            if first == UInt8(ascii: "{"), isExport(content) { return .export(Array(content)) }
            if let places = try GeoJSON.read(content) { return .places(places) }
            if let checkins = try Swarm.read(content) { return .places(checkins) }
            if let channels = try ChannelList.read(content) { return .subscriptions(channels) }
            if let catalog = try BookCatalog(content, base: base) { return .catalog(catalog) }
        }
        guard !"<{".utf8.contains(first) else { return nil }
        if let channels = OPML(takeout: text) { return .subscriptions(channels) }
        if let places = try PlaceTable.read(text) { return .places(places) }
        if first == UInt8(ascii: "["), content.last(where: { $0 > 0x20 }) == UInt8(ascii: "]") { throw .otherJSON }
        return nil
    }

    private static func document(of root: Element, base: WebAddress?) throws(FeedError) -> FeedDocument {
        switch root.name {
        case "opml": Overcast.history(in: root).map(FeedDocument.history) ?? .subscriptions(OPML(root))
        case "gpx": .places(try GPX.read(root))
        case "kml": .places(try KML.read(root))
        default: .feed(try XMLFeed.read(root, base: base))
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
        case .subscriptions, .history: throw .notAFeed(Message("this is a list of subscriptions (OPML), not a feed"))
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

    private static let roots: Set = ["rss", "feed", "opml", "rdf", "gpx", "kml"]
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
        guard Self.pageTags.contains(firstName) else { throw .otherXML(root: firstName) }
        self = .html
    }
}
