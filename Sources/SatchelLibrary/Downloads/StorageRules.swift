import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// Downloads and deletes files by each show's rules and the library's storage limit.
struct StorageRules: Sendable {
    /// A played file is kept this long, so that a slip of the finger can be undone.
    static let undoPeriod = Duration.seconds(15)

    let library: Library

    /// It runs after every commit, so it takes the write lock only when there is something to do.
    func apply() async throws {
        let limit = try await library.settings.current().storageLimit
        let plan = { @Sendable (db: Connection) in
            let hasRoom = try limit.map { try favoriteBytes(in: db) < $0 } ?? true
            return (
                fetch: hasRoom ? try wanted(in: db) : [],
                delete: try played(in: db).nonEmpty ?? limit.map { try surplus(over: $0, in: db) } ?? []
            )
        }
        let preview = try await library.database.read(plan)
        guard !preview.fetch.isEmpty || !preview.delete.isEmpty else { return }
        // No real file may be deleted to make room that one deleted by hand has made already.
        if !preview.delete.isEmpty { try await library.housekeeping.checkFiles() }
        try await library.database.write { db in
            let (fetch, delete) = try plan(db)
            let now = library.now()
            for key in delete { try library.housekeeping.deleteDownloads(where: "item_id = \(key)", in: db) }
            for (key, userID) in fetch {
                try db.run("INSERT OR IGNORE INTO fetched_by_rule VALUES (\(key))")
                let job = Job.ID(.download, key)
                let isDownloaded = try db.exists("SELECT 1 FROM downloaded_file WHERE item_id = \(key)")
                guard !isDownloaded, try !JobStore(db: db).exists(job) else { continue }
                try JobStore(db: db).enqueue(job, for: userID, now: now)
            }
        }
    }

    /// The unplayed ones among each show's newest episodes that no rule has asked for yet.
    private func wanted(in db: Connection) throws -> [(key: ItemKey, userID: Int64)] {
        try db.all(
            """
            SELECT item_id, user_id, fetch_newest FROM user_item INDEXED BY user_item_fetching
            WHERE removed = 0 AND fetch_newest > 0
            """
        ) { (try $0.next(ItemKey.self), try $0.next(Int64.self), try $0.next(Int.self)) }
        .flatMap { show, userID, count in
            try db.values(
                """
                SELECT item_id FROM (
                    SELECT item_id, played FROM user_item INDEXED BY user_item_by_parent
                    WHERE user_id = \(userID) AND parent_id = \(show) AND removed = 0
                    ORDER BY sort_key DESC, item_id DESC LIMIT \(count))
                JOIN item ON id = item_id
                WHERE NOT played AND media_url IS NOT NULL AND item_id NOT IN fetched_by_rule
                """, as: ItemKey.self
            ).map { ($0, userID) }
        }
    }

    /// Files that were played after they were stored, under a rule to delete them, and that nobody else still wants.
    private func played(in db: Connection) throws -> [ItemKey] {
        try db.values(
            """
            SELECT DISTINCT f.item_id FROM downloaded_file f CROSS JOIN user_item u ON u.item_id = f.item_id
            CROSS JOIN user_item show ON show.item_id = u.parent_id AND show.user_id = u.user_id
            WHERE u.played AND u.removed = 0 AND show.delete_played
            AND (SELECT max(arrived_at) FROM change c WHERE c.user_id = u.user_id AND c.item_id = u.item_id AND field = 'played')
                BETWEEN f.stored_at AND \(library.now() - Self.undoPeriod.timeInterval)
            AND NOT \(Self.anyHolder(Self.hasFavorite("h.item_id")))
            AND NOT \(Self.anyHolder("NOT h.played AND (\(Self.isInUse) OR \(Self.fetchesTheShow))"))
            """)
    }

    /// What must go to get under the limit: played files first, then those not in use, each oldest first.
    private func surplus(over limit: Int, in db: Connection) throws -> [ItemKey] {
        var excess = try library.housekeeping.storedBytes(in: db) - limit
        guard excess > 0 else { return [] }
        // The file stored last is spared, or one that is larger than the limit could never be played.
        let candidates = try db.all(
            """
            SELECT item_id, sum(size) FROM downloaded_file f
            WHERE NOT \(Self.isFavorite) AND item_id NOT IN (SELECT item_id FROM book) AND NOT is_missing
                AND stored_at < (SELECT max(stored_at) FROM downloaded_file WHERE NOT is_missing)
            GROUP BY item_id
            ORDER BY \(Self.anyHolder("NOT h.played AND \(Self.isInUse)")), NOT \(Self.anyHolder("h.played")), stored_at
            """
        ) { (key: try $0.next(ItemKey.self), size: try $0.next(Int.self)) }
        return candidates.prefix { file in
            defer { excess -= file.size }
            return excess > 0
        }.map(\.key)
    }

    private func favoriteBytes(in db: Connection) throws -> Int {
        try db.value("SELECT sum(size) FROM downloaded_file f WHERE NOT is_missing AND \(Self.isFavorite)") ?? 0
    }

    // Conditions on `downloaded_file f`, and on `user_item h` of someone who has that item.

    private static let isFavorite = anyHolder(hasFavorite("h.item_id, h.parent_id"))
    private static let isInUse: SQL = "(\(ListStore.contains("h", in: .upNext)) OR h.position > 0)"
    private static let fetchesTheShow: SQL =
        "(SELECT fetch_newest FROM user_item WHERE item_id = h.parent_id AND user_id = h.user_id) > 0"

    private static func anyHolder(_ condition: SQL) -> SQL {
        "EXISTS (SELECT 1 FROM user_item h WHERE h.item_id = f.item_id AND h.removed = 0 AND \(condition))"
    }

    private static func hasFavorite(_ keys: SQL) -> SQL {
        "EXISTS (SELECT 1 FROM item_tag t WHERE t.item_id IN (\(keys)) AND t.user_id = h.user_id AND tag = \(Tag.favorite))"
    }
}
