import Foundation
import SQLite
import SatchelBase
import SatchelKit
import SatchelModel

/// A fetched feed, turned into rows before the write lock is taken.
struct PreparedFeed: Sendable {
    let address: WebAddress
    let validators: Validators
    let listsEverything: Bool
    /// Whether paging, if it was asked for, has gone as far as it ever will.
    let isPagingSettled: Bool
    let isStandIn: Bool
    let show: ItemRecord
    /// Without repeats, oldest first.
    let entries: [ItemRecord]

    init(_ fetched: FetchedFeed) throws {
        address = fetched.address
        (listsEverything, isStandIn) = (fetched.listsEverything, fetched.feed.isStandIn)
        isPagingSettled = (fetched.pagingError as? FetchError)?.isTransient != true
        validators = isPagingSettled ? fetched.validators : Validators()
        var item = fetched.feed.item
        item.url = address.text
        show = try ItemRecord(item, notes: fetched.feed.notes)
        let all = fetched.feed.entries
        entries = try EpisodeMatching.distinct(all.map { EpisodeIdentity($0.item) }).reversed()
            .sorted { all[$0].item.published ?? .distantPast < all[$1].item.published ?? .distantPast }
            .map { try ItemRecord(all[$0].item, notes: all[$0].notes, mediaLength: all[$0].mediaLength) }
    }
}

/// Writes feeds and their episodes inside a transaction.
struct FeedStore {
    let db: Connection
    let now: Date

    /// Adds a feed that has not been read yet.
    func create(_ show: ItemRecord, at address: WebAddress, ownerID: Int64) throws -> ItemKey {
        let key = try ItemWriter(db: db).insert(show)
        try db.run("INSERT INTO feed (item_id, owner_id) VALUES (\(key), \(ownerID))")
        try scheduleCheck(of: key, at: nil)
        try remember(address, of: key)
        return key
    }

    /// The feed that a source stands for, with the source's password. It is added as `show` describes it if need be.
    ///
    /// A feed that was once the user's own stays so, because it may hold episodes and files that are for members only.
    func findOrCreate(_ show: ItemRecord, for source: Source, knownAs addresses: [WebAddress], user: User) throws
        -> ItemKey
    {
        let ownerID = source.ownerID(for: user)
        let known = try [user.id, ownerID].firstValue { owner in
            try addresses.firstValue { try FeedRecord.at($0, ownerID: owner, in: db) }
        }
        let key = try known?.key ?? create(show, at: WebAddress(show.item.url ?? ""), ownerID: ownerID)
        if let credentials = source.credentials { try setCredentials(credentials, of: key) }
        return key
    }

    /// The same for a feed that has not been fetched.
    func unread(_ show: Item, at source: Source, for user: User) throws -> ItemKey {
        var show = show
        show.url = source.address.text
        return try findOrCreate(ItemRecord(show), for: source, knownAs: [source.address], user: user)
    }

    /// Makes an address lead to this feed from now on.
    func remember(_ address: WebAddress, of key: ItemKey) throws {
        try db.run(
            "INSERT OR REPLACE INTO feed_address SELECT \(address), owner_id, item_id FROM feed WHERE item_id = \(key)")
    }

    func setCredentials(_ credentials: Credentials?, of key: ItemKey) throws {
        try db.run(
            """
            UPDATE feed SET credential_origin = \(credentials?.origin), username = \(credentials?.username),
                password = \(credentials?.password)
            WHERE item_id = \(key)
            """)
    }

    /// Stores a successful read. If the feed has moved to the address of another, the two become one.
    ///
    /// - Returns: The feed that now holds the episodes, and how many of them are new.
    func save(_ feed: PreparedFeed, to key: ItemKey) throws -> (key: ItemKey, newCount: Int) {
        let ownerID = try db.value("SELECT owner_id FROM feed WHERE item_id = \(key)") ?? FeedRecord.shared
        let target = try FeedRecord.at(feed.address, ownerID: ownerID, in: db)?.key ?? key
        try db.run(
            """
            REPLACE INTO former_address SELECT user_id, url, id FROM item JOIN user_item ON item_id = id
            WHERE id = \(target) AND url != \(feed.address)
            """)
        if !feed.isStandIn { try ItemWriter(db: db).update(target, to: feed.show) }
        try remember(feed.address, of: target)
        let newCount = try saveEntries(of: feed, to: target)
        // In the same transaction as the episodes, so that a 304 can never hide ones that were not stored.
        try db.run(
            """
            UPDATE feed SET etag = \(feed.validators.etag), last_modified = \(feed.validators.lastModified),
                body_digest = \(feed.validators.bodyDigest), has_all_pages = \(feed.isPagingSettled), may_hold_passwords = 1,
                episode_count = (SELECT count(*) FROM item WHERE parent_id = \(target)),
                newest_at = \(feed.entries.last?.item.published)
            WHERE item_id = \(target)
            """)
        try recordSuccess(of: target)
        if target != key { try SubscriptionMove(db: db, now: now, source: key, target: target).moveEveryone() }
        if newCount > 0 || target != key { try applyWaiting(in: target) }
        return (target, newCount)
    }

