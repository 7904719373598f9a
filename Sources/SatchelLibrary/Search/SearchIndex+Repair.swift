import SQLite

extension SearchIndex {
    private static let tables: [SQL] = ["title_search", "text_search", "passage_search", "book_search"]
    private static let sampleSize = 5000

    /// Whether the indexes' own structure holds, and items spread over the library are found by their titles.
    func isSound() async throws -> Bool {
        do {
            // FTS5 takes its check as a write, although it writes nothing.
            for table in Self.tables {
                try await database.writeInBulk {
                    try $0.run("INSERT INTO \(table) (\(table)) VALUES ('integrity-check')")
                }
            }
            return try await database.read(findsItsSample)
        } catch let error as DatabaseError where error.isDamage { return false }
    }

    /// The text of books follows when they are next indexed.
    func rebuild() async throws {
        try await database.write { db in
            for table in Self.tables { try db.run("INSERT INTO \(table) (\(table)) VALUES ('delete-all')") }
            try db.run("INSERT OR IGNORE INTO search_backlog SELECT id FROM item")
            try db.run("UPDATE book SET needs_text = hash IS NOT NULL")
            try db.run("DELETE FROM passage WHERE field IS NULL")
            let written = try db.all(
                """
                SELECT p.id, (SELECT action FROM change c WHERE (c.user_id, c.item_id, c.field) = (p.user_id, p.item_id, p.field)
                    ORDER BY at DESC, c.id DESC LIMIT 1) FROM passage p
                """
            ) { (try $0.next(Int64.self), try $0.optional(String.self).map(PackedColumn.decode) as Action?) }
            for (id, action) in written {
                let text =
                    if case .edit(let edits) = action { edits.words } else if case .note(_, let note) = action {
                        note?.words ?? ""
                    } else { "" }
                try db.run(
                    "INSERT INTO passage_search (rowid, words) VALUES (\(id), \(SearchWords.indexed(Array(text.utf8))))"
                )
            }
        }
        try await catchUp()
    }

    @Sendable private func findsItsSample(_ db: Connection) throws -> Bool {
        let step = (try db.value("SELECT max(id) FROM item") ?? 0) / Self.sampleSize + 1
        return try db.all(
            """
            SELECT id + iif(parent_id IS NULL, \(Self.topLevelOffset), 0), title FROM item
            WHERE id % \(step) = 0 AND id NOT IN (SELECT item_id FROM search_backlog)
            """
        ) { (try $0.next(Int64.self), try $0.next(String.self)) }.allSatisfy { rowID, title in
            guard let word = SearchWords.query(title).max(by: { $0.count < $1.count }) else { return true }
            return try Self.tables.prefix(2).allSatisfy {
                try db.exists("SELECT 1 FROM \($0) WHERE \($0) MATCH \("\"\(word)\"") AND rowid = \(rowID)")
            }
        }
    }
}
