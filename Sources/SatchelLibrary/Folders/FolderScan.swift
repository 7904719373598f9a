import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// Brings the library in step with folders. It reads only the files that are new or have changed, and writes none.
///
/// A file is known by its content first. Only when every file has been matched that way is it clear which books have
/// lost theirs, and so which unknown files may be new editions.
struct FolderScan: Sendable {
    struct Outcome: Sendable {
        var newKeys: Set<ItemKey> = []
        var failures: [Failure] = []
        /// The books that have lost a file in this scan.
        fileprivate var booksWithoutFile: Set<ItemKey> = []
        fileprivate var undecided: [Undecided] = []
    }

    fileprivate struct Undecided: Sendable {
        let entry: FolderWalk.Entry
        let folder: BookFolder
        let book: ScannedBook
        /// The book that was at its path.
        let previous: ItemKey?
    }

    private typealias Reading = (entry: FolderWalk.Entry, book: Result<ScannedBook?, any Error>)

    private static let batchSize = 100

    let library: Library
    let folders: [BookFolder]

    func run(progress: BatchProgress?) async throws -> Outcome {
        var outcome = Outcome()
        for folder in folders { try await scan(folder, into: &outcome, progress: progress) }
        guard !folders.isEmpty else { return outcome }
        return try await updating(outcome) { outcome, db in
            for file in outcome.undecided { try decide(file, &outcome, in: db) }
            for folder in folders where folder.shared { try share(folder, in: db) }
        }
    }

    private func scan(_ folder: BookFolder, into outcome: inout Outcome, progress: BatchProgress?) async throws {
        let (files, unlisted) = try await blocking {
            let walk = FolderWalk(folder.path, avoiding: library.folder)
            return (walk.files, walk.failures)
        }
        let known = try await library.database.read { db in
            let rows = try db.all("SELECT path, stamp FROM book_file WHERE folder_id = \(folder.id)") {
                (try $0.next(String.self), $0.optional(String.self))
            }
            return Dictionary(rows) { first, _ in first }
        }
        let gone = Set(known.keys).subtracting(files.map(\.path)).filter { path in
            !unlisted.contains { path.hasPrefix($0.path + "/") }
        }
        let advice = Message("if it has gone for good, remove the folder {id}", ["id": String(folder.id)])
        outcome.failures += unlisted.map { Failure($0, outcome: $0.path == folder.path ? advice : nil) }
        // Their books stay, with their tags and places, in case the files turn up again.
        outcome = try await updating(outcome) { outcome, db in
            for path in gone {
                guard let key = try unlink(path, &outcome, in: db), library.folder.holds(path) else { continue }
                try withdraw(key, in: db)
            }
        }
        let changed = files.filter { known[$0.path] != .some($0.stamp) }
        for start in stride(from: 0, to: changed.count, by: Self.batchSize) {
            let readings = try await read(Array(changed[start...].prefix(Self.batchSize)))
            outcome = try await updating(outcome) { outcome, db in
                for reading in readings { try store(reading, of: folder, &outcome, in: db) }
            }
            progress?(start + readings.count, changed.count)
        }
    }

    private func updating(_ outcome: Outcome, _ body: @escaping @Sendable (inout Outcome, Connection) throws -> Void)
        async throws -> Outcome
    {
        try await library.database.writeInBulk { db in
            var outcome = outcome
            try body(&outcome, db)
            return outcome
        }
    }

    private func read(_ entries: [FolderWalk.Entry]) async throws -> [Reading] {
        let workers = ProcessInfo.processInfo.activeProcessorCount
        return try await entries.concurrentMap(atOnce: workers) { entry in
            guard entry.hasValidName else {
                return (
                    entry,
                    .failure(
                        LibraryError.invalid(Message("its name is not in UTF-8; rename it"), code: .unreadableFile))
                )
            }
            do {
                return (entry, .success(try await blocking { try ScannedBook(path: entry.path, name: entry.name) }))
            } catch {
                return (entry, .failure(error))
            }
        }
    }

    @discardableResult
    private func unlink(_ path: String, _ outcome: inout Outcome, in db: Connection) throws -> ItemKey? {
        let key: ItemKey? = try db.value("DELETE FROM book_file WHERE path = \(path) RETURNING item_id")
        if let key { outcome.booksWithoutFile.insert(key) }
        return key
    }

    /// Takes back a book that came from the library's own files, except from the owner if they added it too.
    private func withdraw(_ key: ItemKey, in db: Connection) throws {
        let holders = try db.all(
            """
            SELECT id, name FROM user JOIN user_item ON user_id = id WHERE item_id = \(key) AND removed = 0
            AND NOT EXISTS (SELECT 1 FROM book_file WHERE item_id = \(key) AND (folder_id OR user_id = \(User.owner.id)))
            """
        ) { try User(&$0) }
        for user in holders { try ChangeWriter(db: db, user: user, now: library.now()).perform(.remove, on: key) }
    }

