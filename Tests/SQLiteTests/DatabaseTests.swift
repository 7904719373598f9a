import Foundation
import SQLite
import TestSupport
import Testing

struct DatabaseTests {
    let folder: TemporaryFolder
    let first = Migration("notes", script: "CREATE TABLE note (text TEXT, number INTEGER UNIQUE)")
    var path: String { folder.path + "/test.db" }

    init() throws {
        folder = try TemporaryFolder()
    }

    @Test(arguments: ["'); DROP TABLE note; --", "", "nul\0inside", "東京 🎒"])
    func interpolatedTextStaysText(text: String) async throws {
        let database = try Database(path: path, migrations: [first])
        try await database.write { try $0.run("INSERT INTO note VALUES (\(text), \(Int?.none))") }
        let row = try await database.read { db in
            try db.first("SELECT text, number FROM note") { (try $0.next(String.self), $0.optional(Int.self)) }
        }
        #expect(row?.0 == text)
        #expect(row?.1 == nil)
    }

    @Test func aFailedWriteIsRolledBackAndItsErrorHoldsNoValues() async throws {
        let database = try Database(path: path, migrations: [first])
        let error = await #expect(throws: DatabaseError.self) {
            try await database.write { db in
                for _ in 1...2 { try db.run("INSERT INTO note VALUES (\("hunter2"), 1)") }
            }
        }
        #expect(error?.description == "\(path): UNIQUE constraint failed: note.number")
        #expect(try await database.read { try $0.value("SELECT count(*) FROM note") } == 0)
    }

    @Test func aQueryCanRunAgainInsideItself() async throws {
        let database = try Database(path: path, migrations: [first])
        try await database.write { try $0.run("INSERT INTO note (number) VALUES (1), (2), (3)") }
        let upTo = { @Sendable (last: Int) -> SQL in "SELECT number FROM note WHERE number <= \(last) ORDER BY 1" }
        for _ in 1...2 {
            let rows = try await database.read { db in
                try db.all(upTo(3)) { try db.values(upTo($0.next()), as: Int.self) }
            }
            #expect(rows == [[1], [1, 2], [1, 2, 3]])
        }
    }

    @Test func aReaderCannotWrite() async throws {
        let database = try Database(path: path, migrations: [first])
        await #expect(throws: DatabaseError.self) { try await database.read { try $0.run("DELETE FROM note") } }
    }

    @Test func writersOnSeparateConnectionsTakeTurns() async throws {
        try await withThrowingTaskGroup { group in
            for _ in 1...4 {
                group.addTask {
                    let database = try Database(path: path, migrations: [first])
                    for _ in 1...25 {
                        try await database.write(.relaxed) { db in
                            try db.run(
                                "INSERT INTO note (number) VALUES (\(try db.value("SELECT count(*) FROM note", as: Int.self)))"
                            )
                        }
                    }
                }
            }
            try await group.waitForAll()
        }
        let numbers = try await Database(path: path, migrations: [first]).read {
            try $0.values("SELECT number FROM note", as: Int.self)
        }
        #expect(numbers == Array(0..<100))
    }

    @Test func bulkWorkSeesThatAnotherProcessWantsToWriteAndLetsIt() async throws {
        let (importer, server) = (
            try Database(path: path, migrations: [first]), try Database(path: path, migrations: [first])
        )
        let person = try await importer.writeInBulk { db in
            #expect(!importer.isWriteWaiting)
            let person = Task { try await server.write { try $0.run("INSERT INTO note VALUES ('person', 2)") } }
            let deadline = ContinuousClock.now + .seconds(25)
            while !importer.isWriteWaiting, .now < deadline { usleep(1000) }
            #expect(importer.isWriteWaiting)
            try db.run("INSERT INTO note VALUES ('bulk', 1)")
            return person
        }
        #expect(try await person.value == 1)
        #expect(try await importer.writeInBulk { _ in !importer.isWriteWaiting })
        #expect(try await server.read { try $0.values("SELECT text FROM note") } == ["bulk", "person"])
    }

    @Test func aFailedMigrationLeavesTheVersionBeforeIt() async throws {
        let broken = Migration("broken", script: "INSERT INTO note VALUES ('half', 1); NOT SQL")
        #expect(throws: DatabaseError.self) { try Database(path: path, migrations: [first, broken]) }
        let mended = Migration("mended", script: "INSERT INTO note VALUES ('whole', 1)")
        let database = try Database(path: path, migrations: [first, mended])
        #expect(try await database.read { try $0.values("SELECT text FROM note") } == ["whole"])
    }

    @Test func aNewerDatabaseIsRefusedUntouched() throws {
        _ = try Database(path: path, migrations: [first, Migration("more", script: "CREATE TABLE more (x)")])
        let before = try contents(ofFile: path)
        #expect(throws: Migration.NewerSchema.self) { try Database(path: path, migrations: [first]) }
        #expect(try contents(ofFile: path) == before)
    }
}