    /// - Parameter time: Nil for at once.
    func scheduleCheck(of key: ItemKey, at time: Date?) throws {
        try JobStore(db: db).enqueue(Job.ID(.refresh, key), now: now, dueAt: time)
    }

    func recordSuccess(of key: ItemKey) throws {
        let newest: Date? = try db.value("SELECT newest_at FROM feed WHERE item_id = \(key)")
        try db.run(
            "UPDATE feed SET checked_at = \(now), failures = 0, error = NULL, not_before = NULL WHERE item_id = \(key)")
        try scheduleCheck(of: key, at: RefreshSchedule.afterSuccess(newestEpisode: newest, now: now))
    }

    func recordFailure(_ error: any Error, of key: ItemKey) throws {
        let failures = (try db.value("SELECT failures FROM feed WHERE item_id = \(key)") ?? 0) + 1
        let retryAfter = (error as? FetchError)?.retryAfter
        try db.run(
            """
            UPDATE feed SET checked_at = \(now), failures = \(failures), error = \(ErrorRecord(error)),
                not_before = \(retryAfter.map { now + $0.timeInterval })
            WHERE item_id = \(key)
            """)
        try scheduleCheck(of: key, at: RefreshSchedule.afterFailure(number: failures, retryAfter: retryAfter, now: now))
    }

    /// Shows a feed and its episodes to a user. Episodes that they removed earlier stay removed.
    ///
    /// An episode that has left the feed is not given to a newcomer, who might never have been allowed to fetch it.
    func subscribe(_ user: User, to key: ItemKey) throws {
        try UserItemStore(db: db, userID: user.id)
            .addItems(where: "id = \(key) OR parent_id = \(key) AND NOT (unlisted AND kind = 'episode')", now: now)
        try ChangeWriter(db: db, user: user, now: now).perform(.restore, on: key)
        try applyWaiting(in: key)
    }

    /// Gives one user an episode that has left its feed. In their own feed it is recognised if it returns.
    func insertUnlisted(_ episode: Item, under feed: ItemKey, for user: User, removal: Removal = []) throws -> ItemKey {
        // A shared feed must not give it to others.
        let parent = try db.isOwnFeed(feed, of: user) ? (feed, db.publicID(of: feed)) : nil
        let key = try ItemWriter(db: db).insert(ItemRecord(episode), under: parent)
        try db.run("UPDATE item SET unlisted = 1 WHERE id = \(key)")
        let arrival = UserItemStore.Arrival(parent: feed, removal: removal)
        try UserItemStore(db: db, userID: user.id).add(
            key, kind: episode.kind, sortedAt: episode.published ?? now, arrival)
        return key
    }

    /// Applies what apps and imports have said of episodes before they were there.
    private func applyWaiting(in feed: ItemKey) throws {
        try EpisodeActionStore(db: db, now: now).applyWaiting(in: feed)
        try WaitingHistory(db: db, now: now).applyToEpisodes(of: feed)
    }

