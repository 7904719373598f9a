import Foundation
import SQLite
import SatchelBase

/// Keeps the actions that apps send, and turns them into changes as soon as their episodes are in the library.
struct EpisodeActionStore {
    private typealias Stored = (id: Int64, action: EpisodeAction)

    let db: Connection
    let now: Date

    /// An action that is no newer than the stored one of its kind changes nothing.
    func receive(_ actions: [EpisodeAction], from user: User) throws {
        var finder = EpisodeFinder(db: db, user: user)
        var byFeed: [ItemKey: [Stored]] = [:]
        for sent in actions {
            var action = sent.withoutPasswords
            action.time = min(sent.time ?? now, now)
            let id: Int64? = try db.value(
                """
                INSERT INTO episode_action (user_id, feed_key, episode_key, kind, at, sent_at, position, arrived_at, json)
                VALUES (\(user.id), \(SyncedFeeds.key(of: action.podcast)), \(SyncedFeeds.key(of: action.episode)), \(action.kind),
                    \(action.time), \(sent.time), \(action.position ?? -1), \(now), \(try PackedColumn.encode(action)))
                ON CONFLICT DO UPDATE SET at = excluded.at, sent_at = excluded.sent_at, position = excluded.position,
                    arrived_at = excluded.arrived_at, json = excluded.json
                WHERE (excluded.at, excluded.position) > (at, position)
                    AND (excluded.sent_at, excluded.position) IS NOT (sent_at, position)
                RETURNING rowid
                """)
            if let id, let feed = try finder.feed(at: action.podcast) { byFeed[feed, default: []].append((id, action)) }
        }
        for (feed, stored) in byFeed { try apply(stored, in: feed, for: user) }
    }

    /// Call when a feed has gained episodes or a follower.
    func applyWaiting(in feed: ItemKey) throws {
        guard try db.exists("SELECT 1 FROM episode_action INDEXED BY episode_action_waiting WHERE item_id IS NULL")
        else {
            return
        }
        let addresses: [String] = try db.values(
            "SELECT url FROM feed_address WHERE feed_id = \(feed) UNION SELECT url FROM sync_feed WHERE item_id = \(feed)"
        )
        let waiting = try addresses.map(SyncedFeeds.key).withoutRepeats().flatMap { key in
            try db.all(
                """
                SELECT user.id, user.name, a.rowid, json FROM episode_action a JOIN user ON user.id = a.user_id
                WHERE feed_key = \(key) AND item_id IS NULL
                """
            ) { (user: try User(&$0), stored: (try $0.next(), try PackedColumn.decode($0.next())) as Stored) }
        }
        for (user, rows) in Dictionary(grouping: waiting, by: \.user) {
            try apply(rows.map(\.stored), in: feed, for: user)
        }
    }

    private func apply(_ stored: [Stored], in feed: ItemKey, for user: User) throws {
        let keys = try EpisodeFinder(db: db, user: user).episodes(of: stored.map(\.action), in: feed)
        let changes = ChangeWriter(db: db, user: user, now: now)
        for case let ((id, action), key?) in zip(stored, keys) {
            try db.run("UPDATE episode_action SET item_id = \(key) WHERE rowid = \(id)")
            // Their times have whole seconds, and within one the greater position is the later.
            let time = (action.time ?? now) + Double(min(action.position ?? 0, 999_999)) / 1e6
            for effect in action.effects { try changes.apply(effect, on: key, madeAt: time) }
        }
    }
}
