import SQLite

/// Writes the index of long texts, inside a transaction. It keeps where each passage is, and none of its text.
struct PassageStore {
    /// Where a passage's words come from. The names are stored.
    enum Source: String, Sendable, SQLConvertible {
        /// The item's own file.
        case file
        /// A user's note or edits, which only they find.
        case user
    }

    /// Where in its item a passage begins.
    enum Locator: Equatable, Sendable {
        /// A number of bytes into the text of a chapter or a page.
        case offset(section: Int, bytes: Int)
        case time(seconds: Double)

        /// Reads the columns `section`, `start` and `seconds`.
        init?(_ row: inout Row) {
            let section: Int? = row.optional()
            let start: Int? = row.optional()
            let seconds: Double? = row.optional()
            guard let section else {
                guard let seconds else { return nil }
                self = .time(seconds: seconds)
                return
            }
            self = .offset(section: section, bytes: start ?? 0)
        }
    }

    let db: Connection

    /// - Parameter words: As `SearchWords.indexed` gives them.
    func add(_ words: String, at locator: Locator, of key: ItemKey, from source: Source) throws {
        let columns: SQL =
            switch locator {
            case .offset(let section, let bytes): "\(section), \(bytes), NULL"
            case .time(let seconds): "NULL, NULL, \(seconds)"
            }
        try db.run(
            "INSERT INTO passage (item_id, source, section, start, seconds) VALUES (\(key), \(source), \(columns))")
        try db.run("INSERT INTO passage_search (rowid, words) VALUES (\(db.lastInsertedRowID), \(words))")
    }

    /// The words of many passages together, so that an item is found by words that stand far apart in it.
    func addVolume(_ words: String, of key: ItemKey, from source: Source) throws {
        try db.run("INSERT INTO passage (item_id, source) VALUES (\(key), \(source))")
        try db.run("INSERT INTO book_search (rowid, words) VALUES (\(db.lastInsertedRowID), \(words))")
    }

    func hasAny(of key: ItemKey, from source: Source) throws -> Bool {
        try db.exists("SELECT 1 FROM passage WHERE item_id = \(key) AND source = \(source)")
    }

    func removeAll(of key: ItemKey, from source: Source) throws {
        try db.run("DELETE FROM passage WHERE item_id = \(key) AND source = \(source)")
    }

    /// Makes a user's own words about an item searchable, in place of those that the same field had.
    func replace(_ field: String, with text: String?, of key: ItemKey, for user: User) throws {
        try db.run("DELETE FROM passage WHERE item_id = \(key) AND field = \(field) AND user_id = \(user.id)")
        guard let text else { return }
        try db.run(
            "INSERT INTO passage (item_id, source, user_id, field) VALUES (\(key), \(Source.user), \(user.id), \(field))"
        )
        let words = SearchWords.indexed(Array(text.utf8))
        try db.run("INSERT INTO passage_search (rowid, words) VALUES (\(db.lastInsertedRowID), \(words))")
    }
}
