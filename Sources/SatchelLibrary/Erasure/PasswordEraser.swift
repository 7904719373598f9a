import Foundation
import SQLite
import SatchelBase

/// Takes the passwords out of feeds that have been removed, inside a transaction.
struct PasswordEraser {
    let db: Connection
    let now: Date

    func eraseFromFeeds(removedBefore window: UndoWindow) throws {
        let unwanted = try window.isUnwanted("feed")
        let feeds: [ItemKey] = try db.values(
            "SELECT item_id FROM feed WHERE (may_hold_passwords OR password IS NOT NULL) AND \(unwanted)")
        for feed in feeds {
            let items: [ItemKey] = try db.values("SELECT id FROM item WHERE id = \(feed) OR parent_id = \(feed)")
            for key in items { try erase(from: key) }
            try WaitingHistory(db: db, now: now).forget(feed)
            // With no validators, a feed that is brought back is read in full and gets its links again.
            try db.run(
                """
                UPDATE feed SET credential_origin = NULL, username = NULL, password = NULL, may_hold_passwords = 0,
                    etag = NULL, last_modified = NULL, body_digest = NULL
                WHERE item_id = \(feed)
                """)
        }
        try db.run("DELETE FROM sync_password WHERE \(try window.isUnwanted("sync_password"))")
    }

    /// What apps send is stored without passwords, but format 7 kept them.
    func eraseFromSyncRecords() throws {
        try erase(from: "url", of: "sync_feed", where: "TRUE")
        let rows: [Int64] = try db.values("SELECT rowid FROM episode_action WHERE json LIKE '%://%@%'")
        for row in rows { try erase(from: "json", of: "episode_action", where: "rowid = \(row)") }
    }

    private func erase(from key: ItemKey) throws {
        let notes: String? = try db.value("SELECT html FROM item_notes WHERE item_id = \(key)")
        if notes?.withoutPasswords != notes {
            try SearchIndex.invalidate(key, in: db)
            try db.run("UPDATE item_notes SET html = \(notes?.withoutPasswords) WHERE item_id = \(key)")
            try TextIndex.items.scheduleRebuild(at: now, in: db)
        }
        var changeCount = 0
        for column: SQL in ["url", "media_url", "image_url", "guid", "details"] {
            changeCount += try erase(from: column, of: "item", where: "id = \(key)")
        }
        guard changeCount > 0 || notes?.withoutPasswords != notes else { return }
        try db.run("UPDATE item SET digest = 0 WHERE id = \(key)")
        try db.run("DELETE FROM companion WHERE item_id = \(key)")
    }

    /// Returns how many values had a password.
    @discardableResult
    private func erase(from column: SQL, of table: SQL, where condition: SQL) throws -> Int {
        let values: [String] = try db.values(
            "SELECT DISTINCT \(column) FROM \(table) WHERE \(column) LIKE '%://%@%' AND \(condition)")
        let guarded = values.filter { $0.addressWithoutPassword != $0 }
        for value in guarded {
            try db.run(
                "UPDATE \(table) SET \(column) = \(value.addressWithoutPassword) WHERE \(column) = \(value) AND \(condition)"
            )
        }
        return guarded.count
    }
}
