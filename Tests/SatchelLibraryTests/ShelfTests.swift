import TestSupport
import Testing

@testable import SatchelLibrary

struct ShelfTests {
    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    /// One item at a time, so that the cursors are tested too.
    func titles(on shelf: ItemQuery.Shelf) async throws -> [String] {
        var (query, titles) = (ItemQuery(shelf: shelf, limit: 1), [String]())
        repeat {
            let page = try await fixture.items.page(query)
            titles += page.items.titles
            query.cursor = page.next
        } while query.cursor != nil
        return titles
    }

    @Test func theInboxHoldsWhatIsNewUntilItIsDealtWith() async throws {
        try await fixture.subscribe(feed(episode(1)))
        #expect(try await titles(on: .inbox) == [])
        try await fixture.refresh(feed(episode(1), episode(1100), episode(1101)))
        #expect(try await titles(on: .inbox) == ["Episode 1101", "Episode 1100"])

        let episodes = try await fixture.episodes()
        try await fixture.perform(.dismiss, on: episodes[0])
        try await fixture.perform(.played(true), on: episodes[1])
        #expect(try await titles(on: .inbox) == [])
        try await fixture.perform(.undismiss, on: episodes[0])
        #expect(try await titles(on: .inbox) == ["Episode 1101"])
    }

    @Test func upNextKeepsTheUsersOrder() async throws {
        let episodes = try await fixture.subscribe(feed(episode(1), episode(2), episode(3)))
        for index in [1, 2, 0] {
            fixture.advance(by: 1)
            try await fixture.perform(.queue(rank: nil), on: episodes[index])
        }
        #expect(try await titles(on: .queue) == ["Episode 2", "Episode 1", "Episode 3"])
        try await fixture.perform(.queue(rank: -0.5), on: episodes[0])
        try await fixture.perform(.unqueue, on: episodes[1])
        #expect(try await titles(on: .queue) == ["Episode 3", "Episode 1"])
    }

    @Test func continueStartsWithWhatWasPlayedLast() async throws {
        let episodes = try await fixture.subscribe(feed(episode(1), episode(2), episode(3)))
        for episode in episodes {
            fixture.advance(by: 1)
            try await fixture.perform(.position(seconds: 30), on: episode)
        }
        try await fixture.perform(.played(true), on: episodes[1])
        #expect(try await titles(on: .started) == ["Episode 1", "Episode 3"])
    }
}
