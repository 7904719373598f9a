import Foundation
import SQLite
import TestSupport
import Testing

@testable import SatchelLibrary

/// Five times the job takes about five times as many of SQLite's instructions.
struct GrowthTests {
    func expectLinear(_ work: (Int) async throws -> Int) async throws {
        let small = try await work(60)
        let large = try await work(300)
        #expect((small * 4..<small * 6).contains(large))
    }

    @Test(arguments: ["newest first", "each older than another field's", "deleting and undoing"])
    func changesToOnePlace(pattern: String) async throws {
        try await expectLinear { count in
            let fixture = try Fixture()
            let place = try await fixture.checkIn("Inn")
            let changes = (0..<count).map { number in
                let (age, fields) =
                    switch pattern {
                    case "newest first": (number, #""correct", "rating": \#(number % 10)"#)
                    case "deleting and undoing": (-number, number.isMultiple(of: 2) ? #""remove""# : #""restore""#)
                    case _ where number < count / 2: (-1000 - number, #""correct", "rating": 1"#)
                    default: (-number, #""correct", "category": "bar""#)
                    }
                let at = (fixture.now - 86_400 - Double(age)).formatted(.iso8601)
                return #"{"id": "\#(UUID())", "at": "\#(at)", "item": "\#(place.id)", "type": \#(fields)}"#
            }
            let before = try await fixture.library.database.write { $0.stepCount }
            #expect(try await !fixture.send(changes).contains(.rejected))
            return try await fixture.library.database.write { $0.stepCount } - before
        }
    }

    @Test func manyVisitsToOnePlaceImportedTwice() async throws {
        try await expectLinear { count in
            let fixture = try Fixture()
            let rows = (0..<count).map { "Home,28.1,-16.2,visit \($0)\n" }
            let file = try fixture.folder.write(("name,latitude,longitude,note\n" + rows.joined()).utf8, to: "a.csv")
            for _ in 1...2 { try await fixture.add(file) }
            #expect(try await fixture.count("place") == count)
            return try await fixture.library.database.writeInBulk { $0.stepCount }
        }
    }
}