    private func link(
        _ entry: FolderWalk.Entry, of folder: BookFolder, to key: ItemKey?, error: (any Error)? = nil, in db: Connection
    ) throws {
        // Mending a file's permissions does not change its stamp, so such a file is tried again.
        let stamp: String? = if case .unreadable? = error as? BookError { nil } else { entry.stamp }
        try db.run(
            "REPLACE INTO book_file VALUES (\(entry.path), \(folder.id), \(key), \(entry.size), \(stamp), \(error.map { ErrorRecord($0) }))"
        )
    }

    private func store(_ reading: Reading, of folder: BookFolder, _ outcome: inout Outcome, in db: Connection) throws {
        let (entry, store) = (reading.entry, BookStore(db: db, user: .owner, now: library.now()))
        let previous = try unlink(entry.path, &outcome, in: db)
        switch reading.book {
        case .success(let book?):
            let file = Undecided(entry: entry, folder: folder, book: book, previous: previous)
            let mayBeEdition = try previous != nil || store.find(where: "b.title_key = \(book.titleKey)") != nil
            if mayBeEdition, try store.find(where: "hash = \(book.hash)") == nil {
                outcome.undecided.append(file)
            } else {
                try decide(file, &outcome, in: db)
            }
        case .success(nil):
            try link(entry, of: folder, to: nil, in: db)
        case .failure(let error):
            // It keeps its book, since it may be half-way through being replaced.
            try link(entry, of: folder, to: previous, error: error, in: db)
            outcome.failures.append(Failure(title: entry.path, error, outcome: Message("skipped")))
        }
    }

    private func decide(_ file: Undecided, _ outcome: inout Outcome, in db: Connection) throws {
        let (book, store) = (file.book, BookStore(db: db, user: .owner, now: library.now()))
        var known = try store.find(where: "hash = \(book.hash)")
        if known == nil, let earlier = try earlierEdition(of: file, booksWithoutFile: outcome.booksWithoutFile, in: db)
        {
            try store.update(earlier, to: book.record)
            known = earlier
        }
        let key = try known ?? store.create(book.record)
        if known == nil { outcome.newKeys.insert(key) }
        try store.setContent(of: key, hash: book.hash, format: book.format)
        try link(file.entry, of: file.folder, to: key, in: db)
    }

    /// A book that has no file left, and that is plainly the same work.
    private func earlierEdition(of file: Undecided, booksWithoutFile: Set<ItemKey>, in db: Connection) throws
        -> ItemKey?
    {
        let title = file.book.titleKey
        let candidates = try db.all(
            """
            SELECT item_id, title_key, creators IS \(file.book.record.creators) FROM book b JOIN item ON id = item_id
            WHERE (title_key = \(title) OR item_id = \(file.previous)) AND +owner_id = \(User.owner.id) AND listing IS NULL
            AND NOT EXISTS (SELECT 1 FROM book_file f WHERE f.item_id = b.item_id) ORDER BY item_id IS \(file.previous) DESC, 3 DESC
            """
        ) { (key: try $0.next(ItemKey.self), title: try $0.next(String.self), hasSameAuthors: try $0.next(Bool.self)) }
        return candidates.first { old in
            guard old.title != title else { return old.hasSameAuthors || booksWithoutFile.contains(old.key) }
            // At the same path, a subtitle may have been added or dropped.
            return old.hasSameAuthors && (old.title.hasPrefix(title) || title.hasPrefix(old.title))
        }?.key
    }

    private func share(_ folder: BookFolder, in db: Connection) throws {
        let missing = try db.all(
            """
            SELECT DISTINCT user.id, user.name, f.item_id FROM user CROSS JOIN book_file f
            WHERE f.folder_id = \(folder.id) AND f.item_id IS NOT NULL
            AND NOT EXISTS (SELECT 1 FROM user_item u WHERE u.item_id = f.item_id AND u.user_id = user.id)
            """
        ) { (try User(&$0), try $0.next(ItemKey.self)) }
        for (user, key) in missing {
            let stored = try db.first("SELECT title, details FROM item WHERE id = \(key)") {
                (title: try $0.next(String.self), details: try PackedColumn.decode($0.next()) as BookDetails)
            }
            try BookStore(db: db, user: user, now: library.now())
                .show(key, stored?.title ?? "", tagged: stored?.details.subjectTags ?? [])
        }
    }
}
