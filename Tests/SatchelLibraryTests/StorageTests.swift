import SQLite
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct StorageTests {
    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    @Test func anItemHasPartsAndVariantsAndAPartIsReplacedByItself() async throws {
        try await fixture.subscribe(feed(episode(1)))
        let now = fixture.library.now()
        let paths = try await fixture.library.database.write { db in
            let store = FileStore(db: db)
            for (path, variant, part) in [("b", "", 1), ("a", "", 0), ("short", "trimmed", 0), ("b2", "", 1)] {
                try store.add(
                    ItemFile(path: path, size: 1, origin: .download, variant: variant, part: part), to: 2, at: now)
            }
            return try [store.files(of: 2), store.files(of: 2, variant: "trimmed")].map { $0.map(\.path) }
        }
        #expect(paths == [["a", "b2"], ["short"]])
    }

    @Test func anotherListLeavesUpNextAlone() async throws {
        let item = try await fixture.subscribe(feed(episode(1)))[0]
        try await fixture.library.database.write { db in
            try ListStore(db: db, userID: User.owner.id).setRank(1, of: 2, in: ListID(rawValue: "walks"))
        }
        #expect(try await fixture.items.all(ItemQuery(shelf: .queue)).isEmpty)
        try await fixture.perform(.queue(rank: 5), on: item)
        try await fixture.perform(.unqueue, on: item)
        #expect(try await fixture.count("list_entry") == 1)
    }

    @Test func whatWasWaitingInFormatSevenIsStillWaitingAfterTheUpgrade() async throws {
        let path = fixture.folder.path + "/old/satchel.db"
        try File.createFolder(File.parent(of: path))
        let script = """
            INSERT INTO item (id, public_id, kind, parent_id, title, url, digest) VALUES
                (1, 'a', 'show', NULL, 'Show', 'https://a.example/', 0), (2, 'b', 'episode', 1, 'Paused', NULL, 0),
                (3, 'c', 'episode', 1, 'Failed', NULL, 0), (4, 'd', 'book', NULL, 'Unread', NULL, 0);
            INSERT INTO user_item (item_id, user_id, kind, sort_key, queue_rank) SELECT id, 1, kind, 0, nullif(id = 3, 0) FROM item;
            INSERT INTO feed (item_id, owner_id, next_check_at) VALUES (1, 0, 77);
            INSERT INTO download VALUES (2, 1, 'paused', 1, 0, 0, NULL), (3, 1, 'failed', 2, 0, 5, 'HTTP 404');
            INSERT INTO book (item_id, owner_id, title_key, hash, needs_text) VALUES (4, 1, 'unread', 'h', 1);
            INSERT INTO book_file (path, item_id, size) VALUES ('Uploads/d.epub', 4, 1);
            """
        try await Database(path: path, migrations: Array(Schema.migrations.prefix(7)))
            .write { try $0.execute(script: script) }

        let library = try Fixture(home: File.parent(of: path)).library
        let downloads = try await library.downloads(of: .owner).unfinished().map(\.download)
        #expect(downloads.map { $0?.state } == [.paused, .failed])
        #expect(downloads.map { $0?.error?.description } == [nil, "HTTP 404"])
        #expect(try await library.items(of: .owner).all(ItemQuery(shelf: .queue)).titles == ["Failed"])
        #expect(try await library.bookIndexer.backlog() == 1)
        #expect(try await library.database.read { try $0.value("SELECT due_at FROM job WHERE kind = 'refresh'") } == 77)
    }

    @Test func resumingADownloadAnswersWithItsNewState() async throws {
        let item = try await fixture.subscribe(feed(episode(1)))[0]
        let downloads = fixture.library.downloads(of: .owner)
        #expect(try await downloads.enqueue(item.id).map(\.download?.state) == [.queued])
        try await downloads.pause(item.id)
        #expect(try await downloads.enqueue(item.id).map(\.download?.state) == [.queued])
    }
}
