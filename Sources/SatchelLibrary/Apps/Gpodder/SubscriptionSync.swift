import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// A user's devices and subscriptions, as podcast apps see them. All of the devices share one list.
package struct SubscriptionSync: Sendable {
    package struct Device: Encodable, Sendable {
        package let id, caption, type: String
        package let subscriptions: Int
    }

    package struct Delta: Encodable, Sendable {
        package let add, remove: [String]
        package let timestamp: Int
    }

    package struct Receipt: Sendable {
        package let timestamp: Int
        /// The addresses that cannot be followed from here, such as files on the device.
        package let ignored: [String]
    }

    private static let deviceTypes = ["desktop", "laptop", "mobile", "server", "other"]
    private static let feedLimit = 10_000

    let library: Library
    let grant: Grant

    private var user: User { grant.user }

    package func devices() async throws -> [Device] {
        try await library.database.read { db in
            let count = try SyncedFeeds(of: user, for: grant.tokenID, in: db).all.count(where: \.isSubscribed)
            return try db.all("SELECT id, caption, type FROM sync_device WHERE user_id = \(user.id)") {
                Device(id: try $0.next(), caption: try $0.next(), type: try $0.next(), subscriptions: count)
            }
        }
    }

    package func describe(device: String, caption: String?, type: String?) async throws {
        guard type.map(Self.deviceTypes.contains) != false else {
            throw LibraryError.invalid(
                Message("type is one of {choices}", ["choices": Self.deviceTypes.joined(separator: ", ")]))
        }
        guard caption?.count ?? 0 <= 200 else {
            throw LibraryError.invalid(Message("caption has at most 200 characters"))
        }
        try await library.database.write { db in
            try db.register(device: device, of: user)
            try db.run(
                """
                UPDATE sync_device SET caption = coalesce(\(caption), caption), type = coalesce(\(type), type)
                WHERE user_id = \(user.id) AND id = \(device)
                """)
        }
    }

    package func urls() async throws -> [String] { try await subscribed().map(\.feedURL) }

    package func opml() async throws -> String {
        OPML(title: "Satchel subscriptions", subscriptions: try await subscribed()).xml
    }

    /// Each feed whose subscription has changed, as it stands now, and so never in both lists.
    package func changes(since: Int, for device: String) async throws -> Delta {
        try await library.writeHistory(.relaxed) { db, now in
            try db.register(device: device, of: user)
            let feeds = try SyncedFeeds(of: user, for: grant.tokenID, in: db).all
            let start = try cursor(of: device, in: db).start(since: since, now: now)
            let changed = Set(try db.values(arrivals(since: start), as: ItemKey.self))
            let kept = feeds.filter(\.isSubscribed)
            let keptAddresses = Set(kept.flatMap(\.knownURLs).map(SyncedFeeds.key))
            // AntennaPod deletes a removed feed without asking, so a first sync removes nothing.
            let gone = feeds.filter { since > 0 && changed.contains($0.key) && !$0.isSubscribed }
            // An app may or may not have followed a move, and removes only an exact match.
            let goneURLs = gone.flatMap(\.knownURLs).filter { !keptAddresses.contains(SyncedFeeds.key(of: $0)) }
            return Delta(
                add: kept.filter { since == 0 || changed.contains($0.key) }.map(\.url).withoutRepeats(),
                remove: goneURLs.withoutRepeats(), timestamp: Int(now.timeIntervalSince1970))
        }
    }

    /// Stores all of it or none. The server's background work then fetches the new feeds.
    ///
    /// - Parameter removed: Nil if `added` is the device's whole list. What it added earlier and now lacks is removed.
    package func update(adding added: [String], removing removed: [String]?, from device: String) async throws
        -> Receipt
    {
        guard added.count + (removed?.count ?? 0) <= Self.feedLimit else {
            throw LibraryError.invalid(
                Message("there are too many feeds (the limit is {limit})", ["limit": Self.feedLimit]),
                code: .limitExceeded)
        }
        // Passwords count here, because an app changes one by removing the old address and adding the new.
        let addedURLs = Set(added.map(\.percentDecoded))
        if let both = removed?.first(where: { addedURLs.contains($0.percentDecoded) }) {
            throw LibraryError.invalid(Message("{address} is in both add and remove", ["address": WebAddress(both)]))
        }
        // An app that follows one of Satchel's private feeds must not make Satchel follow itself.
        let wanted = added.withoutRepeats(of: SyncedFeeds.key).filter { !PrivateFeed.isOwnAddress($0) }
        // Kasts uploads every feed that it has, and gives up the whole sync at an error.
        let sources = wanted.map { (url: $0.trimmed, source: try? Source(link: $0)) }
        let ignored = sources.filter { $0.source == nil }.map(\.url)
        return try await library.writeHistory { db, now in
            try db.register(device: device, of: user)
            let feeds = try SyncedFeeds(of: user, for: grant.tokenID, in: db)
            try cursor(of: device, in: db).pushing(at: now, unlessArrived: arrivals) {
                let listed = Set(added.compactMap { feeds[$0]?.key })
                let leaving = removed?.compactMap { feeds[$0] } ?? feeds.all.filter { $0.device == device }
                for feed in leaving where feed.isSubscribed && !listed.contains(feed.key) {
                    try ChangeWriter(db: db, user: user, now: now).perform(.remove, on: feed.key)
                }
                let store = FeedStore(db: db, now: now)
                for case (let url, let source?) in sources {
                    let known = feeds[url]
                    if let known, known.isSubscribed {
                        if known.url != url { try takePassword(of: source, spelled: url, for: known.key, store) }
                    } else {
                        try subscribe(to: source, spelled: url, known: known?.key, device, store)
                    }
                }
            }
            return Receipt(timestamp: Int(now.timeIntervalSince1970), ignored: ignored)
        }
    }

    private func subscribe(
        to source: Source, spelled url: String, known: ItemKey?, _ device: String, _ store: FeedStore
    ) throws {
        let show = Item(kind: .show, title: source.address.displayName)
        let key = try (source.credentials == nil ? known : nil) ?? store.unread(show, at: source, for: user)
        try store.db.run(
            "REPLACE INTO sync_feed VALUES (\(key), \(user.id), \(url.addressWithoutPassword), \(device))")
        try takePassword(of: source, spelled: url, for: key, store)
        // Even if it is known, because nobody may have followed it for a while.
        try fetchAtOnce(key, store)
        try store.subscribe(user, to: key)
    }

    /// Remembers how this token spells a private feed, and uses its password from now on.
    private func takePassword(of source: Source, spelled url: String, for key: ItemKey, _ store: FeedStore) throws {
        guard let credentials = source.credentials else { return }
        try store.db.run("REPLACE INTO sync_password VALUES (\(key), \(user.id), \(grant.tokenID), \(url))")
        guard try FeedRecord.with(key: key, in: store.db)?.ownerID == user.id else { return }
        try store.setCredentials(credentials, of: key)
        try fetchAtOnce(key, store)
    }

    private func fetchAtOnce(_ key: ItemKey, _ store: FeedStore) throws {
        let isAskedToWait = try store.db.exists(
            "SELECT 1 FROM feed WHERE item_id = \(key) AND not_before >= \(store.now)")
        if !isAskedToWait { try store.scheduleCheck(of: key, at: nil) }
    }

    private func subscribed() async throws -> [OPML.Subscription] {
        try await library.database.read { db in
            try SyncedFeeds(of: user, for: grant.tokenID, in: db).all.filter(\.isSubscribed).map {
                .init(title: $0.title, feedURL: $0.url)
            }
        }
    }

    private func cursor(of device: String, in db: Connection) -> SyncCursor {
        SyncCursor(db: db, tokenID: grant.tokenID, topic: "subscriptions " + device)
    }

    private func arrivals(since start: Date) -> SQL {
        "SELECT item_id FROM \(Connection.arrivals(in: "'removed'", of: user, since: start))"
    }
}

extension Connection {
    /// Apps do not always announce a device before they use it.
    func register(device: String, of user: User) throws {
        guard device.count <= 200, !device.isEmpty,
            device.allSatisfy({ $0.isLetter || $0.isNumber || "._- ".contains($0) })
        else {
            throw LibraryError.invalid(
                Message("a device's id has 1 to 200 letters, digits, dots, dashes or underscores"))
        }
        try run("INSERT OR IGNORE INTO sync_device (user_id, id) VALUES (\(user.id), \(device))")
    }
}
