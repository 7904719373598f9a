import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// Someone in the household, as the others see them.
package struct Person: Encodable, Sendable {
    /// What they sign in with.
    package let name: String
    package let displayName: String
}

/// An item that one user has sent to another.
package struct Share: Encodable, Sendable {
    package let id: Int64
    package let item: String
    package let kind: Item.Kind
    package let title: String
    package let parentTitle: String?
    package let from: Person
    package let to: Person
    package let sent: Date
    package let seconds: Double?
    package let location: BookLocation?
    /// Whether it is in the recipient's Inbox. One that is not is a book that they have opened.
    package let waiting: Bool
}

/// What one user sends to the others and gets from them. Nothing enters a library until its user opens it.
package struct Shares: Sendable {
    /// Where the recipient begins, unless they have begun already.
    package enum Start: Sendable {
        case beginning
        case sendersPosition
        case seconds(Double)
    }

    let library: Library
    let user: User

    /// Everyone else.
    package func people() async throws -> [Person] {
        try await library.database.read { db in
            try db.all("SELECT name, coalesce(display_name, name) FROM user WHERE id != \(user.id) ORDER BY 2") {
                try Person(&$0)
            }
        }
    }

    /// What waits for the user, newest first.
    package func received() async throws -> [Share] {
        try await library.database.read {
            try ShareStore(db: $0).all(where: "recipient_id = \(user.id) AND is_waiting")
        }
    }

    /// What the user can take back, newest first.
    package func sent() async throws -> [Share] {
        try await library.database.read { try ShareStore(db: $0).all(where: "sender_id = \(user.id)") }
    }

    /// False for what is private, and for another's book.
    package func mayShare(_ id: String) async throws -> Bool {
        try await library.database.read { try ShareStore(db: $0).mayShare(reader(in: $0).key(of: id), by: user) }
    }

    /// Sending it to the same person again puts it into their Inbox again.
    package func send(_ id: String, to name: String, from start: Start) async throws -> Share {
        let recipient = try await library.users.named(name)
        guard recipient != user else { throw LibraryError.invalid(Message("choose someone other than yourself")) }
        return try await library.database.write { db in
            let store = ShareStore(db: db)
            let key = try reader(in: db).key(of: id)
            guard try store.mayShare(key, by: user) else { throw LibraryError.forbidden(Self.refusal) }
            let item = try reader(in: db).item(key)
            let (seconds, location) = try point(in: item, for: start)
            let shareID: Int64? = try db.value(
                """
                INSERT INTO share (item_id, recipient_id, sender_id, sent_at, seconds, location)
                VALUES (\(key), \(recipient.id), \(user.id), \(library.now()), \(seconds), \(try location.map(PackedColumn.encode)))
                ON CONFLICT DO UPDATE
                    SET sent_at = excluded.sent_at, seconds = excluded.seconds, location = excluded.location, is_waiting = 1
                RETURNING id
                """)
            return try store.first(where: "s.id = \(shareID)")
        }
    }

    /// Puts the item into the user's library. For an episode, they follow its show.
    package func open(_ id: String) async throws -> LibraryItem {
        try await library.writeFeeds { feeds in
            let db = feeds.db
            let share = try ShareStore(db: db).first(
                where: "s.id = \(Int64(id)) AND recipient_id = \(user.id) AND is_waiting")
            let key = try ShareOpener(feeds: feeds, user: user).open(share)
            try ShareStore(db: db).stopWaiting(share)
            return try reader(in: db).describedItem(key)
        }
    }

    /// The sender takes it back, and the recipient dismisses it.
    package func remove(_ id: String) async throws {
        try await library.database.write { db in
            let store = ShareStore(db: db)
            let share = try store.first(where: "s.id = \(Int64(id)) AND \(user.id) IN (sender_id, recipient_id)")
            if share.from.name == user.name {
                try store.takeBack(where: "id = \(share.id)")
            } else {
                try store.stopWaiting(share)
            }
        }
    }

    package static var refusal: Message {
        Message("a private feed, a private check-in and someone else's book cannot be shared")
    }

    private func point(in item: LibraryItem, for start: Start) throws -> (Double?, BookLocation?) {
        switch start {
        case .beginning:
            return (nil, nil)
        case .sendersPosition:
            return (item.state.positionSeconds, item.state.location)
        case .seconds(let seconds):
            guard Action.position(seconds: seconds).applies(to: item.kind) else {
                throw LibraryError.invalid(Message("only what plays can be shared at a time"))
            }
            return (seconds, nil)
        }
    }

    private func reader(in db: Connection) -> ItemReader {
        ItemReader(db: db, user: user, folder: library.folder)
    }
}

extension Person {
    /// Reads a name and a display name.
    init(_ row: inout Row) throws {
        self.init(name: try row.next(), displayName: try row.next())
    }
}
