import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct HomeShelfTests {
    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    @Test func aSampleOrWhatIsPutAwayIsNotInProgressUntilItIsPlayedOn() async throws {
        let item = try await fixture.subscribe(feed(episode(1, more: "<itunes:duration>3600</itunes:duration>")))[0]
        var query = ItemQuery(shelf: .started)
        query.isInProgress = true
        let steps: [(Action, Bool)] = [
            (.position(seconds: 8), false), (.position(seconds: 90), true), (.putAway(true), false),
            (.putAway(false), true),
            (.putAway(true), false), (.position(seconds: 100), true),
        ]
        for (action, isListed) in steps {
            fixture.advance(by: 1)
            try await fixture.perform(action, on: item)
            #expect(try await fixture.items.all(query).isEmpty != isListed, "\(action)")
        }
    }

    @Test func showsAreSortedAndFilteredByTitle() async throws {
        for (title, numbers) in [("The Zoo", [1, 2, 3]), ("Éclairs", [4]), ("Moths", [5, 6])] {
            try await fixture.subscribe(
                feed(numbers.map { episode($0) }.joined(), title: title), at: "https://feeds.example/\(numbers[0])")
        }
        func titles(_ order: ItemQuery.Order, named: String? = nil) async throws -> [String] {
            var query = ItemQuery(kind: .show)
            query.order = order
            query.named = named
            return try await fixture.items.all(query).titles
        }
        #expect(try await titles(.latest) == ["Moths", "Éclairs", "The Zoo"])
        #expect(try await titles(.name) == ["Éclairs", "Moths", "The Zoo"])
        #expect(try await titles(.unplayed) == ["The Zoo", "Moths", "Éclairs"])
        #expect(try await titles(.name, named: "ECL") == ["Éclairs"])
    }

    @Test func theUnplayedCountFollowsEveryChange() async throws {
        var random = SeededRandom(seed: 17)
        let episodes = try await fixture.subscribe(feed((1...5).map { episode($0) }.joined()))
        let show = try await fixture.shows()[0]
        let actions: [Action] = [.played(true), .played(false), .remove, .restore]
        for _ in 0..<60 {
            let item = try #require(episodes.randomElement(using: &random))
            let change = Change(
                at: fixture.now, item: item.id, action: try #require(actions.randomElement(using: &random)))
            _ = try await fixture.library.changes(of: .owner).apply([change])
            fixture.advance(by: 1)
            if Int.random(in: 0..<8, using: &random) == 0 { try await fixture.perform(.remove, .restore, on: show) }
            let unplayed = try await fixture.items.all(ItemQuery(parent: show.id, filter: .unplayed))
            #expect(try await fixture.reread(show).unplayedCount == unplayed.count)
        }
    }
}
