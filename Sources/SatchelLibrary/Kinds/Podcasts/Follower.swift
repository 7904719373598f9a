import Foundation
import SQLite
import SatchelModel

/// Someone who follows a feed, or once did.
struct Follower {
    let user: User
    let items: UserItemStore
    let hasRemoved: Bool
    let since: Date
    let hidesShorts: Bool
    /// Where they want its new episodes.
    private(set) var destination = Preferences.Destination.inbox

    var removalOfChildren: Removal { hasRemoved ? .withParent : [] }

    static func all(of feed: ItemKey, in db: Connection) throws -> [Follower] {
        let followers = try db.all(
            """
            SELECT user.id, user.name, removed, sort_key, hides_shorts FROM user_item JOIN user ON user.id = user_id
            WHERE item_id = \(feed)
            """
        ) { row in
            let user = try User(&row)
            return Follower(
                user: user, items: UserItemStore(db: db, userID: user.id), hasRemoved: try row.next(),
                since: try row.next(),
                hidesShorts: try row.next())
        }
        guard try db.kind(of: feed)?.traits.changes.contains(.preferences) == true else { return followers }
        return try followers.map { follower in
            var follower = follower
            let preferences = try PreferenceStore(db: db, userID: follower.user.id).effective(for: feed)
            follower.destination = preferences.newEpisodes ?? .inbox
            return follower
        }
    }

    /// Puts new episodes into Up next, in the order given, if that is where they are wanted.
    func queue(_ episodes: [ItemKey], now: Date) throws {
        guard !episodes.isEmpty, destination == .queue || destination == .queueFirst else { return }
        let changes = ChangeWriter(db: items.db, user: user, now: now)
        let firstRank = min(try ListStore(db: items.db, userID: user.id).firstRank(in: .upNext) ?? 0, 0)
        for (index, key) in episodes.enumerated() {
            let rank = destination == .queueFirst ? firstRank - Double(episodes.count - index) : nil
            try changes.perform(.queue(rank: rank), on: key)
        }
    }
}
