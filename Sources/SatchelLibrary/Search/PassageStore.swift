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

    /// Where a passage begins: a number of bytes into the text of a chapter or a page.
    struct Locator: Equatable, Sendable {
        let section: Int
        let bytes: Int
    }

    let db: Connection

    /// - Parameter words: As `SearchWords.indexed` gives them.
    func add(_ words: String, at locator: Locator, of key: ItemKey, from source: Source) throws {
        try db.run(
            "INSERT INTO passage (item_id, source, section, start) VALUES (\(key), \(source), \(locator.section), \(locator.bytes))"
        )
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
