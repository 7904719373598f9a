import Foundation
import SQLite

/// Removes items whose folder has gone, or cannot be read, in such a way that they return with it.
struct FolderAbsence {
    let db: Connection
    let now: Date

    func remove(_ key: ItemKey) throws {
        let holders = try db.all(
            "SELECT id, name FROM user JOIN user_item ON user_id = id WHERE item_id = \(key) AND removed = 0"
        ) { try User(&$0) }
        guard !holders.isEmpty else { return }
        for user in holders { try ChangeWriter(db: db, user: user, now: now).perform(.remove, on: key) }
        try db.run("INSERT OR IGNORE INTO left_with_folder VALUES (\(key))")
    }

    /// Only an item that went with its folder returns, not one that someone removed. Returns whether it did.
    @discardableResult
    func restore(_ key: ItemKey) throws -> Bool {
        guard try db.run("DELETE FROM left_with_folder WHERE item_id = \(key)") > 0 else { return false }
        let users = try db.all(
            """
            SELECT id, name FROM user_item JOIN user ON id = user_id WHERE item_id = \(key) AND removed
            AND (id = \(User.owner.id) OR (SELECT max(is_shared) FROM file JOIN folder f ON f.id = folder_id WHERE item_id = \(key)))
            """
        ) { try User(&$0) }
        return try users.map { try ChangeWriter(db: db, user: $0, now: now).restoreIfRemoved(key) }.contains(true)
    }
}
