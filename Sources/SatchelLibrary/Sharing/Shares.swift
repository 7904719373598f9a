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

    package struct Lists: Encodable, Sendable {
        package let received: [Share]
        package let sent: [Share]
    }

    let library: Library
    let user: User

    /// Everyone else.
    package func people() async throws -> [Person] {
        try await library.profiles.everyone().filter { $0.name != user.name }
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

    package func all() async throws -> Lists {
        Lists(received: try await received(), sent: try await sent())
    }

    /// Why the item cannot be shared. Nil if it can.
    package func obstacle(to id: String) async throws -> Message? {
        try await library.database.read { try ShareStore(db: $0).obstacle(to: reader(in: $0).key(of: id), by: user) }
    }

    /// Sending it to the same person again puts it into their Inbox again.
    package func send(_ id: String, to name: String, from start: Start) async throws -> Share {
        try await library.changes(of: user).write { writer in
            let db = writer.db
            let recipient = try Users.named(name, in: db)
            let key = try reader(in: db).key(of: id)
            try writer.perform(.share(offer(of: reader(in: db).item(key), to: recipient, from: start)), on: key)
            return try ShareStore(db: db).first(
                where: "s.item_id = \(key) AND sender_id = \(user.id) AND recipient_id = \(recipient.id)")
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

    private func offer(of item: LibraryItem, to recipient: User, from start: Start) throws -> ShareOffer {
        switch start {
        case .beginning:
            return ShareOffer(to: recipient.name)
        case .sendersPosition:
            return ShareOffer(to: recipient.name, seconds: item.state.positionSeconds, location: item.state.location)
        case .seconds(let seconds):
            guard Action.position(seconds: seconds).applies(to: item.kind) else {
                throw LibraryError.invalid(Message("only what plays can be shared at a time"))
            }
            return ShareOffer(to: recipient.name, seconds: seconds)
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
