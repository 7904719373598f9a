import SQLite
import SatchelModel

extension Subscriptions {
    /// Points a subscription at another address, once that has been seen to hold a feed. Other users stay where they are.
    ///
    /// Episodes keep their tags, positions and files, and the stored password goes along within its origin. The feed
    /// is the user's own from then on, since what it holds may not be for everyone who follows the new address.
    package func relocate(_ id: String, to given: Source) async throws -> LibraryItem {
        guard let old = try await library.items(of: user).read({ try records(of: .only([id]), reader: $0) }).first
        else { throw LibraryError.noSuchItem(id) }
        var wanted = given
        if wanted.credentials == nil, old.credentials?.apply(to: given.address) == true {
            wanted.credentials = old.credentials
        }
        let reader = SourceReader(client: library.client, services: try await library.services())
        let (source, loaded) = try await reader.read(wanted)
        let feed = try PreparedFeed(await reader.fetcher(for: source).complete(loaded, allPages: true))

        return try await library.database.write { db in
            let store = FeedStore(db: db, now: library.now())
            let alreadyFollowed = try db.subscribedFeed(at: feed.address, of: user)
            let key = try store.save(feed, to: ownFeed(replacing: old, with: feed, store: store)).key
            try store.setCredentials(source.credentials, of: key)
            for other in [old.key, alreadyFollowed?.key].compactMap(\.self) {
                guard other != key, try db.isSubscribed(user, to: other) else { continue }
                try SubscriptionMove(db: db, now: store.now, source: other, target: key).move(user)
            }
            return try ItemReader(db: db, user: user, folder: library.folder).item(key)
        }
    }

    /// The old feed itself if nobody else has it, and otherwise another that is the user's alone.
    private func ownFeed(replacing old: FeedRecord, with feed: PreparedFeed, store: FeedStore) throws -> ItemKey {
        let db = store.db
        if try db.exists("SELECT 1 FROM user_item WHERE item_id = \(old.key) AND user_id != \(user.id)") {
            return try FeedRecord.at(feed.address, ownerID: user.id, in: db)?.key
                ?? store.create(feed.show, at: feed.address, ownerID: user.id)
        }
        // Someone who adds the old address later must get that feed, not this one.
        try db.run("DELETE FROM feed_address WHERE feed_id = \(old.key)")
        try db.run("UPDATE feed SET owner_id = \(user.id) WHERE item_id = \(old.key)")
        return old.key
    }
}
