import Foundation
import SQLite
import SatchelModel

/// Makes one book of two that have turned out to be the same, with all that people did to either.
///
/// Whoever has the source gets the target, so the caller must know that they may see its files.
struct BookMerge {
    let db: Connection
    let now: Date
    let source: ItemKey
    let target: ItemKey

    func run() throws {
        try markPlacesWithFormat()
        for user in try db.holders(of: source) { try move(user) }
        try db.run("UPDATE file SET item_id = \(target) WHERE item_id = \(source) AND origin != 'download'")
        try db.run("UPDATE OR IGNORE koreader_document SET item_id = \(target) WHERE item_id = \(source)")
        try db.run("UPDATE OR IGNORE pending_erasure SET item_id = \(target) WHERE item_id = \(source)")
        try PassageStore(db: db).removeAll(of: source, from: .file)
        for table: SQL in ["job", "left_with_folder", "book"] {
            try db.run("DELETE FROM \(table) WHERE item_id = \(source)")
        }
    }

    /// A page of a PDF is no place in an EPUB.
    private func markPlacesWithFormat() throws {
        let store = BookStore(db: db, user: .owner, now: now)
        let format = try store.stored(source)?.bookFormat
        guard try format != store.stored(target)?.bookFormat else { return }
        try db.run(
            """
            UPDATE change SET action = json_insert(action, '$.format', \(format))
            WHERE user_id IN (SELECT id FROM user) AND item_id = \(source) AND action ->> 'section' NOT NULL
            """)
    }

    private func move(_ user: User) throws {
        let changes = ChangeWriter(db: db, user: user, now: now)
        let isKept = try db.isSubscribed(user, to: source) || db.isSubscribed(user, to: target)
        try BookStore(db: db, user: user, now: now).share(target)
        try changes.transferHistory(from: source, to: target, except: Action.remove.field)
        try UserItemStore(db: db, userID: user.id).forget(source, inFavorOf: target)
        if isKept { _ = try changes.restoreIfRemoved(target) } else { try changes.perform(.remove, on: target) }
    }
}
