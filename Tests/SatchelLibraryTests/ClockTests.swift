import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

/// The server's clock runs a year ahead for a moment, and is then put right.
struct ClockTests {
    let fixture: Fixture
    let episodes: [LibraryItem]

    init() async throws {
        fixture = try Fixture()
        episodes = try await fixture.subscribe(feed(episode(1), episode(2)))
    }

    func whileAhead(_ work: () async throws -> Void) async throws {
        let year = 365.0 * 86_400
        fixture.advance(by: year)
        try await work()
        fixture.advance(by: 600 - year)
    }

    @discardableResult
    func send(_ action: Action, to item: LibraryItem, secondsAgo: Double = 0) async throws -> [Change.Status] {
        fixture.advance(by: 1)
        let change = Change(at: fixture.now - secondsAgo, item: item.id, action: action)
        return try await fixture.library.changes(of: .owner).apply([change])
    }

    @Test func laterChangesWinAndEarlierOnesStillLose() async throws {
        let episode = episodes[0]
        try await whileAhead {
            for action in [Action.position(seconds: 50), .position(seconds: 60), .tag(.favorite)] {
                try await send(action, to: episode)
            }
        }
        #expect(try await send(.position(seconds: 1), to: episode, secondsAgo: 86_400) == [.stale])
        #expect(try await fixture.export().contains(#""seconds":60"#))
        #expect(try await send(.position(seconds: 900), to: episode, secondsAgo: 300) == [.applied])
        #expect(try await send(.untag(.favorite), to: episode) == [.applied])
        #expect(try await fixture.reread(episode).positionSeconds == 900)
    }

    @Test func notesAndCheckinsCanBeEditedAgain() async throws {
        let place = try await fixture.checkIn("Inn")
        let id = UUID().uuidString.lowercased()
        let write = { (text: String) in
            try await send(.note(id: id, NoteContent(text: text)), to: episodes[0])
            try await send(.correct(PlaceEdit(to: Item(place: text))), to: place)
        }
        try await whileAhead { try await write("early") }
        try await write("late")
        #expect(try await fixture.library.notes(of: .owner).all().flatMap(\.notes).map(\.content.text) == ["late"])
        #expect(try await fixture.places().titles == ["late"])
    }

    @Test func shelvesKeepTheirOrder() async throws {
        let begin = { (episode: LibraryItem) in
            try await fixture.perform(.position(seconds: 5), .queue(rank: nil), on: episode)
        }
        try await whileAhead { try await begin(episodes[1]) }
        try await begin(episodes[0])
        #expect(try await fixture.items.all(ItemQuery(shelf: .queue)).titles == ["Episode 1", "Episode 2"])
        #expect(try await fixture.items.all(ItemQuery(shelf: .started)).titles == ["Episode 2", "Episode 1"])
    }

    @Test(arguments: [200, 503])
    func aFeedFallsDueAgain(status: Int) async throws {
        let busy = Reply.text("", status: 503, headers: ["Retry-After": "3600"])
        try await whileAhead { try await fixture.refresh(status == 200 ? nil : busy) }
        fixture.web.serve(feedURL, feed(episode(1), episode(2), episode(3)))
        try await fixture.library.housekeeping.repairTimes()
        try await fixture.library.jobs.runDue(for: RefreshJobs(library: fixture.library))
        #expect(try await fixture.episodes().count == 3)
    }

    @Test func whatWasDeletedIsStillErased() async throws {
        let place = try await fixture.checkIn("Inn")
        try await whileAhead { try await fixture.perform(.remove, on: place) }
        try await fixture.tidy()
        #expect(try await fixture.count("place") == 1)
        fixture.advance(by: Housekeeping.undoPeriod.timeInterval)
        try await fixture.tidy()
        #expect(try await fixture.count("place") == 0)
    }

    @Test(arguments: [1.0, 100, 20_000])
    func aClockThatIsBehindRewritesNoOtherChange(days: Double) async throws {
        fixture.advance(by: 7 * 86_400)
        try await send(.position(seconds: 900), to: episodes[0])
        fixture.advance(by: -days * 86_400)
        try await fixture.tidy()
        try await send(.position(seconds: 5), to: episodes[1])
        fixture.advance(by: days * 86_400)
        #expect(try await send(.position(seconds: 60), to: episodes[0], secondsAgo: 3 * 86_400) == [.stale])
    }
}
