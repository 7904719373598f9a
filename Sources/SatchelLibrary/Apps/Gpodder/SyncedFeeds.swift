import SQLite
import SatchelBase

/// The shows that a user has or once had, under every address by which an app may know them.
struct SyncedFeeds {
    struct Feed {
        let key: ItemKey
        /// What apps are told: the address as the app that added it spells it, or else the current one.
        let url: String
        /// That one, the current one, and any other that it has had while the user followed it.
        let knownURLs: [String]
        let title: String
        let isSubscribed: Bool
        /// The one that added it, if any did.
        let device: String?
    }

    /// Those that an app can follow, which a feed on this disk is not.
    let all: [Feed]
    private let byAddress: [String: Feed]

    /// - Parameter tokenID: Who is asking. An address keeps its password only for the token that sent it, whose app
    ///   would take it for another feed otherwise.
    init(of user: User, for tokenID: Int64? = nil, in db: Connection) throws {
        let former = Dictionary(
            grouping: try db.all("SELECT item_id, url FROM former_address WHERE user_id = \(user.id)") {
                (key: try $0.next(ItemKey.self), url: try $0.next(String.self))
            }, by: \.key)
        let rows = try db.all(
            """
            SELECT i.id, i.url, s.url, p.url, i.title, u.removed = 0, s.device, a.url
            FROM feed_address a CROSS JOIN user_item u ON u.item_id = a.feed_id AND u.user_id = \(user.id)
            CROSS JOIN item i ON i.id = u.item_id LEFT JOIN sync_feed s ON s.item_id = i.id AND s.user_id = u.user_id
            LEFT JOIN sync_password p ON p.item_id = i.id AND p.token_id = \(tokenID)
            WHERE (i.kind = 'show' OR s.url IS NOT NULL) AND i.url NOT LIKE 'file:%' ORDER BY u.removed, i.id
            """
        ) { row in
            let key: ItemKey = try row.next()
            let current: String = try row.next()
            let spelled = row.optional(String.self) ?? current
            let url = row.optional(String.self) ?? spelled.addressWithoutPassword
            let others = ([current] + (former[key] ?? []).map(\.url)).filter { WebAddress($0).isHTTP }
            let feed = Feed(
                key: key, url: url, knownURLs: ([url] + others.map(\.addressWithoutPassword)).withoutRepeats(),
                title: try row.next(), isSubscribed: try row.next(), device: row.optional())
            return (feed: feed, address: try row.next(String.self))
        }
        all = rows.map(\.feed).withoutRepeats(of: \.key)
        // An address means the feed that is there now before one that once was.
        let pairs =
            rows.flatMap { row in [row.address, row.feed.url].map { (Self.key(of: $0), row.feed) } }
            + all.flatMap { feed in feed.knownURLs.map { (Self.key(of: $0), feed) } }
        byAddress = Dictionary(pairs) { first, _ in first }
    }

    subscript(url: String) -> Feed? { byAddress[Self.key(of: url)] }

    /// Apps undo some of an address's escapes, each in its own way.
    static func key(of url: String) -> String {
        let plain = url.addressWithoutPassword
        return plain.percentDecoded
    }
}
