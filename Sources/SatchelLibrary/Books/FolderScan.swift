import Foundation
import SQLite
import SatchelFiles
import SatchelKit

/// Brings the library in step with one folder. It reads only the files that are new or have changed, and writes none.
struct FolderScan: Sendable {
    private typealias Reading = (entry: FolderWalk.Entry, book: Result<ScannedBook?, any Error>)

    private static let batchSize = 100

    let library: Library
    let folder: BookFolder

    /// Returns the new books, and what went wrong this time.
    func run(progress: BatchProgress?) async throws -> (newKeys: Set<ItemKey>, failures: [Failure]) {
        let (files, unlisted) = try await blocking {
            let walk = FolderWalk(folder.path, excluding: library.folder.root)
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
        // New paths go first, so that a book that has moved is found before its old path is taken for its new edition.
        let changed =
            files.filter { known[$0.path] == nil }
            + files.filter { file in known[file.path].map { $0 != file.stamp } ?? false }
        var (newKeys, failures) = (Set<ItemKey>(), unlisted.map { Failure($0) })
        for start in stride(from: 0, to: changed.count, by: Self.batchSize) {
            let readings = try await read(Array(changed[start...].prefix(Self.batchSize)))
            newKeys.formUnion(
                try await library.database.write(.relaxed) { db in
                    try forget(start == 0 ? gone : [], in: db)
                    return try readings.compactMap { try store($0, in: db) }
                })
            for case (let entry, .failure(let error)) in readings {
                failures.append(Failure(title: entry.path, error, outcome: "skipped"))
            }
            progress?(start + readings.count, changed.count)
        }
        try await library.database.write(.relaxed) { db in
            try forget(changed.isEmpty ? gone : [], in: db)
            if folder.shared { try share(in: db) }
        }
        return (newKeys, failures)
    }

    private func read(_ entries: [FolderWalk.Entry]) async throws -> [Reading] {
        let workers = ProcessInfo.processInfo.activeProcessorCount
        return try await entries.politeMap(atOnce: workers, perHost: workers, host: { _ in "" }) { entry in
            do {
                return (entry, .success(try await blocking { try ScannedBook(path: entry.path, name: entry.name) }))
            } catch {
                return (entry, .failure(error))
            }
        }
    }

    /// The books stay, with their tags and positions, in case their files turn up again.
    private func forget(_ paths: Set<String>, in db: Connection) throws {
        for path in paths { try db.run("DELETE FROM book_file WHERE path = \(path)") }
    }

    /// Returns the book's key if it is new.
    private func store(_ reading: Reading, in db: Connection) throws -> ItemKey? {
        let (entry, store) = (reading.entry, BookStore(db: db, user: .owner, now: library.now()))
        let previous: ItemKey? = try db.value("SELECT item_id FROM book_file WHERE path = \(entry.path)")
        var (key, isNew, stamp, problem) = (ItemKey?.none, false, Optional(entry.stamp), String?.none)
        switch reading.book {
        case .success(let book?):
            key = try store.find(where: "hash = \(book.hash)")
            if key == nil, let previous,
                try !db.exists("SELECT 1 FROM book_file WHERE item_id = \(previous) AND path != \(entry.path)")
            {
                try store.update(previous, to: book.record)
                key = previous
            }
            isNew = key == nil
            let stored = try key ?? store.create(book.record)
            try store.setContent(of: stored, hash: book.hash, format: book.format)
            key = stored
        case .success(nil): break
        case .failure(let error):
            // It keeps its book, since it may be half-way through being replaced.
            (key, problem) = (previous, "\(error)")
            // Mending a file's permissions does not change its stamp.
            if case .unreadable? = error as? BookError { stamp = nil }
        }
        try db.run(
            "REPLACE INTO book_file VALUES (\(entry.path), \(folder.id), \(key), \(entry.size), \(stamp), \(problem))")
        return isNew ? key : nil
    }

    private func share(in db: Connection) throws {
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
