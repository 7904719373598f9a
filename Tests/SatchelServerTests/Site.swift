import Foundation
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel
import TestSupport
import Testing

@testable import SatchelServer

let password = "correct horse"

/// The web app on a real library, with a fake web, called without a socket.
final class Site: Sendable {
    typealias Headers = [String: String]

    let web = FakeWeb()
    let clock = TestClock()
    let log = Recorder<String>()
    let library: Library
    let app: WebApp
    let folder: TemporaryFolder

    init(trusting proxies: [String] = [], opensCheckins: Bool = false) throws {
        folder = try TemporaryFolder()
        library = try Library(path: folder.path, client: web.client) { [clock] in clock.now }
        app = WebApp(
            library: library, trustedProxies: proxies.compactMap(IPRange.init), opensCheckins: opensCheckins,
            log: log.record)
    }

    func token(of user: User = .owner, scope: Scope = .all) async throws -> Headers {
        let token = try await library.tokens.create(named: nil, scope: scope, for: user)
        return ["authorization": "Bearer " + (try #require(token.token))]
    }

    func session(of user: User = .owner) async throws -> Headers {
        ["cookie": "satchel_session=" + (try await library.tokens.startSession(for: user))]
    }

    /// - Parameter line: Such as `GET /items?limit=1`.
    @discardableResult
    func send(_ line: String, _ headers: Headers = [:], body: String = "", from peer: String = "192.0.2.1") async
        -> Response
    {
        await send(line, headers, bytes: Array(body.utf8), from: peer)
    }

    func send(_ example: Example, _ headers: Headers) async -> Response {
        await send(example.line, headers, bytes: example.upload ?? Array(example.body.utf8), from: "192.0.2.1")
    }

    private func send(_ line: String, _ headers: Headers, bytes: [UInt8], from peer: String) async -> Response {
        let parts = line.split(maxSplits: 2) { $0 == " " || $0 == "?" }.map(String.init)
        let request = Request(
            method: parts[0], path: parts[1], query: Fields(urlEncoded: parts.dropFirst(2).joined().utf8),
            headers: headers.merging(["host": "satchel.example"]) { own, _ in own }, peer: peer
        ) { _, limit, consume in
            guard bytes.count <= limit else { throw Request.BodyTooLarge(limit: limit) }
            try await consume(bytes)
            return nil
        }
        return await app.respond(to: request)
    }

    /// Gives the owner a show with one downloaded episode and a book, with everything that they can have.
    func stock() async throws -> Stock {
        let extras = """
            <itunes:duration>60</itunes:duration><itunes:season>1</itunes:season><itunes:episode>1</itunes:episode>
            <psc:chapters><psc:chapter start="0" title="Dusk"/></psc:chapters>
            <podcast:transcript url="https://cdn.example/1.vtt" type="text/vtt" language="en"/>
            """
        try await library.settings.update([.youtubeKey: "hunter2-youtube", .unsplashKey: "hunter2-unsplash"])
        web.serveYouTube()
        web.serveUnsplash()
        web.serveOpenverse()
        let cover = #"<itunes:image href="https://cdn.example/cover.png"/><language>en</language>"#
        web.serve(feedURL, feed(cover, episode(1, more: extras)))
        web.serve("https://cdn.example/1.mp3", .file(audio()))
        web.serve("https://cdn.example/1.vtt", .text("WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ada>Hello."))
        web.serve("https://cdn.example/cover.png", .file(image()))
        let show = try #require(await library.importer(for: .owner).add([Source(link: feedURL)]).entries.first?.item.id)
        let downloads = library.downloads(of: .owner)
        let episode = try #require(await downloads.run(downloads.enqueue(show)).done.first?.id)
        try await library.changes(of: .owner).perform(
            [.tag(.favorite), .position(seconds: 5), .queue(rank: nil)], on: [episode])
        try await library.changes(of: .owner).perform([.rules(DownloadRules(fetchNewest: 1))], on: [show])
        let shelf = try TemporaryFolder()
        try shelf.write(epub(title: "Night Garden"), to: "a.epub")
        let book = try #require(
            await library.folders.add(shelf.path, shared: false, as: .owner).entries.first?.item.id)
        try await library.bookIndexer.catchUp()
        let picture = try await library.pictures(of: .owner).add(image())
        let changes = [
            #""type": "location", "section": 1, "progress": 0.5"#,
            #""type": "note", "text": "moths", "latitude": 1, "longitude": 2, "picture": "\#(picture)""#,
        ]
        .map { #"{"id": "\#(UUID())", "at": "2026-01-31T08:15:00Z", "item": "\#(book)", \#($0)}"# }
        await send("POST /api/v1/changes", try await session(), body: "[\(changes.joined(separator: ","))]")
        web.serve("https://gutendex.com/books/", gutendexPage(2701))
        var context = PlaceDetails(position: try Position("1,2"), category: "bar", rating: 7.5, note: "Moths")
        (context.private, context.picture, context.address) = (true, picture, "1 Lamp Street")
        let place = try await library.places(of: .owner).checkIn(Item(place: "Night Garden", context)).id
        let playlist = UUID().uuidString.lowercased()
        let listening = [
            #""id": "\#(playlist)", "type": "playlist", "name": "Moths""#,
            #""id": "\#(UUID())", "type": "addToPlaylist", "playlist": "\#(playlist)""#,
            #""id": "\#(UUID())", "type": "playlist", "name": "Moths", "rule": {"shows": ["\#(show)"], "maxSeconds": 600}"#,
            #""id": "\#(UUID())", "type": "listened", "seconds": 50, "spentSeconds": 40"#,
        ]
        .map { #"{"at": "\#(library.now().formatted(.iso8601))", "item": "\#(episode)", \#($0)}"# }
        await send("POST /api/v1/changes", try await session(), body: "[\(listening.joined(separator: ","))]")
        return Stock(
            show: show, episode: episode, book: book, picture: picture, place: place, playlist: playlist, shelf: shelf)
    }

    /// Gives the owner's show the password `hunter2`.
    func makePrivate(_ show: String) async throws {
        let source = try Source(link: feedURL, username: "ada", password: "hunter2")
        _ = try await library.subscriptions(of: .owner).relocate(show, to: source)
    }
}

extension Response {
    /// The body, unless it is a file or a stream that does not end.
    var text: String {
        get async throws {
            switch body {
            case .bytes(let bytes): return String(decoding: bytes, as: UTF8.self)
            case .stream(_, let produce) where headers["Content-Type"] != "text/event-stream":
                let chunks = Recorder<[UInt8]>()
                try await produce { chunks.record($0) }
                return String(decoding: chunks.values.joined(), as: UTF8.self)
            default: return ""
            }
        }
    }

    /// The header with which a browser would send back the session that this response began.
    var cookie: Site.Headers { ["cookie": String((headers["Set-Cookie"] ?? "").prefix { $0 != ";" })] }
}

extension Route {
    var line: String { "\(method) \(path)" }

    var isOpen: Bool { if case .open = handler { true } else { false } }
}
