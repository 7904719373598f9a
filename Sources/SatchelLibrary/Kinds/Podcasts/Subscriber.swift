import SQLite
import SatchelBase
import SatchelModel

/// Stores a subscription. Users share a public feed; a private one belongs to its user alone.
struct Subscriber: Sendable {
    let library: Library
    let user: User
    let tags: [Tag]

    /// The show, if the user has it already and there is nothing to fetch.
    func existing(at address: WebAddress, credentials: Credentials?) async throws -> AddReport.Entry? {
        let key = try await library.database.read { db -> ItemKey? in
            guard let feed = try db.subscribedFeed(at: address, of: user), feed.hasBeenRead,
                credentials == nil || credentials == feed.credentials
            else { return nil }
            return feed.key
        }
        guard let key else { return nil }
        return try await library.writeFeeds { try finish(key, isNew: false, store: $0) }
    }

    /// - Parameter listedAs: The address that led to `source`, under which the feed may be waiting since an import.
    func subscribe(to feed: PreparedFeed, from source: Source, listedAs: WebAddress) async throws -> AddReport.Entry {
        try await library.writeFeeds { store in
            if source.address.filePath != nil,
                let copy = try subscribedFile(withDigest: feed.validators.bodyDigest, in: store.db)
            {
                return try finish(copy.key, isNew: false, store: store)
            }
            let addresses = [source.address, feed.address, listedAs]
            let previous = try addresses.firstValue { try store.db.subscribedFeed(at: $0, of: user) }
            let stored = try store.findOrCreate(feed.show, for: source, knownAs: addresses, user: user)
            let key = try store.save(feed, to: stored).key
            try store.remember(source.address, of: key)
            if let previous, previous.key != key, try store.db.isSubscribed(user, to: previous.key) {
                try SubscriptionMove(db: store.db, now: store.now, source: previous.key, target: key).move(user)
            }
            return try finish(key, isNew: previous?.hasBeenRead != true, store: store)
        }
    }

    /// Subscribes to a feed that could not be read, so that a later refresh tries it again.
    func keep(_ show: Item, at source: Source, failingWith error: any Error) async throws -> AddReport.Entry {
        try await library.writeFeeds { store in
            if let feed = try store.db.subscribedFeed(at: source.address, of: user) {
                return try finish(feed.key, isNew: false, store: store)
            }
            let key = try store.unread(show, at: source, for: user)
            try store.recordFailure(error, of: key)
            return try finish(key, isNew: true, store: store)
        }
    }

    /// A feed file with the same bytes, unless it has been deleted since.
    private func subscribedFile(withDigest digest: Int64?, in db: Connection) throws -> FeedRecord? {
        try FeedRecord.all(where: "f.owner_id = \(user.id) AND f.body_digest = \(digest)", in: db)
            .first { try $0.address.filePath.map(File.exists) == true && db.isSubscribed(user, to: $0.key) }
    }

    private func finish(_ key: ItemKey, isNew: Bool, store: FeedStore) throws -> AddReport.Entry {
        if try !store.db.isSubscribed(user, to: key) { try store.subscribe(user, to: key) }
        let reader = ItemReader(db: store.db, user: user, folder: library.folder)
        let present = try reader.item(key).tags
        for tag in tags where !present.contains(tag) {
            try ChangeWriter(db: store.db, user: user, now: store.now).perform(.tag(tag), on: key)
        }
        return AddReport.Entry(item: try reader.item(key), isNew: isNew)
    }
}
