import Foundation
import HTTPServer
import SatchelKit
import SatchelLibrary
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

    init(trusting proxies: [String] = []) throws {
        folder = try TemporaryFolder()
        library = try Library(path: folder.path, client: web.client) { [clock] in clock.now }
        app = WebApp(library: library, trustedProxies: proxies.compactMap(IPRange.init), log: log.record)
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
        let parts = line.split(maxSplits: 2) { $0 == " " || $0 == "?" }.map(String.init)
        let request = Request(
            method: parts[0], path: parts[1], query: Fields(urlEncoded: parts.dropFirst(2).joined().utf8),
            headers: headers.merging(["host": "satchel.example"]) { own, _ in own }, peer: peer
        ) { limit in
            guard body.utf8.count <= limit else { throw Request.BodyTooLarge(limit: limit) }
            return Array(body.utf8)
        }
        return await app.respond(to: request)
    }

    /// Gives the owner a show with one downloaded episode that has everything an episode can have.
    func stock() async throws -> (show: String, episode: String) {
        let extras = """
            <itunes:duration>60</itunes:duration><itunes:season>1</itunes:season><itunes:episode>1</itunes:episode>
            <psc:chapters><psc:chapter start="0" title="Dusk"/></psc:chapters>
            <podcast:transcript url="https://cdn.example/1.vtt" type="text/vtt" language="en"/>
            """
        try await library.settings.update([.youtubeKey: "hunter2-youtube", .unsplashKey: "hunter2-unsplash"])
        web.serveYouTube()
        web.serveUnsplash()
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
        return (show, episode)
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

/// A request that works for the owner of a stocked site.
struct Example {
    let line: String
    let body: String

    init(of route: Route, show: String, episode: String) {
        let id =
            route.path.contains("/tokens/") ? "1" : route.path.contains(/(refresh|feed|rules)$/) ? show : episode
        let outsideID =
            route.path.contains("/videos/") ? videoID(1) : route.path.contains("/photos/") ? photoID(1) : nil
        let path = route.path.replacing("{id}", with: outsideID ?? id).replacing("{name}", with: "guest")
            .replacing("{shelf}", with: "queue")
        let url = route.path.hasSuffix("artwork") ? "https://cdn.example/cover.png" : feedURL
        line = "\(route.method) \(path)?url=\(url.escapedForURL)" + (path.contains("search") ? "&q=moths" : "")
        body =
            switch route.line {
            case "POST /api/v1/changes":
                #"[{"id": "\#(UUID())", "at": "2026-01-31T08:15:00Z", "type": "played", "item": "\#(id)"}]"#
            case "POST /changes": "tag=Art&item=\(id)"
            case "POST /api/v1/imports", "POST /import": #"<opml><body><outline xmlUrl="\#(feedURL)"/></body></opml>"#
            case "POST /api/v1/users": #"{"name": "third", "password": "\#(password)"}"#
            case "PUT /api/v1/users/{name}/password": #"{"password": "\#(password)"}"#
            case "PATCH /api/v1/settings": #"{"country": "DE"}"#
            case "POST /api/v1/tokens": #"{"scope": "read"}"#
            default: #"{"url": "\#(url)"}"#
            }
    }
}
