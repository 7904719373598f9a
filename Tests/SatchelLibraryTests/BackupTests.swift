import Foundation
import SQLite
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct BackupTests {
    let fixture: Fixture
    let book: LibraryItem
    let backup: String

    init() async throws {
        fixture = try Fixture()
        backup = fixture.folder.path + "/library.backup"
        book = try await fixture.library.importer(for: .owner).add(upload: epub()).entries[0].item
        fixture.web.serve("https://cdn.example/1.mp3", .file(audio()))
        let first = try await fixture.subscribe(feed(episode(1)))[0]
        _ = try await fixture.download(first)
        try await fixture.perform(.tag(.favorite), on: first)
        try await fixture.perform(.note(id: UUID().uuidString, NoteContent(text: "lanterns")), on: book)
        try await fixture.library.bookIndexer.catchUp()
        try fixture.library.backups.write(to: backup)
    }

    func restore(_ file: String, into home: String, isForced: Bool = false) throws -> String? {
        try Restorer(of: file, into: home).run(isForced: isForced, now: fixture.now)
    }

    func trouble(in library: Library, fixing: Bool = false) async throws -> [String] {
        try await library.doctor.examine(fixing: fixing).filter {
            $0.status != .ok && !["tools", "free space"].contains($0.check)
        }
        .map { "\($0.check) \($0.status)" }
    }

    @Test func aBackupRestoresWithUploadsAndWithoutDownloads() async throws {
        let home = fixture.folder.path + "/second"
        #expect(try restore(backup, into: home) == nil)
        let library = try Library(path: home, client: fixture.web.client)
        let items = try await library.items(of: .owner).all(ItemQuery())
        #expect(try await items.map(\.tags) == fixture.items.all(ItemQuery()).map(\.tags))
        #expect(try items.compactMap(\.file).map(contents) == [epub()])
        #expect(try await trouble(in: library) == [])
        #expect(![backup, library.folder.database].contains(where: File.isReadableByOthers))
    }

    @Test func noDamageToABackupGoesUnnoticedOrChangesAnything() async throws {
        let (whole, home) = (try contents(ofFile: backup), fixture.folder.path + "/second")
        var random = SeededRandom(seed: 9)
        for round in 0..<30 {
            // The bytes round the edges are headers, some of which, such as a file's time, mean nothing.
            var bytes = whole
            let place = random.number(200...whole.count / 2)
            if round % 3 == 0 {
                bytes.removeLast(place)
            } else {
                // One changed byte may still inflate to the same file.
                for index in place..<place + 8 { bytes[index] ^= UInt8(random.number(1...255)) }
            }
            let error = #expect(throws: LibraryError.self) {
                try restore(fixture.folder.write(bytes, to: "torn"), into: home)
            }
            #expect(error?.description.contains("backup is damaged") == true)
        }
        let escaping = archive(of: [ZipEntry("Uploads/../../escaped", [1])])
        #expect(throws: LibraryError.self) { try restore(fixture.folder.write(escaping, to: "torn"), into: home) }
        #expect(File.names(in: home) == ["satchel.db"] && File.size(home + "/satchel.db") == 0)
    }

    @Test func overALibraryItNeedsForceAndQuietAndKeepsTheOldOne() throws {
        let refusal = { (home: String, isForced: Bool) in
            #expect(throws: LibraryError.self) { try restore(backup, into: home, isForced: isForced) }?.description
                ?? ""
        }
        #expect(refusal(fixture.library.folder.root, false).contains("--force"))
        #expect(refusal(fixture.library.folder.root, true).contains("stop it first"))
        let broken = try fixture.folder.write("not a database".utf8, to: "broken/satchel.db")
        #expect(refusal(File.parent(of: broken), false).contains("--force"))
        #expect(
            try contents(ofFile: restore(backup, into: File.parent(of: broken), isForced: true))
                == Array("not a database".utf8))
    }

    @Test(arguments: [0, 3, 7, 20_240_101])
    func anotherProgramsDatabaseIsRefused(version: Int) throws {
        let foreign = fixture.folder.path + "/foreign.db"
        try DatabaseFile(path: foreign).connection.execute(
            script: "CREATE TABLE file (path TEXT); CREATE TABLE item (name TEXT); PRAGMA user_version = \(version)")
        let zipped = try archive(of: [ZipEntry("satchel.db", contents(ofFile: foreign))])
        for file in [foreign, try fixture.folder.write(zipped, to: "foreign.zip")] {
            let error = #expect(throws: LibraryError.self) { try restore(file, into: fixture.folder.path + "/second") }
            #expect(error?.description.contains("another program's") == true)
        }
    }

    @Test func aRestoreGivesNobodyAnEarlierUsersPhotoAndCanBeUndone() async throws {
        // A copy of a library in use, whose latest writes are still in the log.
        let ada = try await fixture.library.users.add("ada", password: "correct horse")
        let photo = try await fixture.library.pictures(of: ada).add(image())
        let home = fixture.folder.path + "/second"
        try FileManager.default.copyItem(atPath: fixture.library.folder.root, toPath: home)
        let aside = try #require(try restore(backup, into: home, isForced: true))
        do {
            let restored = try Fixture(home: home)
            let newcomer = try await restored.guest()
            #expect(newcomer.id != ada.id)
            for user in [newcomer, User(id: ada.id, name: "another library's")] {
                await #expect(throws: LibraryError.self) {
                    try await restored.library.artwork.picture(photo, of: user, size: nil)
                }
            }
            #expect(try !restored.newBackup().contains(photo))
            restored.advance(by: 30 * 86_400)
            try await restored.tidy()
        }
        // The lock goes with the last task that had the library open.
        try #require(await eventually { try File(home).tryLock() })
        _ = try restore(aside, into: home, isForced: true)
        let undone = try Library(path: home, client: fixture.web.client)
        #expect(try await undone.artwork.picture(photo, of: undone.users.named("ada"), size: nil).data == Data(image()))
    }

    @Test func aWeekOfNightsIsKept() throws {
        for hours in stride(from: 0.0, to: 240, by: 12) {
            try fixture.library.backups.writeNightly(now: fixture.now + hours * 3600)
        }
        #expect(
            File.names(in: fixture.library.folder.backups).sorted() == (18...24).map { "nightly-2027-01-\($0).zip" })
    }

    @Test(arguments: 1..<Schema.migrations.count)
    func aMigrationIsPrecededByABackup(version: Int) async throws {
        let path = try fixture.folder.write([], to: "old/satchel.db")
        try await Database(path: path, migrations: Array(Schema.migrations.prefix(version)))
            .write { try $0.run("INSERT INTO user (name) VALUES ('ada')") }
        let library = try Library(path: File.parent(of: path), client: fixture.web.client)
        #expect(try await library.users.all().count == 2)
        let home = fixture.folder.path + "/second"
        _ = try restore("\(library.folder.backups)/format-\(version).zip", into: home)
        #expect(try DatabaseFile(path: home + "/satchel.db").version == version)
    }

    @Test func theDoctorFindsAndMendsWithoutLosingAnything() async throws {
        let library = fixture.library
        #expect(try await trouble(in: library) == [])
        try File.delete(#require(await fixture.episodes().first?.file))
        try fixture.folder.write([1], to: "home/Podcasts/mine.mp3")
        chmod(library.folder.database, 0o644)
        try await library.database.write { try $0.run("INSERT INTO title_search (title_search) VALUES ('delete-all')") }
        #expect(
            try await trouble(in: library) == [
                "index problem", "downloads problem", "stray files warning", "permissions problem",
            ])
        #expect(try await trouble(in: library, fixing: true).allSatisfy { $0.hasSuffix("fixed") })
        #expect(try await trouble(in: library) == [])
        #expect(File.exists(library.folder.path("Stray/Podcasts/mine.mp3")))
        #expect(try await fixture.items.all(ItemQuery(text: "lanterns")).map(\.id) == [book.id])

        try File.delete(#require(book.file))
        #expect(try await trouble(in: library, fixing: true) == ["books problem"])
    }

    @Test func aLargeLibraryIsCopiedAsItIsBeforeAnUpgradeAndCanBeRestored() async throws {
        try await fixture.subscribe(feed(episode(1)))
        try fixture.library.backups.writeBeforeMigrating(from: 7, compressionLimit: 0)
        let copy = fixture.library.folder.backups + "/format-7.db"
        #expect(!File.isReadableByOthers(copy))
        let home = fixture.folder.path + "/restored"
        _ = try restore(copy, into: home)
        #expect(try await Fixture(home: home).episodes().titles == ["Episode 1"])
    }
}
