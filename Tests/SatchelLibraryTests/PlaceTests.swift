import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

extension Fixture {
    @discardableResult
    func checkIn(_ name: String, at position: String? = nil, as user: User = .owner, private: Bool = false) async throws
        -> LibraryItem
    {
        var place = PlaceDetails(position: try position.map { try Position($0) }, category: "tienda", note: "Good maps")
        place.private = `private` ? true : nil
        advance(by: 1)
        return try await library.places(of: user).checkIn(Item(place: name, place))
    }

    func places(of user: User = .owner, matching text: String? = nil) async throws -> [LibraryItem] {
        try await library.items(of: user).all(ItemQuery(kind: .place, text: text))
    }

    func send(_ changes: [String], as user: User = .owner) async throws -> [Change.Status] {
        let batch = try JSONDecoder().decode(
            [ReceivedChange].self, from: Data("[\(changes.joined(separator: ","))]".utf8))
        return try await library.changes(of: user).receive(batch, shiftedBy: 0).map(\.status)
    }
}

struct PlaceTests {
    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    func change(_ fields: String, second: Int = 0, id: UUID = UUID()) -> String {
        #"{"id": "\#(id)", "at": "2026-01-31T08:15:0\#(second)Z", \#(fields)}"#
    }

    @Test func sharedPlacesReachEveryUserAndPrivateOnesNoOther() async throws {
        let (shared, hidden) = (
            try await fixture.checkIn("Mirador"), try await fixture.checkIn("Clinic", private: true)
        )
        let guest = try await fixture.guest()
        try await fixture.checkIn("Den", as: guest, private: true)
        try await fixture.perform(.tag(.favorite), on: shared, as: guest)
        #expect(try await fixture.places().titles == ["Clinic", "Mirador"])
        #expect(try await fixture.places(of: guest).map(\.tags) == [[], [.favorite]])
        #expect(try await fixture.places(of: guest, matching: "tienda maps").titles == ["Den", "Mirador"])
        #expect(
            try await fixture.send([change(#""type": "played", "item": "\#(hidden.id)""#)], as: guest) == [.rejected])

        _ = try await fixture.send([change(#""type": "correct", "item": "\#(shared.id)", "private": true"#)])
        #expect(try await fixture.places(of: guest).titles == ["Den"])
        #expect(try await fixture.library.places(of: guest).choices().people == ["guest"])
    }

    @Test func onlyItsAuthorAndTheOwnerChangeOrDeleteAPlace() async throws {
        let guest = try await fixture.guest()
        let (owners, guests) = (try await fixture.checkIn("Owner's"), try await fixture.checkIn("Guest's", as: guest))
        let attempts = [#""type": "remove""#, #""type": "correct", "title": "Mine""#]
        let statuses = try await fixture.send(attempts.map { change(#""item": "\#(owners.id)", \#($0)"#) }, as: guest)
        #expect(statuses == [.rejected, .rejected])

        try await fixture.perform(.remove, on: guests)
        #expect(try await fixture.places(of: guest).titles == ["Owner's"])
        try await fixture.perform(.restore, on: guests, as: guest)
        #expect(try await fixture.places().titles == ["Guest's", "Owner's"])
    }

    @Test func aDeviceCorrectsACheckinThatTheServerHasNotSeenInAnyOrder() async throws {
        var random = SeededRandom(seed: 6)
        for round in 0..<12 {
            let id = UUID()
            let correction = { (fields: String, second: Int) in
                change(#""type": "correct", "item": "\#(id)", \#(fields)"#, second: second)
            }
            let batch = [
                change(
                    #""type": "checkin", "title": "Hutt", "note": "Cold", "rating": 3, "latitude": 1, "longitude": 2"#,
                    id: id),
                correction(#""title": "Hut\#(round)", "rating": 5"#, 1),
                correction(#""rating": 8, "note": null"#, 2),
                change(#""type": "tag", "tag": "Alps", "item": "\#(id)""#),
            ]
            #expect(try await !fixture.send((batch + batch).shuffled(using: &random)).contains(.rejected))
            let place = try await fixture.items.item(id.uuidString)
            #expect(place.title == "Hut\(round)" && place.tags.count == 1)
            #expect(place.place == PlaceDetails(position: try Position("1,2"), rating: 8))
        }
        #expect(try await fixture.places().count == 12)
        #expect(try await fixture.places(matching: "hutt").isEmpty)
    }

    @Test(arguments: [
        #""title": " ""#, #""rating": 1"#, #""title": "A", "rating": 11"#, #""title": "A", "latitude": 1"#,
        #""title": "A", "latitude": 0, "longitude": 181"#, #""title": "A", "picture": "../x""#,
    ])
    func rejectsWhatMakesNoSense(fields: String) async throws {
        #expect(try await fixture.send([change(#""type": "checkin", \#(fields)"#)]) == [.rejected])
        #expect(try await fixture.count("item") == 0)
    }

    @Test func removingAUserErasesWhereTheyHaveBeen() async throws {
        let guest = try await fixture.guest()
        try await fixture.perform(.tag(.favorite), on: fixture.checkIn("Den", at: "1,2", as: guest))
        #expect(try await fixture.places(matching: "den").count == 1)
        try await fixture.library.users.remove(guest)
        #expect(
            try await fixture.count(
                "(SELECT 1 FROM item UNION ALL SELECT 1 FROM place_cell UNION ALL SELECT 1 FROM place_point)") == 0)
        try await fixture.checkIn("Other")
        #expect(try await fixture.places(matching: "den").isEmpty)
    }

    @Test func aDeletedCheckinReturnsFromAFileAsPrivate() async throws {
        let place = try await fixture.checkIn("Clinic", at: "1,2")
        var data = Data()
        try await fixture.library.exporter(for: .owner).places(as: .geojson) { data += $0 }
        try await fixture.perform(.remove, on: place)
        #expect(try await fixture.add(fixture.folder.write(data, to: "export")).entries.map(\.item.id) == [place.id])
        #expect(try await fixture.places(of: fixture.guest()).isEmpty)
    }

    @Test func importingTwiceOrItsOwnExportAddsNothing() async throws {
        let guest = try await fixture.guest()
        try await fixture.checkIn("Shared", at: "1.123456789,2", as: guest)
        let file = try fixture.folder.write(
            "name,lat,lon,note\nA,1,2,x\nA,1,2,x\nA,1,2,y\nB,,,\nC,99,1,".utf8, to: "a.csv")
        let first = try await fixture.add(file)
        #expect(first.entries.map(\.item.title) == ["A", "A", "B"] && "\(first.failures)".contains("row 6 (C)"))
        _ = try await fixture.send([
            change(#""type": "correct", "item": "\#(first.entries[2].item.id)", "title": "D""#)
        ])
        #expect(try await fixture.add(file).entries.map(\.isNew) == [false, false, false])
        for format in PlaceFormat.allCases {
            var data = Data()
            try await fixture.library.exporter(for: .owner).places(as: format) { data += $0 }
            let again = try await fixture.add(fixture.folder.write(data, to: "export"))
            #expect(again.entries.map(\.isNew) == Array(repeating: false, count: format == .gpx ? 3 : 4))
        }
        #expect(try await fixture.places(of: guest).titles == ["Shared"])
    }
}
