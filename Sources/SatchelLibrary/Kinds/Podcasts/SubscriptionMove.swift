import Foundation
import SQLite
import SatchelModel

/// Moves subscriptions from one stored feed to another, with everything that people did to their episodes.
///
/// Downloaded files go along, so the target must never be a shared feed when the source is a private one.
struct SubscriptionMove {
    let db: Connection
    let now: Date
    let source: ItemKey
    let target: ItemKey

    /// For a feed that has turned out to be the same as another.
    func moveEveryone() throws {
        let users = try db.all("SELECT id, name FROM user JOIN user_item ON user_id = id WHERE item_id = \(source)") {
            try User(&$0)
        }
        for user in users { try move(user) }
        try db.run("UPDATE feed_address SET feed_id = \(target) WHERE feed_id = \(source)")
    }

    func move(_ user: User) throws {
        let staysSubscribed = try db.isSubscribed(user, to: source) || db.isSubscribed(user, to: target)
        let old = try episodes(under: source, of: user, where: "i.parent_id IS NOT \(target)")
        let changes = ChangeWriter(db: db, user: user, now: now)

        try db.run("REPLACE INTO former_address SELECT \(user.id), url, \(target) FROM item WHERE id = \(source)")
        // Episodes that the target lacks stay in the library, under their new show.
        try UserItemStore(db: db, userID: user.id).moveChildren(of: source, to: target)
        try FeedStore(db: db, now: now).subscribe(user, to: target)
        let new = try episodes(under: target, of: user, where: "i.parent_id = \(target)")
        for case let (episode, index?) in zip(old, EpisodeMatching.match(old.map(\.identity), to: new.map(\.identity)))
        {
            try replace(episode.key, with: new[index].key, changes: changes)
        }
        try replace(source, with: target, changes: changes, except: Action.remove.field)
        if !staysSubscribed { try changes.perform(.remove, on: target) }
    }

    private func episodes(under feed: ItemKey, of user: User, where condition: SQL) throws -> [StoredEpisode] {
        let children: SQL = "SELECT item_id FROM user_item WHERE user_id = \(user.id) AND parent_id = \(feed)"
        return try StoredEpisode.all(where: "i.id IN (\(children)) AND \(condition)", in: db)
    }

    private func replace(_ old: ItemKey, with new: ItemKey, changes: ChangeWriter, except field: String? = nil) throws {
        let user = changes.user.id
        let items = UserItemStore(db: db, userID: user)
        if try items.isInInbox(old) { try items.setInInbox(true, new) }
        try changes.transferHistory(from: old, to: new, except: field)
        try items.forget(old, inFavorOf: new)
        for table: SQL in [
            "job", "sync_feed", "sync_password", "former_address", "episode_action", "pending_erasure",
        ] {
            try db.run("UPDATE OR IGNORE \(table) SET item_id = \(new) WHERE item_id = \(old) AND user_id = \(user)")
        }
        try FileStore(db: db).shareDownloads(of: old, with: new)
    }
}
