import Foundation
import SQLite
import SatchelFiles
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

extension Fixture {
    func export(of user: User = .owner) async throws -> String {
        var data = Data()
        try await library.exporter(for: user).json { data += $0 }
        return String(decoding: data, as: UTF8.self)
    }

    /// What a server does within a minute or so.
    func tidy() async throws {
        try await library.housekeeping.sweep(grace: Housekeeping.undoPeriod)
        try await library.housekeeping.rebuildIndexes()
        try await library.bookIndexer.catchUp()
    }

    /// The names and contents of the files in a backup that is made now, and the words in its indexes, in lower case.
    func newBackup() throws -> String {
        let path = "\(folder.path)/\(UUID()).zip"
        try library.backups.write(to: path)
        var files: [String: [UInt8]] = [:]
        try Archive.read(path) { name, _ in { files[name, default: []] += $0 } }
        let database = try folder.write(files[Backups.databaseName] ?? [], to: UUID().uuidString)
        let contents = files.map { $0 + String(decoding: $1, as: UTF8.self) }
        return (contents + (try indexedWords(inDatabaseAt: database))).joined(separator: " ").lowercased()
    }

    /// The same of the library's own database, and the names of its pictures and uploads.
    func stored() throws -> String {
        let copy = "\(folder.path)/\(UUID())"
        try DatabaseFile(path: library.folder.database).copy(to: copy)
        let parts =
            [String(decoding: try contents(ofFile: copy), as: UTF8.self)] + (try indexedWords(inDatabaseAt: copy))
            + Backups.ownFolders.flatMap(library.folder.files)
        return parts.joined(separator: " ").lowercased()
    }

    /// FTS5 shortens a word that begins like the one before it, so its bytes alone would not show it.
    private func indexedWords(inDatabaseAt path: String) throws -> [String] {
        let db = try DatabaseFile(path: path).connection
        return try TextIndex.allCases.flatMap(\.tables).flatMap { table -> [String] in
            try db.run("CREATE VIRTUAL TABLE temp.words USING fts5vocab (main, \(table), row)")
            defer { _ = try? db.run("DROP TABLE temp.words") }
            return try db.values("SELECT term FROM temp.words")
        }
    }
}

/// Deleted means gone: from exports and new backups at once, and from the library once Undo has passed.
struct ErasureTests {
    let fixture: Fixture
    let book: LibraryItem
    let picture: String
    let noteID = UUID().uuidString.lowercased()

    init() async throws {
        fixture = try Fixture()
        book = try await fixture.library.importer(for: .owner).add(upload: epub()).entries[0].item
        picture = try await fixture.library.pictures(of: .owner).add(image())
        try await fixture.library.bookIndexer.catchUp()
    }

    func found(_ words: [String], in text: String) -> [String] {
        words.filter { Data(text.utf8).range(of: Data($0.utf8)) != nil }
    }

    func passUndo() async throws {
        fixture.advance(by: Housekeeping.undoPeriod.timeInterval + 1)
        try await fixture.tidy()
    }

    func expectErased(_ words: [String], by deletion: () async throws -> Void) async throws {
        try await fixture.library.searchIndex.catchUp()
        #expect(try found(words, in: fixture.newBackup()) == words)
        try await deletion()
        #expect(try await found(words, in: fixture.export().lowercased()) == [])
        #expect(try found(words, in: fixture.newBackup()) == [])
        try await passUndo()
        #expect(try found(words, in: fixture.stored()) == [])
        #expect(try await fixture.items.all(ItemQuery(text: "hawk")).titles == ["Moths"])
        #expect(try await fixture.library.doctor.examine(fixing: false).allSatisfy { $0.status != .problem })
    }

