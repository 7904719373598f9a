import Foundation
import SatchelBase
import SatchelLibrary
import SatchelModel
import TestSupport

@testable import SatchelServer

/// The ids of what `Site.stock()` has added.
struct Stock {
    let show, episode, book, picture, place, playlist: String
    let shelf: TemporaryFolder
}

/// A request that works for the owner of a stocked site.
struct Example {
    let line: String
    let body: String
    /// Sent in place of `body`.
    let upload: [UInt8]?

    init(of route: Route, _ stock: Stock) {
        let id = Self.parameter(of: route, stock)
        let url = route.path.hasSuffix("artwork") ? "https://cdn.example/cover.png" : feedURL
        let query =
            route.path.contains("search") ? "q=moths" : "box=-9,-9,9,9&path=OEBPS/cover.png&url=" + url.escapedForURL
        let path = route.path.replacing("{user}", with: "owner").replacing("{device}", with: "phone")
        line = "\(route.method) \(path.replacing(/\{\w+\}/, with: id))?\(query)"
        upload =
            switch route.line {
            case "POST /api/v1/imports", "POST /import", "POST /move-in":
                Array(#"<opml><body><outline xmlUrl="\#(feedURL)"/></body></opml>"#.utf8)
            case "POST /api/v1/pictures", "POST /items/{id}/cover": image(filledWith: 1)
            case "PUT /api/v1/items/{id}/file": epub(title: "Another edition")
            default: nil
            }
        body =
            switch route.line {
            case "POST /api/v1/changes":
                #"[{"id": "\#(UUID())", "at": "2026-01-31T08:15:00Z", "type": "played", "item": "\#(id)"}]"#
            case "PUT /kosync/syncs/progress": #"{"document": "a", "progress": "1", "percentage": 0, "device": "Kobo"}"#
            case "POST /api/checkins": #"{"nombre": "Bar"}"#
            case "POST /places", "POST /places/{id}/edit": "title=Bar&private=true"
            case "POST /changes": "tag=Art&item=\(id)"
            case "POST /api/v1/users": #"{"name": "third", "password": "\#(password)"}"#
            case "PUT /api/v1/users/{name}/password": #"{"password": "\#(password)"}"#
            case "PATCH /api/v1/me": #"{"language": "en"}"#
            case "POST /api/v1/shares": #"{"item": "\#(stock.book)", "to": "guest", "fromPosition": true}"#
            case "PATCH /api/v1/settings": #"{"country": "DE"}"#
            case "PUT /api/v1/speech/model": #"{"model": "tiny"}"#
            case "POST /api/v1/tokens": #"{"scope": "read"}"#
            case "POST /api/v1/folders": #"{"path": "\#(stock.shelf.path)"}"#
            case "PUT /api/v1/tags/{name}": #"{"name": "Best"}"#
            default: #"{"url": "\#(url)"}"#
            }
    }

    private static func parameter(of route: Route, _ stock: Stock) -> String {
        if route.path.hasPrefix("/opds") { return stock.book }
        if route.path.contains("shares/") { return route.method == "DELETE" ? "1" : "3" }
        let byFolder = [
            "invitations": "1",
            "tokens": "1", "devices": "2", "folders": "1", "users": "guest", "shelves": "queue",
            "playlists": stock.playlist,
            "tags": "favorite", "books": "2701",
            "videos": videoID(1), "photos": photoID(1), "openverse": imageID(1), "pictures": stock.picture,
            "scripts": "pdf.js",
            "cmaps": "78-H.bcmap", "maps": "78-H", "fonts": "FoxitSans.pfb", "leaflet": "leaflet.css",
            "places": stock.place, "visits": stock.place,
        ]
        if let value = route.path.split(separator: "/").firstValue({ byFolder[String($0)] }) { return value }
        if route.path.contains(
            /(outline|section|image|read|edit|cover|publication|document|resource|overlay|page|maps|alignment)$/)
            || route.line.hasPrefix("PUT /api/v1/items/{id}/file")
        {
            return stock.book
        }
        return route.path.contains(/(refresh|feed|rules)$/) ? stock.show : stock.episode
    }
}

extension Site {
    /// The first share goes from the owner to the guest, and the third comes back.
    func setUpShares(of stock: Stock, with guest: User) async throws {
        let owners = library.shares(of: .owner)
        _ = try await owners.send(stock.book, to: guest.name, from: .sendersPosition)
        let episode = try await owners.send(stock.episode, to: guest.name, from: .sendersPosition)
        _ = try await library.shares(of: guest).open(String(episode.id))
        _ = try await library.shares(of: guest).send(stock.episode, to: "owner", from: .sendersPosition)
    }

    /// Names an engine, and gives a book an audiobook.
    func setUpSpeech(pairing book: String) async throws {
        try await library.settings.update([.speechURL: "https://speech.example"])
        web.serve("https://speech.example/audio/transcriptions", .text(#"{"segments": []}"#))
        let report = try await library.importer(for: .owner).add(upload: wave(seconds: 1), name: "Moths.wav")
        try await library.audiobookProber.catchUp()
        try await library.changes(of: .owner).perform([.pair(audiobook: report.entries.first?.item.id)], on: [book])
    }
}
