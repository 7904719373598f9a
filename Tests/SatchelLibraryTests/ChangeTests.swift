import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct ChangeTests {
    let fixture: Fixture
    let item: LibraryItem

    init() async throws {
        fixture = try Fixture()
        item = try await fixture.subscribe(feed(episode(1)))[0]
    }

    func change(_ action: Action, secondsAgo: Double, id: UUID = UUID()) -> Change {
        Change(id: id, at: fixture.now - secondsAgo, item: item.id, action: action)
    }

    func send(_ changes: Change...) async throws -> [Change.Status] {
        try await fixture.library.changes(of: .owner).apply(changes)
    }

    @Test func eachChangeGetsItsOwnStatus() async throws {
        let (newer, older) = (
            change(.position(seconds: 5), secondsAgo: 1.25), change(.position(seconds: 9), secondsAgo: 1.5)
        )
        let unknown = Change(at: fixture.now, item: "nope", action: .remove)
        #expect(
            try await send(newer, unknown, older, newer, older) == [
                .applied, .rejected, .stale, .duplicate, .duplicate,
            ])
        #expect(try await fixture.reread(item).positionSeconds == 5)
        #expect(try await fixture.library.changes(of: fixture.guest()).apply([newer]) == [.rejected])
    }

    @Test func theGreaterIDWinsATie() async throws {
        let ids = [UUID(), UUID()].sorted { $0.uuidString < $1.uuidString }
        #expect(
            try await send(
                change(.played(true), secondsAgo: 1, id: ids[1]), change(.played(false), secondsAgo: 1, id: ids[0]))
                == [.applied, .stale])
    }

    @Test func aTimeInTheFutureCountsAsArrival() async throws {
        _ = try await send(change(.position(seconds: 1), secondsAgo: -86_400))
        fixture.advance(by: 2)
        #expect(try await send(change(.position(seconds: 2), secondsAgo: 1)) == [.applied])
    }

    @Test func aLocalActionWorksAfterTheClockIsSetBack() async throws {
        try await fixture.perform(.tag(.favorite), on: item)
        fixture.advance(by: -3600)
        try await fixture.perform(.untag(.favorite), on: item)
        #expect(try await fixture.reread(item).tags.isEmpty)
    }

    @Test func anyOrderOfArrivalGivesTheSameState() async throws {
        var random = SeededRandom(seed: 9)
        let guest = try await fixture.guest()
        try await fixture.add(feedURL, as: guest)
        let (tag, show) = (try Tag(validating: "later"), item.parent ?? "")
        for _ in 1...20 {
            fixture.advance(by: 100)
            let changes = (1...15).map { number in
                let actions: [Action] = [
                    .tag(tag), .untag(tag), .tag(.favorite), .untag(.favorite), .position(seconds: Double(number)),
                    .played(true),
                    .played(false), .queue(rank: nil), .queue(rank: 1), .unqueue, .dismiss, .undismiss, .remove,
                    .restore,
                ]
                return Change(
                    at: fixture.now - Double(random.number(0...4)), item: random.pick([item.id, show]),
                    action: random.pick(actions))
            }
            _ = try await fixture.library.changes(of: .owner).apply(changes)
            _ = try await fixture.library.changes(of: guest).apply((changes + changes).shuffled(using: &random))
            #expect(
                try await fixture.count(
                    "(SELECT DISTINCT item_id, removed, inbox, played, position, rank FROM user_item LEFT JOIN list_entry USING (item_id, user_id))"
                ) == 2)
            #expect(try await fixture.count("(SELECT 1 FROM item_tag GROUP BY item_id, tag HAVING count(*) != 2)") == 0)
        }
    }

    @Test(arguments: [
        #"{"type":"played"}"#, #"{"type":"restore"}"#, #"{"tag":"a b","type":"untag"}"#,
        #"{"seconds":1.5,"type":"position"}"#,
        #"{"rank":2,"type":"queue"}"#,
    ])
    func theLogsFormatIsPinned(json: String) throws {
        #expect(try PackedColumn.encode(PackedColumn.decode(json) as Action) == json)
    }

    @Test func aLooseTimeIsRejected() async throws {
        let loose = #"{"id": "\#(UUID())", "at": "banana 3 mei 20", "type": "played", "item": "\#(item.id)"}"#
        #expect(try await fixture.send([loose]) == [.rejected])
    }

    @Test(arguments: [
        (#""tag", "tag": "a""#, "show episode channel video book place"),
        (#""played""#, "episode video book"), (#""unqueue""#, "episode video book"), (#""queue""#, "episode"),
        (#""position", "seconds": 1"#, "episode video"), (#""dismiss""#, "episode video"),
        (#""rules", "fetchNewest": 1, "deleteAfterPlaying": false"#, "show"), (#""hideShorts""#, "channel"),
        (#""location", "section": 0"#, "book"), (#""edit", "title": "a""#, "book"),
        (#""note", "text": "a", "section": 1"#, "book"), (#""correct", "rating": 1"#, "place"),
    ])
    func aChangeAppliesOnlyToItsKinds(type: String, kinds: String) async throws {
        try await fixture.subscribe(channelFeed(1), at: channelFeedURL)
        _ = try await fixture.library.importer(for: .owner).add(upload: epub())
        try await fixture.checkIn("Inn")
        var applied: [String] = []
        for kind in Item.Kind.allCases {
            guard let id = try await fixture.items.all(ItemQuery(kind: kind)).first?.id else { continue }
            let change = #"{"id": "\#(UUID())", "at": "2030-01-01", "item": "\#(id)", "type": \#(type)}"#
            if try await fixture.send([change]) == [.applied] { applied.append(kind.rawValue) }
        }
        #expect(applied.joined(separator: " ") == kinds)
    }

    @Test func markingASelectionAsPlayedEmptiesUpNextAndPassesOverShows() async throws {
        try await fixture.perform(.queue(rank: nil), on: item)
        try await fixture.library.changes(of: .owner).markPlayed([item.parent ?? "", item.id])
        #expect(try await fixture.reread(item).isPlayed)
        #expect(try await fixture.reread(item).queueRank == nil)
    }

    @Test func aShowThatFormat7LetIntoUpNextCanLeaveIt() async throws {
        try await fixture.library.database.write {
            try $0.run("INSERT INTO list_entry SELECT item_id, user_id, 'queue', 1 FROM user_item WHERE kind = 'show'")
        }
        try await fixture.perform(.unqueue, on: fixture.shows()[0])
        #expect(try await fixture.items.all(ItemQuery(shelf: .queue)).isEmpty)
    }
}
