import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct PreferenceTests {
    let fixture: Fixture
    let first: LibraryItem
    var show: String { #""item": "\#(first.parent ?? "")""# }

    init() async throws {
        fixture = try Fixture()
        first = try await fixture.subscribe(feed(episode(1)))[0]
    }

    @Test(arguments: [[0, 1, 2], [2, 1, 0], [1, 2, 0], [2, 0, 1]])
    func eachFieldCompetesByItselfAndNullClearsIt(order: [Int]) async throws {
        let edits = [#""speed": 2, "skipIntroSeconds": 30, "order": "oldest""#, #""speed": 1.6"#, #""order": null"#]
        for index in order {
            try await fixture.send("preferences", "\(show), \(edits[index])", secondsAgo: Double(100 - index * 20))
        }
        var expected = Preferences()
        expected.speed = 1.6
        expected.skipIntroSeconds = 30
        #expect(try await fixture.shows().first?.preferences == expected)
        #expect(try await fixture.copiedByExport(serving: feed(episode(1))).shows().first?.preferences == expected)
    }

    @Test(arguments: [("speed", "4.1"), ("skipOutroSeconds", "-1"), ("newEpisodes", #""top""#), ("trimSilence", "1")])
    func aBadValueIsRejectedByName(field: String, value: String) async throws {
        let receipt = try await fixture.send("preferences", #"\#(show), "\#(field)": \#(value)"#)
        #expect(receipt.error?.description.contains(field) == true)
    }

    @Test func newEpisodesGoWhereTheShowOrElseTheDefaultSaysForThatUserAlone() async throws {
        let guest = try await fixture.guest()
        try await fixture.subscribe(feed(episode(1)), as: guest)
        try await fixture.send("defaults", #""newEpisodes": "queue""#)
        try await fixture.refresh(feed(episode(1), episode(2)))
        try await fixture.send("preferences", #"\#(show), "newEpisodes": "queueFirst""#)
        try await fixture.refresh(feed(episode(1), episode(2), episode(3)))

        #expect(try await fixture.items.all(ItemQuery(shelf: .queue)).titles == ["Episode 3", "Episode 2"])
        #expect(try await fixture.items.all(ItemQuery(shelf: .inbox)).isEmpty)
        #expect(try await fixture.library.items(of: guest).all(ItemQuery(shelf: .inbox)).count == 2)
    }

    @Test func aSerialIsHeardBySeasonAndNumber() async throws {
        func part(_ day: Int, season: Int, number: Int) -> String {
            episode(day, more: "<itunes:season>\(season)</itunes:season><itunes:episode>\(number)</itunes:episode>")
        }
        let parts = [part(5, season: 2, number: 1), part(6, season: 1, number: 10), part(7, season: 1, number: 2)]
        let episodes = try await fixture.subscribe(
            feed("<itunes:type>Serial</itunes:type>", parts.joined()), at: "https://feeds.example/serial")
        let serial = try await fixture.items.item(#require(episodes[0].parent))
        #expect(try await fixture.library.playback(for: .owner).episodeToPlay(in: serial)?.title == "Episode 7")

        var query = ItemQuery(parent: serial.id)
        query.order = .episode
        query.after = episodes[0].id
        #expect(try await fixture.items.all(query).titles == ["Episode 6", "Episode 5"])
    }
}
