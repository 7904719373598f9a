import Foundation
import SQLite
import SatchelModel

/// Full-text indexes that are rebuilt together.
///
/// Erased text is never found again, but FTS5 keeps its words in the file. Only a rebuild is sure to drop them: a
/// contentless index cannot delete a row without its text, and before SQLite 3.42 a merge may keep deleted terms.
enum TextIndex: String, CaseIterable, Sendable, SQLConvertible {
    /// Titles and descriptions.
    case items
    /// The text of books, and people's notes.
    case passages
    /// Transcripts.
    case speech

    /// Search is slow or incomplete during a rebuild, so a large index waits for a week's erasures.
    private static let largeIndexDelay: TimeInterval = 7 * 86_400

    var tables: [SQL] {
        switch self {
        case .items: ["title_search", "text_search"]
        case .passages: ["passage_search", "book_search"]
        case .speech: ["speech_search"]
        }
    }

    /// Call when something in it has been erased.
    func scheduleRebuild(at now: Date, in db: Connection) throws {
        let due = try isLarge(in: db) ? now + Self.largeIndexDelay : now
        try db.run(
            """
            INSERT INTO index_rebuild VALUES (\(self), \(due))
            ON CONFLICT DO UPDATE SET due_at = min(due_at, excluded.due_at)
            """)
    }

    static func due(by time: Date, in db: Connection) throws -> [TextIndex] {
        try db.values("SELECT name FROM index_rebuild WHERE due_at <= \(time)")
    }

    /// Empties it, and puts what belongs in it back into the backlogs. Notes are indexed again at once.
    func reset(in db: Connection) throws {
        for table in tables { try db.run("INSERT INTO \(table) (\(table)) VALUES ('delete-all')") }
        try db.run("DELETE FROM index_rebuild WHERE name = \(self)")
        switch self {
        case .items:
            try db.run("INSERT OR IGNORE INTO search_backlog SELECT id FROM item")
        case .passages:
            try db.run("DELETE FROM passage WHERE source != \(PassageStore.Source.user)")
            try db.run(
                """
                INSERT OR IGNORE INTO job (item_id, kind) SELECT item_id, \(Job.Kind.index) FROM book JOIN item ON id = item_id
                WHERE hash IS NOT NULL AND kind = \(Item.Kind.book)
                """
            )
            try db.run("UPDATE job SET progress = 0 WHERE kind = \(Job.Kind.index)")
            try indexUsersWords(in: db)
        case .speech:
            try db.run("INSERT OR IGNORE INTO speech_backlog SELECT id FROM transcript_piece")
        }
    }

    private func isLarge(in db: Connection) throws -> Bool {
        switch self {
        case .items: try db.value("SELECT max(id) FROM item") ?? 0 > 20_000
        case .passages: try db.value("SELECT count(*) FROM book") ?? 0 > 50
        case .speech: try db.value("SELECT count(*) FROM transcript") ?? 0 > 200
        }
    }

    private func indexUsersWords(in db: Connection) throws {
        let written = try db.all(
            """
            SELECT p.id, c.action FROM passage p CROSS JOIN change c USING (user_id, item_id, field)
            WHERE \(ChangeLog.isLatest)
            """
        ) { (id: try $0.next(Int64.self), action: try PackedColumn.decode($0.next()) as Action) }
        for (id, action) in written {
            let words = SearchWords.indexed(Array((action.words ?? "").utf8))
            try db.run("INSERT INTO passage_search (rowid, words) VALUES (\(id), \(words))")
        }
    }
}
