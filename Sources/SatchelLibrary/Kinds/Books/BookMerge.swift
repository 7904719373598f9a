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

    /// Whether everyone who has the source has the target too, so that merging shows nobody anything new.
    var isDiscreet: Bool {
        get throws {
            try !db.exists(
                "SELECT user_id FROM user_item WHERE item_id = \(source) EXCEPT SELECT user_id FROM user_item WHERE item_id = \(target)"
            )
        }
    }

    /// Merges each book that has lost its last file into a copy of it that still has one.
    ///
    /// - Parameter isCopy: A condition on `book lost` and `book copy`.
    static func mergeIntoCopies(_ orphans: Set<ItemKey>, where isCopy: SQL, at now: Date, in db: Connection) throws {
        for orphan in orphans {
            let copy: ItemKey? = try db.value(
                """
                SELECT copy.item_id FROM book lost CROSS JOIN book copy ON \(isCopy) AND +copy.owner_id = lost.owner_id
                WHERE lost.item_id = \(orphan) AND NOT EXISTS (SELECT 1 FROM file WHERE item_id = lost.item_id)
                    AND EXISTS (SELECT 1 FROM file WHERE item_id = copy.item_id AND origin = 'folder')
                """)
            guard let merge = copy.map({ BookMerge(db: db, now: now, source: orphan, target: $0) }),
                try merge.isDiscreet
            else { continue }
            try merge.run()
        }
    }

    func run() throws {
        let store = BookStore(db: db, user: .owner, now: now)
        if let old = try store.stored(source)?.bookFormat, let new = try store.stored(target)?.bookFormat {
            try PlaceFormats.rebase(source, from: old, to: new, in: db)
        }
        for user in try db.holders(of: source) { try move(user) }
        try db.run("UPDATE file SET item_id = \(target) WHERE item_id = \(source) AND origin != 'download'")
        try db.run("UPDATE OR IGNORE koreader_document SET item_id = \(target) WHERE item_id = \(source)")
        try db.run("UPDATE OR IGNORE pending_erasure SET item_id = \(target) WHERE item_id = \(source)")
        try PassageStore(db: db).removeAll(of: source, from: .file)
        for table: SQL in ["job", "left_with_folder", "book"] {
            try db.run("DELETE FROM \(table) WHERE item_id = \(source)")
        }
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
