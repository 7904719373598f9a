import SQLite
import SatchelKit

/// The shows that a user has or once had, under every address by which an app may know them.
struct SyncedFeeds {
    struct Feed {
        let key: ItemKey
        /// What apps are told.
        let url: String
        let title: String
        let isSubscribed: Bool
        /// The one that added it, if any did.
        let device: String?
    }

    /// Those that an app can follow, which a feed on this disk is not.
    let all: [Feed]
    private let byAddress: [String: Feed]

    init(of user: User, in db: Connection) throws {
        let rows = try db.all(
            """
            SELECT i.id, coalesce(s.url, i.url), i.title, u.removed = 0, s.device, a.url
            FROM feed_address a CROSS JOIN user_item u ON u.item_id = a.feed_id AND u.user_id = \(user.id)
            CROSS JOIN item i ON i.id = u.item_id LEFT JOIN sync_feed s ON s.item_id = i.id AND s.user_id = u.user_id
            WHERE (i.kind = 'show' OR s.url IS NOT NULL) AND i.url NOT LIKE 'file:%' ORDER BY u.removed, i.id
            """
        ) {
            let feed = Feed(
                key: try $0.next(), url: try $0.next(), title: try $0.next(), isSubscribed: try $0.next(),
                device: $0.optional())
            return (feed: feed, address: try $0.next(String.self))
        }
        all = rows.map(\.feed).withoutRepeats(of: \.key)
        let pairs = rows.flatMap { row in [row.address, row.feed.url].map { (Self.key(of: $0), row.feed) } }
        byAddress = Dictionary(pairs) { first, _ in first }
    }

    subscript(url: String) -> Feed? { byAddress[Self.key(of: url)] }

    /// Apps undo some of an address's escapes, each in its own way.
    static func key(of url: String) -> String {
        let plain = url.contains("@") ? WebAddress.removingPassword(from: url) : url
        return plain.utf8.contains(UInt8(ascii: "%")) ? plain.percentDecoded : plain
    }
}
