import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct PlaylistTests {
    static let reply = feed(
        (1...4).map { episode($0, more: "<itunes:duration>\($0 * 600)</itunes:duration>") }.joined())

    let fixture: Fixture
    /// From Episode 1 to Episode 4, which last 10 to 40 minutes.
    let episodes: [LibraryItem]
    let id = UUID()
    var list: String { #""playlist": "\#(id)""# }

    init() async throws {
        fixture = try Fixture()
        episodes = try await fixture.subscribe(Self.reply).reversed()
        try await fixture.send("playlist", #""name": " The  commute ""#, id: id, secondsAgo: 100)
    }

    func titles(in fixture: Fixture) async throws -> [String] {
        try await fixture.items.all(ItemQuery(playlist: ListID(id))).titles
    }

    @discardableResult
    func add(_ index: Int, _ more: String = "") async throws -> ReceivedChange.Receipt {
        try await fixture.send("addToPlaylist", #"\#(list), "item": "\#(episodes[index].id)"\#(more)"#)
    }

    @Test func byHandItKeepsItsOrderAndCountsWhatIsLeft() async throws {
        for index in [2, 0, 3] { try await add(index) }
        try await add(1, #", "rank": -1"#)
        try await fixture.send("removeFromPlaylist", #"\#(list), "item": "\#(episodes[3].id)""#)
        try await fixture.perform(.position(seconds: 100), on: episodes[2])
        try await fixture.perform(.played(true), on: episodes[0])

        #expect(try await titles(in: fixture) == ["Episode 2", "Episode 3", "Episode 1"])
        let summary = try #require(await fixture.library.playlists(of: .owner).summaries().first)
        #expect(summary.playlist.name == "The commute")
        #expect(summary.totals == ItemTotals(count: 3, remainingSeconds: 1200 + 1700, hasMore: nil))
        #expect(try await fixture.reread(episodes[1]).playlistRanks == [ListID(id).rawValue: -1])
    }

    @Test(arguments: [1000, 1001]) func aListTooLongToCountHasNoLengthAndNoCountsByShow(count: Int) async throws {
        let fixture = try Fixture()
        let minutes = (1...count).map { episode($0, more: "<itunes:duration>60</itunes:duration>") }
        try await fixture.subscribe(feed(minutes.joined()))
        let query = ItemQuery(kind: .episode)
        let isWhole = count == 1000
        #expect(
            try await fixture.items.totals(of: query)
                == ItemTotals(count: 1000, remainingSeconds: isWhole ? 60_000 : nil, hasMore: isWhole ? nil : true))
        #expect(try await fixture.items.parents(in: query).areWhole == isWhole)
    }

    @Test func itsNameAndItsRuleCompeteApart() async throws {
        try await fixture.send("playlist", #"\#(list), "name": "Walks""#)
        let mixed = try await fixture.send(
            "playlist", #"\#(list), "name": "Old", "rule": {"maxSeconds": 600}"#, secondsAgo: 50)
        let late = try await fixture.send("playlist", #"\#(list), "rule": null"#, secondsAgo: 60)
        #expect([mixed.status, late.status] == [.applied, .stale])
        #expect(try await fixture.library.playlists(of: .owner).all().map(\.name) == ["Walks"])
        #expect(try await titles(in: fixture) == ["Episode 1"])
        #expect(try await add(2).status == .rejected)
    }

    @Test(arguments: [
        (#""name": " ""#, "name"), (#""rule": {"maxAgeDays": 0}"#, "maxAgeDays"),
        (#""rule": {"minSeconds": 60, "maxSeconds": 30}"#, "maxSeconds"), (#""rule": {"order": "best"}"#, "order"),
    ])
    func aBadValueIsRejectedByName(fields: String, name: String) async throws {
        let receipt = try await fixture.send("playlist", "\(list), \(fields)")
        #expect(receipt.error?.description.contains(name) == true)
    }

    @Test func anotherUserCanNeitherSeeNorChangeIt() async throws {
        let guest = try await fixture.guest()
        try await fixture.subscribe(Self.reply, as: guest)
        for (type, more) in [
            ("playlist", #""name": "Mine""#), ("deletePlaylist", #""a": 1"#),
            ("addToPlaylist", #""item": "\#(episodes[0].id)""#),
        ] {
            #expect(try await fixture.send(type, "\(list), \(more)", as: guest).status == .rejected)
        }
        await #expect(throws: LibraryError.self) {
            try await fixture.library.items(of: guest).all(ItemQuery(playlist: ListID(id)))
        }
    }

    @Test func aDeletedOneComesBackUntilItIsErased() async throws {
        try await add(0)
        try await fixture.send("deletePlaylist", list)
        #expect(try await !fixture.exportedText().contains("commute"))
        try await fixture.send("restorePlaylist", list)
        #expect(try await titles(in: fixture) == ["Episode 1"])

        try await fixture.send("deletePlaylist", list)
        _ = try await fixture.library.database.write { [now = fixture.now] in
            try Eraser(db: $0, now: now).run(upTo: now)
        }
        #expect(try await fixture.count("change WHERE action LIKE '%playlist%'") == 0)
        #expect(try await fixture.count("list_entry") == 0)
        #expect(try await fixture.send("playlist", #""name": "Again""#, id: id).status == .duplicate)
    }

    @Test func anExportHoldsItsRuleAndItsShows() async throws {
        let show = try #require(episodes[0].parent)
        try await fixture.send(
            "playlist", #"\#(list), "rule": {"shows": ["\#(show)"], "minSeconds": 1800, "order": "oldest"}"#)
        try await fixture.send("playlist", #"\#(list), "name": "Long""#)
        let copy = try await fixture.copiedByExport(serving: Self.reply)
        #expect(try await copy.library.playlists(of: .owner).all().map(\.name) == ["Long"])
        #expect(try await titles(in: copy) == ["Episode 3", "Episode 4"])
    }

    @Test func itsFeedOpensOnlyItsEpisodes() async throws {
        try await add(1)
        let tokens = fixture.library.tokens
        let secret = try #require(
            await tokens.create(named: nil, scope: .feed, playlist: ListID(id), for: .owner).token)
        let feed = fixture.library.privateFeed(for: try #require(await tokens.grant(for: secret, isSession: false)))
        #expect(try await feed.entries().map(\.episode.title) == ["Episode 2"])
        await #expect(throws: LibraryError.self) { try await feed.episode(episodes[0].id) }
        try await fixture.send("deletePlaylist", list)
        await #expect(throws: LibraryError.self) { try await feed.episode(episodes[1].id) }
    }

    @Test(arguments: 0..<5 as Range<UInt64>)
    func aRuleListsExactlyWhatMeetsItPageByPage(seed: UInt64) async throws {
        var random = SeededRandom(seed: seed)
        for number in 1...3 {
            let entries = (1...6).map {
                episode(number * 10 + $0, more: "<itunes:duration>\($0 * 300)</itunes:duration>")
            }
            try await fixture.subscribe(feed(entries.joined()), at: "https://feeds.example/\(number)")
        }
        let tags = ["art", "news"].map(Tag.init(key:))
        for item in try await fixture.shows() + fixture.episodes() {
            for tag in tags where Int.random(in: 0..<5, using: &random) == 0 {
                try await fixture.perform(.tag(tag), on: item)
            }
            if item.kind == .episode, Bool.random(using: &random) { try await fixture.perform(.played(true), on: item) }
        }
        let shows = try await fixture.shows()
        for _ in 0..<8 {
            var rule = EpisodeRule()
            rule.shows = shows.map(\.id).filter { _ in Int.random(in: 0..<3, using: &random) == 0 }
            rule.tags = tags.filter { _ in Bool.random(using: &random) }
            rule.unplayed = Bool.random(using: &random)
            rule.maxSeconds = Bool.random(using: &random) ? 1200 : nil
            try await fixture.send("playlist", #"\#(list), "rule": \#(PackedColumn.encode(rule))"#)
            let expected = try await fixture.episodes().filter { episode in
                let carried = episode.tags + shows.filter { $0.id == episode.parent }.flatMap(\.tags)
                let isNamed = rule.shows.contains(episode.parent ?? "") || rule.tags.contains(where: carried.contains)
                let isShort = episode.durationSeconds ?? 0 <= rule.maxSeconds ?? .max
                return (isNamed || rule.shows.count + rule.tags.count == 0) && isShort
                    && !(rule.unplayed && episode.isPlayed)
            }
            var query = ItemQuery(playlist: ListID(id), limit: 3)
            var listed: [LibraryItem] = []
            repeat {
                let page = try await fixture.items.page(query)
                listed += page.items
                query.cursor = page.next
            } while query.cursor != nil
            #expect(listed.titles == expected.titles)
        }
    }
}
