import SQLite
import SatchelModel

/// Queues for transcription what is in Up next, what is a favourite, and the newest episodes of chosen shows.
struct SpeechRules: Sendable {
    private static let newestCount = 3

    let library: Library

    /// It runs after every commit, so it takes the write lock only when there is something to do.
    func apply() async throws {
        let settings = try await library.settings.current()
        guard (try? library.speech.engine(for: settings)) != nil else { return }
        let keys = try await library.database.read { try wanted(by: settings, in: $0) }
        guard !keys.isEmpty else { return }
        try await library.database.write { db in
            for key in try wanted(by: settings, in: db) {
                try JobStore(db: db).enqueue(Job.ID(.transcribe, key), now: library.now())
            }
        }
    }

    private func wanted(by settings: Settings.Values, in db: Connection) throws -> [ItemKey] {
        let users: SQL = "user_id IN (SELECT id FROM user)"
        var sources: [SQL] = []
        if settings[.transcribeQueue] == "true" {
            sources.append("SELECT item_id, user_id FROM list_entry WHERE \(users) AND list = \(ListID.upNext)")
        }
        if settings[.transcribeFavorites] == "true" {
            sources.append("SELECT item_id, user_id FROM item_tag WHERE \(users) AND tag = \(Tag.favorite)")
        }
        sources += try db.all(
            "SELECT item_id, user_id FROM user_item WHERE \(users) AND kind = \(Item.Kind.show) AND removed = 0 AND preferences ->> 'transcribe'"
        ) { row in
            """
            SELECT item_id, user_id FROM user_item INDEXED BY user_item_by_parent
            WHERE parent_id = \(try row.next(ItemKey.self)) AND user_id = \(try row.next(Int64.self))
            ORDER BY sort_key DESC LIMIT \(Self.newestCount)
            """
        }
        return try sources.flatMap { source in
            try db.values(
                """
                SELECT item_id FROM (\(source)) CROSS JOIN user_item u USING (item_id, user_id)
                WHERE removed = 0 AND kind IN (\(Item.Kind.episode), \(Item.Kind.audiobook))
                    AND NOT EXISTS (SELECT 1 FROM transcript WHERE item_id = u.item_id AND is_complete)
                    AND NOT EXISTS (SELECT 1 FROM job WHERE item_id = u.item_id AND kind = \(Job.Kind.transcribe))
                """, as: ItemKey.self)
        }
    }
}
