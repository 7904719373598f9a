import SQLite
import SatchelKit

extension Subscriptions {
    /// Points a subscription at another address, once that has been seen to hold a feed. Other users stay where they are.
    ///
    /// Episodes keep their tags, positions and files, and the stored password goes along within its origin.
    package func relocate(_ id: String, to given: Source) async throws -> Item {
        guard let old = try await library.items(of: user).read({ try records(of: .only([id]), reader: $0) }).first
        else { throw LibraryError.noSuchItem(id) }
        var wanted = given
        if wanted.credentials == nil, old.credentials?.apply(to: given.address) == true {
            wanted.credentials = old.credentials
        }
        let reader = SourceReader(client: library.client, services: try await library.services())
        let (source, loaded) = try await reader.read(wanted)
        let feed = try PreparedFeed(await reader.fetcher(for: source).complete(loaded, allPages: true))
        let ownerID = source.ownerID(for: user)

        return try await library.database.write { db in
            let store = FeedStore(db: db, now: library.now())
            let isShared = try db.exists("SELECT 1 FROM user_item WHERE item_id = \(old.key) AND user_id != \(user.id)")
            var key = old.key
            if isShared {
                key =
                    try FeedRecord.at(feed.address, ownerID: ownerID, in: db)?.key
                    ?? store.create(feed.show, at: feed.address, ownerID: ownerID)
            } else {
                // Someone who adds the old address later must get that feed, not this one.
                try db.run("DELETE FROM feed_address WHERE feed_id = \(key)")
                try db.run("UPDATE feed SET owner_id = \(ownerID) WHERE item_id = \(key)")
            }
            key = try store.save(feed, to: key).key
            try store.setCredentials(source.credentials, of: key)
            if isShared, key != old.key {
                try SubscriptionMove(db: db, now: store.now, source: old.key, target: key).move(user)
            }
            return try ItemReader(db: db, user: user, folder: library.folder).item(key)
        }
    }
}
