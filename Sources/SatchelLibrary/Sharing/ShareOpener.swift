import SQLite
import SatchelModel

/// Gives a recipient the item of a share, inside a transaction.
struct ShareOpener {
    let feeds: FeedStore
    let user: User

    private var db: Connection { feeds.db }
    private var changes: ChangeWriter { ChangeWriter(db: db, user: user, now: feeds.now) }

    func open(_ share: Share) throws -> ItemKey {
        let found = try db.first("SELECT id, parent_id FROM item WHERE public_id = \(share.item)") {
            (key: try $0.next(ItemKey.self), parent: $0.optional(ItemKey.self))
        }
        guard let (key, parent) = found else { throw ShareStore.gone }
        switch share.kind {
        case .show, .channel, .episode:
            let feed = parent ?? key
            if try !db.isSubscribed(user, to: feed) { try feeds.subscribe(user, to: feed) }
        case .video, .photo:
            try UserItemStore(db: db, userID: user.id).save(key, now: feeds.now)
        case .book, .audiobook:
            try lend(key, through: share)
        case .place:
            // The whole household has it already.
            return key
        }
        _ = try changes.restoreIfRemoved(key)
        try begin(key, as: share)
        return key
    }

    private func lend(_ key: ItemKey, through share: Share) throws {
        try BookStore(db: db, user: user, now: feeds.now).share(key)
        try db.run(
            """
            UPDATE share SET is_grant = 1
            WHERE id = \(share.id) AND sender_id = (SELECT owner_id FROM book WHERE item_id = \(key))
            """)
    }

    /// A place of the recipient's own is never moved.
    private func begin(_ key: ItemKey, as share: Share) throws {
        let hasBegun = try db.exists(
            "SELECT 1 FROM user_item WHERE item_id = \(key) AND user_id = \(user.id) AND (position > 0 OR location NOT NULL)"
        )
        guard !hasBegun else { return }
        if let seconds = share.seconds { try changes.perform(.position(seconds: seconds), on: key) }
        if let location = share.location { try changes.perform(.location(location), on: key) }
    }
}
