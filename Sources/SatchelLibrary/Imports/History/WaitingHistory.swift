import Foundation
import SQLite
import SatchelBase
import SatchelFormats

/// Keeps what other apps have said of episodes and books that are not in the library, and applies it when they come.
struct WaitingHistory {
    /// A row, as `export json` has it.
    struct Exported: Codable, Sendable {
        /// The digest of the feed's address. It is text, because many readers of JSON round a large number.
        let feed: String
        let entry: AppHistory.Entry
    }

    fileprivate static let bookKey: Int64 = 0

    let db: Connection
    let now: Date

    /// - Parameter address: Nil for books.
    func keep(_ entries: [AppHistory.Entry], ofFeedAt address: WebAddress?, for user: User) throws {
        let key = address.map { Self.key(of: $0.text) } ?? Self.bookKey
        for entry in entries { try insert(entry, under: key, for: user) }
    }

    /// Call when a feed has gained episodes or a follower.
    func applyToEpisodes(of feed: ItemKey) throws {
        guard try db.exists("SELECT 1 FROM waiting_history") else { return }
        let keys = try keys(of: feed)
        for user in try users(waitingUnder: keys) where try db.isSubscribed(user, to: feed) {
            _ = try HistoryWriter(db: db, user: user, now: now).apply(take(under: keys, from: user), under: feed)
        }
    }

    /// Call when books have been added.
    func applyToBooks() throws {
        for user in try users(waitingUnder: [Self.bookKey]) {
            _ = try HistoryWriter(db: db, user: user, now: now).apply(toBooks: take(under: [Self.bookKey], from: user))
        }
    }

    /// For a feed whose passwords are being erased. The addresses of its episodes may hold tokens too.
    func forget(_ feed: ItemKey) throws {
        for key in try keys(of: feed) {
            try db.run(
                """
                DELETE FROM waiting_history WHERE feed_key = \(key)
                    AND user_id IN (SELECT owner_id FROM feed WHERE item_id = \(feed))
                """)
        }
    }

    func all(of user: User) throws -> [Exported] {
        try db.all("SELECT feed_key, json FROM waiting_history WHERE user_id = \(user.id)") {
            Exported(feed: String(try $0.next(Int64.self)), entry: try PackedColumn.decode($0.next()))
        }
    }

    func restore(_ rows: [Exported], for user: User) throws {
        for row in rows {
            if let key = Int64(row.feed) { try insert(row.entry, under: key, for: user) }
        }
    }

    private func insert(_ entry: AppHistory.Entry, under key: Int64, for user: User) throws {
        let json = try PackedColumn.encode(entry)
        try db.run(
            "INSERT OR IGNORE INTO waiting_history VALUES (\(key), \(user.id), \(Digest.of(Array(json.utf8))), \(json))"
        )
    }

    private func take(under keys: [Int64], from user: User) throws -> [AppHistory.Entry] {
        try keys.flatMap { key in
            try db.all("DELETE FROM waiting_history WHERE feed_key = \(key) AND user_id = \(user.id) RETURNING json") {
                try PackedColumn.decode($0.next())
            }
        }
    }

    private func users(waitingUnder keys: [Int64]) throws -> [User] {
        try keys.flatMap { key in
            try db.all(
                "SELECT id, name FROM user WHERE EXISTS (SELECT 1 FROM waiting_history WHERE feed_key = \(key) AND user_id = id)"
            ) { try User(&$0) }
        }.withoutRepeats()
    }

    private func keys(of feed: ItemKey) throws -> [Int64] {
        try db.values("SELECT url FROM feed_address WHERE feed_id = \(feed)").map(Self.key).withoutRepeats()
    }

    /// It is stored and exported, so it must never change.
    private static func key(of url: String) -> Int64 {
        let address = WebAddress(url)
        return Digest.of(Array("\(address.host)\(address.path)?\(address.query ?? "")".percentDecoded.utf8))
    }
}

extension Library {
    func applyHistoryWaitingForBooks() async throws {
        let isAnyWaiting = try await database.read {
            try $0.exists("SELECT 1 FROM waiting_history WHERE feed_key = \(WaitingHistory.bookKey)")
        }
        guard isAnyWaiting else { return }
        try await database.writeInBulk { try WaitingHistory(db: $0, now: now()).applyToBooks() }
    }
}
