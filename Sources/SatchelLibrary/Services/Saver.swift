import SQLite
import SatchelBase
import SatchelKit
import SatchelModel

/// Saves single videos and photos. Users share the item, and a video is the same item in its channel.
struct Saver: Sendable {
    let library: Library
    let user: User

    /// Whether it is a video whose data has been dropped.
    private func isBlank(_ key: ItemKey, in db: Connection) throws -> Bool {
        try db.exists("SELECT 1 FROM api_video WHERE item_id = \(key) AND fetched_at IS NULL")
    }

    /// - Parameter fetch: Is called only if no user has the item yet.
    func save(guid: String, fetch: () async throws -> Item) async throws -> AddReport.Entry {
        let isKnown = try await library.database.read { db in
            try db.savable(guid: guid, for: user).map { try !isBlank($0, in: db) } ?? false
        }
        let record = isKnown ? nil : try ItemRecord(described: await fetch())
        return try await library.database.write { db in
            guard let key = try db.savable(guid: guid, for: user) ?? record.map({ try ItemWriter(db: db).insert($0) })
            else { throw LibraryError.noSuchItem(guid) }
            if let record, try isBlank(key, in: db) { try ItemWriter(db: db).update(key, to: record) }
            let isNew = try !db.isSubscribed(user, to: key)
            try UserItemStore(db: db, userID: user.id).save(key, now: library.now())
            if isNew { try ChangeWriter(db: db, user: user, now: library.now()).perform(.restore, on: key) }
            return AddReport.Entry(
                item: try ItemReader(db: db, user: user, folder: library.folder).item(key), isNew: isNew)
        }
    }
}

extension Connection {
    /// The video or photo with this GUID, the user's own first. Only YouTube's feeds are believed about videos.
    func savable(guid: String, for user: User) throws -> ItemKey? {
        try value(
            """
            SELECT i.id FROM item i LEFT JOIN item p ON p.id = i.parent_id
            LEFT JOIN user_item u ON u.item_id = i.id AND u.user_id = \(user.id)
            WHERE i.guid = \(guid) AND i.kind IN ('video', 'photo')
            AND (p.id IS NULL OR instr(p.url, \(YouTube.Link.feedPrefix)) = 1)
            ORDER BY u.saved DESC, u.removed NULLS LAST, i.id
            """)
    }
}
