import Foundation
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

/// Three devices do things and send them from their outboxes, over connections that delay, repeat and reorder.
struct ConvergenceTests {
    /// A change's JSON, in which `$0` and the like stand for the ids of the episodes.
    typealias Sent = String

    /// What each device did, in order. They share few fields and few seconds, so that many changes collide.
    func histories(_ random: inout SeededRandom) -> [[Sent]] {
        (0..<3).map { device in
            var (places, second) = ([String](), 0)
            return (0..<40).map { step in
                second += random.number(0...2)
                let id = UUID(namedBy: "\(device) \(step)").uuidString
                let (episode, value) = ("$\(random.number(0...2))", random.number(0...3))
                let note = UUID(namedBy: "note \(value % 2)")
                var choices = [
                    #""type": "\#(random.pick(["tag", "untag"]))", "tag": "t\#(value)""#,
                    #""type": "position", "seconds": \#(step)"#, #""type": "queue", "rank": \#(value)"#,
                    #""type": "\#(random.pick(["played", "unplayed", "queue", "unqueue", "remove", "restore", "restore"]))""#,
                    #""type": "\#(random.pick(["note", "note", "unnote"]))", "note": "\#(note)", "text": "\#(id)", "replaces": []"#,
                ].map { #""item": "\#(episode)", \#($0)"# }
                choices.append(#""type": "checkin", "title": "\#(id)", "rating": 1"#)
                for place in ["$3"] + places.suffix(1) {
                    let field = random.pick([
                        #""rating": \#(value)"#, #""note": "\#(id)""#, #""rating": null, "category": "bar""#,
                    ])
                    choices.append(#""type": "correct", "item": "\#(place)", \#(field)"#)
                }
                let fields = random.pick(choices)
                if fields.contains("checkin") { places.append(id) }
                let at = Date(timeIntervalSince1970: Double(1_700_000_000 + second)).formatted(.iso8601)
                return #"{"id": "\#(id)", "at": "\#(at)", \#(fields)}"#
            }
        }
    }

    /// The library once every outbox is empty and every delayed request has arrived.
    func outcome(of histories: [[Sent]], _ random: inout SeededRandom) async throws -> [String] {
        let fixture = try Fixture()
        let items = try await fixture.subscribe(feed(episode(1), episode(2), episode(3))) + [fixture.checkIn("Inn")]
        var outboxes = histories.map { history in
            history.map { items.enumerated().reduce($0) { $0.replacing("$\($1.offset)", with: $1.element.id) } }
        }
        var underWay: [(device: Int, batch: [Sent])] = []
        while !underWay.isEmpty || outboxes.contains(where: { !$0.isEmpty }) {
            let device = random.number(0...2)
            if let batch = Array(outboxes[device].prefix(random.number(1...15))).nonEmpty {
                underWay.append((device, batch))
            }
            guard !underWay.isEmpty, random.number(0...3) > 0 else { continue }
            let (sender, batch) = underWay.remove(at: random.number(0...underWay.count - 1))
            #expect(try await !fixture.send(batch.shuffled(using: &random)).contains(.rejected))
            let isReplyLost = random.number(0...2) == 0
            if !isReplyLost { outboxes[sender].removeAll(where: batch.contains) }
        }
        let notes = try await fixture.library.notes(of: .owner).all().flatMap { item, notes in
            notes.map { "\(item.title) \($0.id) \($0.content) \($0.otherTexts)" }
        }
        return try await fixture.items.all(ItemQuery()).map { item in
            var anonymous = LibraryItem(id: "", metadata: item.metadata, state: item.state)
            anonymous.metadata.guid = nil
            return try PackedColumn.encode(anonymous)
        }.sorted() + notes
    }

    @Test(arguments: 1...5 as ClosedRange<UInt64>)
    func everyOrderOfArrivalEndsInTheSameState(seed: UInt64) async throws {
        var random = SeededRandom(seed: seed)
        let histories = histories(&random)
        let first = try await outcome(of: histories, &random)
        #expect(
            first.count { $0.contains(#""kind":"place""#) } == 1 + histories.joined().count { $0.contains("checkin") })
        for _ in 0..<2 { #expect(try await outcome(of: histories, &random) == first) }
    }
}