    func checkInWithPhoto() async throws -> (change: String, place: LibraryItem) {
        let change = """
            {"id": "\(UUID())", "at": "2027-01-01T00:00:00Z", "type": "checkin", "title": "Zebrafinch",
             "note": "quillwort", "picture": "\(picture)", "latitude": 1, "longitude": 2}
            """
        #expect(try await fixture.send([change]) == [.applied])
        return (change, try #require(await fixture.places().first))
    }

    @Test func aNoteGoesWithEveryVersionAndItsPhoto() async throws {
        try await fixture.perform(.note(id: UUID().uuidString, NoteContent(text: "lanterns")), on: book)
        try await fixture.perform(.note(id: noteID, NoteContent(text: "quillwort", picture: picture)), on: book)
        try await fixture.perform(.note(id: noteID, NoteContent(text: "yarrowfield", picture: picture)), on: book)
        try await expectErased(["quillwort", "yarrowfield", picture]) {
            try await fixture.perform(.note(id: noteID, nil), on: book)
        }
        #expect(try await fixture.items.all(ItemQuery(text: "lanterns")).titles == ["Moths"])
    }

    @Test func aVersionThatArrivesAfterTheErasureIsErasedToo() async throws {
        try await fixture.perform(.note(id: noteID, nil), on: book)
        try await passUndo()
        let late = Change(
            at: fixture.now - 9000, item: book.id, action: .note(id: noteID, NoteContent(text: "quillwort")))
        #expect(try await fixture.library.changes(of: .owner).apply([late]) == [.stale])
        try await passUndo()
        #expect(try found(["quillwort"], in: fixture.stored()) == [])
    }

    @Test func aCheckinGoesForEveryoneAndDoesNotComeBack() async throws {
        let guest = try await fixture.guest()
        let (change, place) = try await checkInWithPhoto()
        try await fixture.perform(.tag(Tag(key: "yarrowfield")), on: place, as: guest)
        let export = try await fixture.folder.write(fixture.export().utf8, to: "export.json")
        try await expectErased(["zebrafinch", "quillwort", "yarrowfield", picture]) {
            try await fixture.perform(.remove, on: place)
        }
        #expect(try await fixture.send([change]) == [.duplicate])
        try await fixture.add(export)
        #expect(try await fixture.places().isEmpty)
    }

    @Test func whatACorrectionClearsGoesAndTheRestStays() async throws {
        let (change, place) = try await checkInWithPhoto()
        let correction = """
            {"id": "\(UUID())", "at": "2027-01-02", "type": "correct", "item": "\(place.id)", "note": null, "picture": null}
            """
        try await expectErased(["quillwort", picture]) { _ = try await fixture.send([correction]) }
        #expect(try await fixture.send([change, correction]) == [.duplicate, .duplicate])
        #expect(try await fixture.places(matching: "zebrafinch").map(\.place?.latitude) == [1])
    }

    @Test func undoBringsBackACheckinAndANoteWithTheirPhoto() async throws {
        let place = try await checkInWithPhoto().place
        let note = Action.note(id: noteID, NoteContent(text: "lanterns", picture: picture))
        try await fixture.perform(note, .note(id: noteID, nil), on: book)
        try await fixture.perform(.remove, on: place)
        fixture.advance(by: Housekeeping.undoPeriod.timeInterval - 1)
        try await fixture.tidy()
        try await fixture.perform(.restore, on: place)
        try await fixture.perform(note, on: book)
        try await passUndo()
        #expect(try await fixture.places().titles == ["Zebrafinch"])
        #expect(try await fixture.library.artwork.picture(picture, of: .owner, size: nil).data == Data(image()))
    }

    @Test func aRemovalWithNoUndoEndsNobodyElsesUndo() async throws {
        let guest = try await fixture.guest()
        let diary = try await fixture.library.importer(for: guest).add(upload: epub(title: "Diary")).entries[0].item
        try await fixture.perform(.remove, on: diary, as: guest)
        try await fixture.perform(.remove, on: book)
        try await fixture.library.housekeeping.sweep(grace: Housekeeping.undoPeriod, final: (.owner, [book.id]))
        #expect([book, diary].compactMap(\.file).map(File.exists) == [false, true])
    }

    @Test func aPictureStaysWhileAnythingShowsIt() async throws {
        let place = try await checkInWithPhoto().place
        let cover = { (id: String?) in Action.edit(BookEdits(title: nil, creators: nil, language: nil, cover: id)) }
        try await fixture.perform(cover(picture), on: book)
        try await fixture.perform(.remove, on: place)
        try await passUndo()
        try await expectErased(["pictures/1/" + picture]) { try await fixture.perform(cover(nil), on: book) }
    }

    @Test func aPictureWaitsAWeekToBeAttached() async throws {
        try await passUndo()
        #expect(try found([picture], in: fixture.stored()) == [picture])
        fixture.advance(by: 7 * 86_400)
        try await fixture.tidy()
        #expect(try found([picture], in: fixture.stored()) == [])
    }

    @Test func aUserGoesWithAllThatOnlyTheyHad() async throws {
        let guest = try await fixture.guest()
        let diary = epub(title: "Zebrafinch", chapters: ["<p>yarrowfield</p>"])
        let upload = try await fixture.library.importer(for: guest).add(upload: diary).entries[0].item
        try await fixture.perform(.note(id: noteID, NoteContent(text: "quillwort")), on: upload, as: guest)
        try await fixture.checkIn("Bittercress", at: "1,2", as: guest)
        fixture.web.serve("https://members.example/a.xml", feed(episode(1, title: "Sneezewort"), title: "Gallowglass"))
        try await fixture.add("https://ada:hunter2@members.example/a.xml", as: guest)
        try await fixture.subscribe(feed(episode(1)), at: "https://secret.example/a.xml", as: guest)
        try await fixture.subscribe(feed(episode(1)), as: guest)
        try await fixture.add(feedURL)
        fixture.web.serve("https://secret.example/b.xml", .redirect(301, to: feedURL))
        try await fixture.add("https://secret.example/b.xml", as: guest)
        try await fixture.library.bookIndexer.catchUp()
        try await expectErased([
            "zebrafinch", "yarrowfield", "quillwort", "bittercress", "sneezewort", "gallowglass", "hunter2",
            "members.example", "secret.example",
        ]) { try await fixture.library.users.remove(guest) }
        #expect(try await fixture.episodes().titles == ["Episode 1"])
    }

    @Test func aRemovedFeedLosesEveryPasswordAndGetsItsLinksBackWhenAddedAgain() async throws {
        let media = "https://ada:hunter2@cdn.example/1.mp3"
        let entry = episode(1, guid: media, url: media, notes: "At \(media)", more: "<link>\(media)</link>")
            .replacing(/<pubDate>.*<\/pubDate>/, with: "")
        fixture.web.serve(feedURL, feed("<link>\(media)</link>", entry))
        let source = "https://ada:hunter2@feeds.example/show.xml"
        let show = try await fixture.add(source).entries[0].item
        try await fixture.perform(.position(seconds: 7), on: fixture.episodes()[0])
        try await expectErased(["hunter2"]) { try await fixture.perform(.remove, on: show) }
        try await fixture.add(source)
        #expect(try await fixture.episodes().map(\.positionSeconds) == [7])
        #expect(try await fixture.count("item WHERE media_url = \(media)") == 1)
    }

    @Test func aRemovedUploadTakesItsTextAlong() async throws {
        let diary = epub(title: "Diary", chapters: ["<p>yarrowfield</p>"])
        let upload = try await fixture.library.importer(for: .owner).add(upload: diary).entries[0].item
        try await fixture.library.bookIndexer.catchUp()
        try await fixture.perform(.remove, on: upload)
        try await passUndo()
        #expect(try found(["yarrowfield"], in: fixture.stored()) == [])
    }

    @Test func whatFormat7KeptIsErasedAfterTheUpgrade() async throws {
        let path = try fixture.folder.write([], to: "old/satchel.db")
        let script = """
            INSERT INTO item (id, public_id, kind, title, details, digest)
            VALUES (1, 'a', 'book', 'Kept', '{}', 0), (2, 'b', 'book', 'Zebrafinch', '{}', 0);
            INSERT INTO book (item_id, owner_id, title_key) VALUES (1, 1, 'kept'), (2, 2, 'zebrafinch');
            INSERT INTO user_item (item_id, user_id, kind, sort_key) VALUES (1, 1, 'book', 0);
            INSERT INTO search_backlog VALUES (1), (2);
            INSERT INTO change (user_id, id, at, arrived_at, item_id, field, action, applied) VALUES
                (1, '1', 1, 1, 1, 'note:\(noteID)', '{"type":"note","note":"\(noteID)","text":"quillwort"}', 1),
                (1, '2', 2, 2, 1, 'note:\(noteID)', '{"type":"unnote","note":"\(noteID)"}', 1);
            INSERT INTO episode_action VALUES (1, 'a', 'b', 'new', NULL, 0, 0, 0, 0, '{"podcast":"https://a:hunter2@b/"}');
            """
        try await Database(path: path, migrations: Array(Schema.migrations.prefix(7)))
            .write { try $0.execute(script: script) }
        let upgraded = try Fixture(home: File.parent(of: path))
        try await upgraded.tidy()
        #expect(try found(["kept", "zebrafinch", "quillwort", "hunter2"], in: upgraded.stored()) == ["kept"])
    }
}
