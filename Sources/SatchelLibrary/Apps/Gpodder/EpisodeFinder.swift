import SQLite
import SatchelBase

/// Finds the feeds and episodes that an app's actions are about.
///
/// Nearly every action spells its addresses as the library does, and is found by an index. Only the others make it
/// read all of the user's feeds, or all of a feed's episodes.
struct EpisodeFinder {
    private let db: Connection
    private let user: User
    private var allFeeds: SyncedFeeds?

    init(db: Connection, user: User) {
        self.db = db
        self.user = user
    }

    mutating func feed(at url: String) throws -> ItemKey? {
        let followed: ItemKey? = try db.value(
            """
            SELECT feed_id FROM feed_address a CROSS JOIN user_item u ON u.item_id = feed_id AND u.user_id = \(user.id)
            WHERE a.url = \(url) AND a.url LIKE 'http%' AND u.removed = 0 AND u.kind = 'show' ORDER BY feed_id
            """)
        if let followed { return followed }
        let feeds = try allFeeds ?? SyncedFeeds(of: user, in: db)
        allFeeds = feeds
        return feeds[url]?.key
    }

    /// One for each action, in order; nil for an episode that the feed does not have.
    func episodes(of actions: [EpisodeAction], in feed: ItemKey) throws -> [ItemKey?] {
        let exact = try actions.map { try episode(spelledAs: $0, in: feed) }
        guard exact.contains(nil) else { return exact }
        return zip(exact, try likeliestEpisodes(of: actions, in: feed)).map { $0 ?? $1 }
    }

    private func episode(spelledAs action: EpisodeAction, in feed: ItemKey) throws -> ItemKey? {
        try db.value(
            """
            SELECT i.id FROM item i INDEXED BY item_by_media
            CROSS JOIN user_item u ON u.item_id = i.id AND u.user_id = \(user.id) AND u.parent_id = i.parent_id
            WHERE i.parent_id = \(feed) AND i.media_url = \(action.episode) AND i.guid IS coalesce(\(action.guid), i.guid)
            """)
    }

    private func likeliestEpisodes(of actions: [EpisodeAction], in feed: ItemKey) throws -> [ItemKey?] {
        let media = { (action: EpisodeAction) in [action.episode, WebAddress(action.episode).escaped.text] }
        let urls = try PackedColumn.encode(actions.flatMap(media))
        let guids = try PackedColumn.encode(actions.compactMap(\.guid))
        let episodes = try db.all(
            """
            SELECT i.id, i.media_url, i.guid FROM user_item u CROSS JOIN item i ON i.id = u.item_id
            WHERE u.user_id = \(user.id) AND u.parent_id = \(feed)
                AND (i.media_url IN (SELECT value FROM json_each(\(urls)))
                    OR i.guid IN (SELECT value FROM json_each(\(guids)))
                    OR i.media_url LIKE '%://%@%')
            """
        ) { row in
            (
                key: try row.next(ItemKey.self), url: row.optional(String.self)?.addressWithoutPassword,
                guid: row.optional(String.self)?.addressWithoutPassword
            )
        }
        let byURL = Dictionary(grouping: episodes, by: \.url)
        let byGUID = Dictionary(grouping: episodes, by: \.guid)
        return actions.map { action in
            // Some feeds give several episodes one GUID, and some one file.
            let sameFile = media(action).firstValue { byURL[$0] } ?? []
            let sameGUID = action.guid.flatMap { byGUID[$0] } ?? []
            return (sameFile.first { $0.guid == action.guid } ?? sameFile.first ?? sameGUID.first)?.key
        }
    }
}
