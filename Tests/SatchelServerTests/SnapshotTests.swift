import Foundation
import HTML
import SatchelLibrary
import SatchelModel
import TestSupport
import Testing

@testable import SatchelServer

/// The markup of the main pages, as the files in Snapshots have it. With RECORD_SNAPSHOTS=1 they are written afresh.
struct SnapshotTests {
    private static let folder = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "Snapshots")
    private static let lists = [
        "home": "/", "library": "/library", "places": "/places", "notes": "/notes", "downloads": "/downloads",
        "queue": "/shelves/queue", "inbox": "/shelves/inbox",
    ]

    let site: Site

    init() throws {
        site = try Site()
    }

    @Test func empty() async throws {
        let others = [
            "search": "/search", "settings": "/settings", "playlists": "/playlists", "apps": "/apps",
            "missing": "/items/none",
        ]
        try await expectSnapshots(of: Self.lists.merging(others) { $1 }, in: "empty")
    }

    @Test func frame() async throws {
        let page = try await site.send("GET /more", site.session()).text
        // Which scripts are fetched early is not something that people see.
        try expectSnapshot(page.replacing(/<link rel='modulepreload'[^>]*>/, with: ""), named: "frame")
    }

    @Test func offlineTemplates() throws {
        try expectSnapshot(String(decoding: OfflineTemplates.html.bytes, as: UTF8.self), named: "templates")
    }

    /// The JavaScript tests import this copy.
    @Test func model() throws {
        try expectRecorded(ModelScript.source, in: "model.js")
    }

    @Test func crowded() async throws {
        let episodes = try await fill(episodeCount: 7) { $0 }
        let states: [[Action]] = [
            [.queue(rank: 1), .tag(.favorite)], [.queue(rank: 2), .position(seconds: 600)], [.undismiss],
            [.played(true)], [.tag(Tag(key: "long walks"))],
        ]
        for (episode, actions) in zip(episodes, states) {
            try await site.library.changes(of: .owner).perform(actions, on: [episode])
        }
        let downloads = site.library.downloads(of: .owner)
        site.web.serve("https://cdn.example/7.mp3", .file(audio()))
        for episode in episodes.prefix(2) { _ = try await downloads.run(downloads.enqueue(episode)) }
        let others = ["episodes": "/library?kind=episode&limit=2", "tag": "/library?tag=favorite"]
        try await expectSnapshots(of: filledPages().merging(others) { $1 }, in: "crowded")
    }

    @Test func hostile() async throws {
        _ = try await fill(episodeCount: 1) { $0 + #" <img src=x onerror="a('b')"> & \#u{202E}"# }
        try await expectSnapshots(of: filledPages(), in: "hostile")
    }

    /// Adds a show, a channel, a book with a note, and a place. Returns the ids of the episodes, newest first.
    ///
    /// - Parameter spell: Makes the text that is used for each title, name and tag.
    private func fill(episodeCount: Int, spell: (String) -> String) async throws -> [String] {
        func xml(_ text: String) -> String { "<![CDATA[\(spell(text))]]>" }
        let entries = (1...episodeCount).map {
            episode(
                $0, title: xml("Moth \($0)"), notes: spell("Notes"), more: "<itunes:duration>1800</itunes:duration>")
        }
        let author = "<itunes:author>\(xml("Lamp Studio"))</itunes:author>"
        site.web.serve(feedURL, feed(author, entries.joined(), title: xml("Moths at night")))
        site.web.serve(channelFeedURL, channelFeed(1))
        let importer = try await site.library.importer(for: .owner)
        for url in [feedURL, channelFeedURL] { _ = try await importer.add([Source(link: url)]) }

        let file = epub(title: xml("Book of moths"), metadata: "<dc:creator>\(xml("Lamp Studio"))</dc:creator>")
        let book = try #require(await importer.add(upload: file).entries.first?.item.id)
        let note = """
            [{"id": "00000000-0000-4000-8000-000000000000", "at": "2026-01-31T08:15:00Z", "item": "\(book)",
              "type": "note", "section": 1, "text": \(spell("Ask").jsonText), "quote": \(spell("A hawk").jsonText)}]
            """
        await site.send("POST /api/v1/changes", try await site.session(), body: note)
        let reading: [Action] = [.location(BookLocation(section: 1)), .tag(try Tag(validating: spell("insects")))]
        try await site.library.changes(of: .owner).perform(reading, on: [book])
        try await site.library.bookIndexer.catchUp()

        let place = PlaceDetails(position: try Position("1,2"), category: spell("bar"), rating: 8, note: spell("Lamps"))
        _ = try await site.library.places(of: .owner).checkIn(Item(place: spell("Moth Inn"), place))
        return try await site.library.items(of: .owner).all(ItemQuery(kind: .episode)).map(\.id)
    }

    /// The lists, a search, and the page of the newest item of each kind.
    private func filledPages() async throws -> [String: String] {
        var pages = Self.lists
        pages["search"] = "/search?q=moth"
        pages["books"] = "/library?kind=book"
        for item in try await site.library.items(of: .owner).all(ItemQuery()).reversed() {
            pages[item.kind.rawValue] = "/items/\(item.id)"
        }
        return pages
    }

    /// - Parameter pages: Paths by name.
    private func expectSnapshots(of pages: [String: String], in state: String) async throws {
        let session = try await site.session().merging(["accept": "text/html"]) { $1 }
        // Ids are random. An episode's begins with its show's, so the longer ones are replaced first.
        let items = try await site.library.items(of: .owner).all(ItemQuery())
        let aliases = items.enumerated().map { (id: $1.id, alias: "\($1.kind)-\($0)") }
            .sorted { $0.id.count > $1.id.count }
        for (name, path) in pages {
            let page = try await site.send("GET \(path)", session).text
            let start = try #require(page.range(of: "<main"))
            let end = try #require(page.range(of: "</main>"))
            var main = String(page[start.lowerBound..<end.upperBound])
            for (id, alias) in aliases {
                main = main.replacingOccurrences(of: "\\b\(id)\\b", with: alias, options: .regularExpression)
            }
            try expectSnapshot(main, named: "\(state)/\(name)")
        }
    }

    private func expectSnapshot(_ markup: String, named name: String) throws {
        let text =
            markup.replacingOccurrences(of: Assets.version, with: "VERSION")
            .replacingOccurrences(of: "><", with: ">\n<") + "\n"
        try expectRecorded(text, in: name + ".html")
    }

    private func expectRecorded(_ text: String, in name: String) throws {
        let file = Self.folder.appending(path: name)
        if ProcessInfo.processInfo.environment["RECORD_SNAPSHOTS"] != nil {
            try FileManager.default.createDirectory(
                at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
            try text.write(to: file, atomically: true, encoding: .utf8)
        }
        let recorded = try String(contentsOf: file, encoding: .utf8)
        let changes = text.components(separatedBy: "\n").difference(from: recorded.components(separatedBy: "\n"))
        #expect(Array(changes) == [], "\(name) has changed; if that is meant, record it with RECORD_SNAPSHOTS=1")
    }
}
