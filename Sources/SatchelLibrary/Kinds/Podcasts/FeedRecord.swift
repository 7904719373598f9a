import Foundation
import SQLite
import SatchelBase

/// What the library knows about fetching one feed.
struct FeedRecord: Sendable {
    /// The `owner_id` of a feed that users share.
    static let shared: Int64 = 0

    let key: ItemKey
    let id: String
    let title: String
    let address: WebAddress
    let ownerID: Int64
    let hasBeenRead: Bool
    let hasAllPages: Bool
    let failures: Int
    let notBefore: Date?
    let validators: Validators
    var credentials: Credentials?

    /// - Parameter condition: On `feed f` and its `item i`.
    static func all(where condition: SQL, in db: Connection) throws -> [FeedRecord] {
        try db.all(
            """
            SELECT i.id, i.public_id, i.title, i.url, f.owner_id, f.episode_count IS NOT NULL, f.has_all_pages, f.failures,
                f.not_before, f.etag, f.last_modified, f.body_digest, f.credential_origin, f.username, f.password
            FROM feed f JOIN item i ON i.id = f.item_id WHERE \(condition)
            """
        ) { row in
            var record = FeedRecord(
                key: try row.next(), id: try row.next(), title: try row.next(), address: try row.next(),
                ownerID: try row.next(), hasBeenRead: try row.next(), hasAllPages: try row.next(),
                failures: try row.next(), notBefore: row.optional(),
                validators: Validators(etag: row.optional(), lastModified: row.optional(), bodyDigest: row.optional()))
            if let origin: String = row.optional() {
                record.credentials = Credentials(origin: origin, username: try row.next(), password: try row.next())
            }
            return record
        }
    }

    static func with(key: ItemKey, in db: Connection) throws -> FeedRecord? {
        try all(where: "f.item_id = \(key)", in: db).first
    }

    /// The feed that is, or once was, at an address.
    static func at(_ address: WebAddress, ownerID: Int64, in db: Connection) throws -> FeedRecord? {
        try all(
            where: "f.item_id = (SELECT feed_id FROM feed_address WHERE url = \(address) AND owner_id = \(ownerID))",
            in: db
        )
        .first
    }
}

extension Connection {
    func subscribedFeed(at address: WebAddress, of user: User) throws -> FeedRecord? {
        try [user.id, FeedRecord.shared].compactMap { try FeedRecord.at(address, ownerID: $0, in: self) }
            .first { try isSubscribed(user, to: $0.key) }
    }

    func isOwnFeed(_ feed: ItemKey, of user: User) throws -> Bool {
        try exists("SELECT 1 FROM feed WHERE item_id = \(feed) AND owner_id = \(user.id)")
    }

    func isSubscribed(_ user: User, to feed: ItemKey) throws -> Bool {
        try exists("SELECT 1 FROM user_item WHERE item_id = \(feed) AND user_id = \(user.id) AND removed = 0")
    }
}
