import Foundation
import SQLite
import SatchelModel

/// Erases what people have deleted, inside a transaction. It touches no file, so that it can work on a backup's copy too.
struct Eraser {
    /// What the erased rows had on disk.
    struct Leftovers: Sendable {
        /// Relative to the library's folder.
        var files: [String] = []
        /// Names in the artwork cache.
        var images: [String] = []
    }

    private struct Pending {
        let key: ItemKey
        let userID: Int64
        let field: String
    }

    /// In `pending_erasure`: no one item, or no one user.
    private static let any: Int64 = 0

    let db: Connection
    let now: Date

    /// Notes that a change to a field may have deleted something. Each change starts the time for Undo again.
    ///
    /// - Parameter user: Nil for a place, whose changes hold for everyone.
    func schedule(_ field: String, of key: ItemKey, by user: User?) throws {
        try db.run("REPLACE INTO pending_erasure VALUES (\(key), \(user?.id ?? Self.any), \(field), \(now))")
    }

    func schedule(_ playlist: ListID, by user: User) throws {
        try schedule(playlist.rawValue, of: Self.any, by: user)
    }

    /// Has the next run erase every item that nobody has, as after a user's removal, which cannot be undone.
    func scheduleUnheldItems() throws {
        try db.run("REPLACE INTO pending_erasure VALUES (\(Self.any), \(Self.any), '', 0)")
    }

    /// Erases what was deleted no later than `cutoff`, and the pictures that only that used.
    func run(upTo cutoff: Date) throws -> Leftovers {
        let due = try db.all("DELETE FROM pending_erasure WHERE since <= \(cutoff) RETURNING item_id, user_id, field") {
            Pending(key: try $0.next(), userID: try $0.next(), field: try $0.next())
        }
        var leftovers = Leftovers()
        for pending in due {
            if pending.key == Self.any, pending.userID != Self.any {
                try PlaylistStore(db: db, userID: pending.userID).eraseIfDeleted(ListID(rawValue: pending.field))
            } else if pending.key == Self.any {
                leftovers = try ItemEraser(db: db, now: now).eraseUnheld()
                try PasswordEraser(db: db, now: now).eraseFromSyncRecords()
            } else if pending.userID == Self.any {
                try erasePlace(pending.key)
            } else {
                try eraseNoteIfDeleted(pending)
            }
        }
        if try !due.isEmpty || db.exists("SELECT 1 FROM picture WHERE review_at <= \(now)") {
            leftovers.files += try PictureUse(db: db, now: now).forgetUnused()
        }
        return leftovers
    }

    /// All of it if it has been deleted, and otherwise what corrections have replaced.
    private func erasePlace(_ key: ItemKey) throws {
        guard try db.exists("SELECT 1 FROM place WHERE item_id = \(key) AND is_deleted") else {
            return try eraseEarlierValues(ofPlace: key)
        }
        try db.run(
            """
            INSERT OR IGNORE INTO erased_place SELECT user_id, digest FROM place_identity JOIN place USING (item_id)
            WHERE item_id = \(key)
            """)
        try ItemEraser(db: db, now: now).erase([key])
    }

    /// A place holds its own values and the times of their corrections, so the log needs neither.
    private func eraseEarlierValues(ofPlace key: ItemKey) throws {
        let changes: SQL =
            "user_id IN (SELECT user.id FROM user) AND item_id = \(key) AND field IN ('checkin', 'place')"
        let hasNewWords = try db.exists(
            """
            SELECT 1 FROM change, json_each(action) f
            WHERE \(changes) AND field = 'place' AND f.key IN ('title', 'note', 'address')
            """)
        if hasNewWords { try TextIndex.items.scheduleRebuild(at: now, in: db) }
        try db.run("UPDATE change SET action = \(ChangeLog.erasedAction), applied = 0 WHERE \(changes)")
    }

    /// Each version becomes a deletion, and keeps its id so that it is known if a device sends it again.
    private func eraseNoteIfDeleted(_ pending: Pending) throws {
        let versions: SQL = "user_id = \(pending.userID) AND item_id = \(pending.key) AND field = \(pending.field)"
        let latest: String? = try db.value(
            "SELECT action FROM change WHERE \(versions) ORDER BY at DESC, id DESC LIMIT 1")
        guard let latest, case .note(_, nil) = try PackedColumn.decode(latest) as Action else { return }
        if try db.run("UPDATE change SET action = \(latest) WHERE \(versions) AND action != \(latest)") > 0 {
            try TextIndex.passages.scheduleRebuild(at: now, in: db)
        }
    }
}