    private func saveEntries(of feed: PreparedFeed, to key: ItemKey) throws -> Int {
        let stored = try StoredEpisode.all(where: "i.parent_id = \(key)", in: db)
        let matches = EpisodeMatching.match(feed.entries.map { EpisodeIdentity($0.item) }, to: stored.map(\.identity))
        let writer = ItemWriter(db: db)
        for case let (record, index?) in zip(feed.entries, matches) where stored[index].digest != record.digest {
            if !feed.isStandIn { try writer.update(stored[index].key, to: record) }
        }
        let listed = Set(matches.compactMap { $0 })
        for (index, episode) in stored.enumerated() where episode.isUnlisted == listed.contains(index) {
            // Of a paged feed, only the span of the first page is known.
            let wouldBeListed =
                feed.listsEverything
                || episode.identity.published ?? .distantPast > feed.entries.first?.item.published ?? .distantFuture
            guard episode.isUnlisted || wouldBeListed else { continue }
            try db.run("UPDATE item SET unlisted = \(!episode.isUnlisted) WHERE id = \(episode.key)")
            if episode.isUnlisted { try showToNewcomers(episode.key, of: key) }
        }
        let new = zip(feed.entries, matches).filter { $1 == nil }.map(\.0)
        try insert(new, from: feed, into: key, newestStored: stored.compactMap(\.identity.published).max())
        return new.count
    }

    /// For an episode that has returned to its feed, whose followers may have subscribed while it was away.
    private func showToNewcomers(_ episode: ItemKey, of feed: ItemKey) throws {
        for follower in try Follower.all(of: feed, in: db) {
            try follower.items.addItems(where: "id = \(episode)", removal: follower.removalOfChildren, now: now)
        }
    }

    private func insert(_ records: [ItemRecord], from source: PreparedFeed, into feed: ItemKey, newestStored: Date?)
        throws
    {
        let parent = (feed, try db.publicID(of: feed))
        let hasBeenRead = try db.exists("SELECT 1 FROM feed WHERE item_id = \(feed) AND episode_count IS NOT NULL")
        let followers = try Follower.all(of: feed, in: db)
        var news: [User: [ItemKey]] = [:]
        let writer = ItemWriter(db: db)
        let isYouTube = source.address.text.hasPrefix(YouTube.Link.feedPrefix)
        for record in records {
            let key = try (isYouTube ? writer.adopt(record, into: feed) : nil) ?? writer.insert(record, under: parent)
            let published = record.item.published ?? now
            for follower in followers {
                // Old episodes that turn up late are back catalog, not news.
                let isNews =
                    hasBeenRead && !follower.hasRemoved
                    && published >= min(newestStored ?? .distantPast, follower.since)
                let isLeftOut = follower.hidesShorts && record.item.video?.short == true
                let arrival = UserItemStore.Arrival(
                    parent: feed, removal: follower.removalOfChildren.union(isLeftOut ? .asShort : []),
                    isInInbox: isNews && !isLeftOut && follower.destination == .inbox)
                let isNew = try follower.items.add(key, kind: record.item.kind, sortedAt: published, arrival)
                // A video that they had saved on its own joins its channel.
                if !isNew, !follower.hasRemoved { try follower.items.setParent(feed, of: key) }
                if isNews, record.item.kind.traits.isQueued { news[follower.user, default: []].append(key) }
                if isNews, record.item.episode?.transcripts != nil {
                    try TranscriptStore(db: db).requestPublishers(of: key)
                }
            }
        }
        for follower in followers { try follower.queue(news[follower.user] ?? [], now: now) }
    }
}

extension Library {
    /// A bulk write. An import syncs once for its whole batch, before it answers.
    func writeFeeds<Value: Sendable>(_ body: @escaping @Sendable (FeedStore) throws -> Value) async throws -> Value {
        try await database.writeInBulk { try body(FeedStore(db: $0, now: now())) }
    }
}

struct StoredEpisode {
    let key: ItemKey
    let digest: Int64?
    let isUnlisted: Bool
    let identity: EpisodeIdentity

    /// Those that a user has under a feed, with any that only they were given.
    static func all(under feed: ItemKey, of user: User, in db: Connection) throws -> [StoredEpisode] {
        try all(
            where: "i.id IN (SELECT item_id FROM user_item WHERE user_id = \(user.id) AND parent_id = \(feed))", in: db)
    }

    /// - Parameter condition: On `item i`.
    static func all(where condition: SQL, in db: Connection) throws -> [StoredEpisode] {
        try db.all(
            "SELECT id, digest, unlisted, guid, coalesce(media_url, url), title, published FROM item i WHERE \(condition)"
        ) { row in
            StoredEpisode(
                key: try row.next(), digest: row.optional(), isUnlisted: try row.next(),
                identity: EpisodeIdentity(
                    guid: row.optional(), link: row.optional(), title: try row.next(), published: row.optional()))
        }
    }
}
