import Foundation
import SQLite
import SatchelBase
import SatchelFiles

/// Indexes the text of books, after they have been added or fetched. What is left to do is stored.
package struct BookIndexer: Sendable {
    private struct Job: Sendable {
        let key: ItemKey
        let hash: String?
        let heading: String
        let path: String?
    }

    private static let batchSize = 12

    let library: Library

    /// How many books are waiting.
    package func backlog() async throws -> Int {
        try await library.database.read { try $0.value("SELECT count(*) FROM book WHERE \(Self.isWaiting)") ?? 0 }
    }

    /// A book whose text cannot be read is still found by its title.
    package func catchUp(progress: BatchProgress? = nil) async throws {
        let total = try await backlog()
        var done = 0
        while let jobs = try await nextJobs().nonEmpty {
            let texts = try await jobs.concurrentMap(atOnce: 2) { job in
                let texts = try? await blocking {
                    try job.path.flatMap(openBook)?.texts().map { SearchWords.indexed(Array($0.utf8)) }
                }
                return texts ?? []
            }
            try await library.database.writeInBulk { db in
                for (job, sections) in zip(jobs, texts) { try store(sections, of: job, in: db) }
            }
            done += jobs.count
            progress?(done, max(total, done))
        }
    }

    private static let isWaiting: SQL = """
        needs_text AND EXISTS (SELECT 1 FROM file f WHERE f.item_id = book.item_id AND problem IS NULL)
        """

    private func nextJobs() async throws -> [Job] {
        try await library.database.read { db in
            try db.all(
                """
                SELECT item_id, hash, title || ' ' || coalesce(creators, '') FROM book JOIN item ON id = item_id
                WHERE \(Self.isWaiting) LIMIT \(Self.batchSize)
                """
            ) { row in
                let key: ItemKey = try row.next()
                return Job(
                    key: key, hash: row.optional(), heading: try row.next(),
                    path: try FileStore(db: db).mainFile(of: key, in: library.folder)?.path)
            }
        }
    }

    private func store(_ sections: [String], of job: Job, in db: Connection) throws {
        // Another process may have indexed it, or its file may have changed.
        guard
            try db.run(
                "UPDATE book SET needs_text = 0 WHERE item_id = \(job.key) AND needs_text AND hash IS \(job.hash)") > 0
        else { return }
        try db.run("DELETE FROM passage WHERE item_id = \(job.key) AND field IS NULL")
        for (section, words) in sections.enumerated() where !words.isEmpty {
            try db.run("INSERT INTO passage (item_id, section) VALUES (\(job.key), \(section))")
            try db.run("INSERT INTO passage_search (rowid, words) VALUES (\(db.lastInsertedRowID), \(words))")
        }
        let whole = ([SearchWords.indexed(Array(job.heading.utf8))] + sections).joined(separator: " ")
        try db.run("INSERT INTO passage (item_id) VALUES (\(job.key))")
        try db.run("INSERT INTO book_search (rowid, words) VALUES (\(db.lastInsertedRowID), \(whole))")
    }
}

extension Connection {
    /// Makes a user's own words about an item searchable, in place of those that the same field had.
    func index(_ text: String?, of key: ItemKey, field: String, for user: User) throws {
        try run("DELETE FROM passage WHERE item_id = \(key) AND field = \(field) AND user_id = \(user.id)")
        guard let text else { return }
        try run("INSERT INTO passage (item_id, user_id, field) VALUES (\(key), \(user.id), \(field))")
        try run(
            "INSERT INTO passage_search (rowid, words) VALUES (\(lastInsertedRowID), \(SearchWords.indexed(Array(text.utf8))))"
        )
    }
}
