import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct TagSearchTests {
    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    @Test func aTitleComesBeforeATagAndAnotherUsersTagIsNotFound() async throws {
        let published = feed(episode(1, title: "Lisbon walks"), episode(2, title: "Trams"))
        let episodes = try await fixture.subscribe(published)
        let guest = try await fixture.guest()
        try await fixture.subscribe(published, as: guest)
        try await fixture.perform(.tag(Tag(key: "łódź & lisbon")), on: episodes[0])
        #expect(try await fixture.search("LISB").titles == ["Lisbon walks", "Trams"])
        #expect(try await fixture.search("lodz tram").titles == ["Trams"])
        #expect(try await fixture.search("lodz", as: guest).isEmpty)
    }

    @Test func aTagAndAWordFindAShowAndAnEpisodeWithinIt() async throws {
        let episodes = try await fixture.subscribe(feed(episode(1, title: "Night trams")))
        let show = try await fixture.items.item(try #require(episodes[0].parent))
        let text = "lisbon \(show.title)"
        try await fixture.perform(.tag(Tag(key: "lisbon")), on: show)
        #expect(try await fixture.search(text).titles == [show.title])

        try await fixture.perform(.tag(Tag(key: "porto")), on: episodes[0])
        var withinShow = ItemQuery(text: "porto trams")
        withinShow.parent = show.id
        #expect(try await fixture.items.all(withinShow).titles == ["Night trams"])
    }

    @Test func anItemIsFoundExactlyIfEachWordIsInItsTitleOrItsTags() async throws {
        var random = SeededRandom(seed: 22)
        let words = ["amber", "birch", "cedar", "delta", "ember", "fjord"]
        let titles = (1...24).map { _ in words.shuffled(using: &random).prefix(2).joined(separator: " ") }
        let entries = titles.enumerated().map { episode($0 + 1, title: $1, notes: "") }
        for item in try await fixture.subscribe(feed(entries.joined())) {
            for word in words.prefix(4).shuffled(using: &random).prefix(.random(in: 0...2, using: &random)) {
                try await fixture.perform(.tag(Tag(key: word)), on: item)
            }
        }
        let all = try await fixture.episodes()
        for _ in 1...60 {
            let query = words.shuffled(using: &random).prefix(.random(in: 1...3, using: &random))
            let expected = all.filter { item in
                query.allSatisfy { item.title.contains($0) || item.tags.contains(Tag(key: $0)) }
            }
            let found = try await fixture.items.all(ItemQuery(text: query.joined(separator: " ")))
            #expect(found.map(\.id).sorted() == expected.map(\.id).sorted(), "\(query)")
        }
    }
}
