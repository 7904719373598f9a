import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// The one door for what a person does. When a call returns, the change is on disk.
package struct Changes: Sendable {
    let library: Library
    let user: User

    /// Does something now to items in the library: to all of them or, if one is missing, to none.
    package func perform(_ actions: [Action], on ids: [String]) async throws {
        try await write { writer in
            let reader = ItemReader(db: writer.db, user: user, folder: library.folder)
            for key in try ids.map({ try reader.key(of: $0, evenIfRemoved: actions.contains(.restore)) }) {
                for action in actions { try writer.perform(action, on: key) }
            }
        }
    }

    /// Marks as played those of a selection that can be. A list by tag also holds shows, photos and places.
    package func markPlayed(_ ids: [String]) async throws {
        let items = try await library.items(of: user).items(ids)
        try await perform(Action.markPlayed, on: items.filter(\.kind.traits.canBeFinished).map(\.id))
    }

    /// Gives everything that has one tag another in its place, which merges the two if both exist.
    package func rename(_ old: Tag, to new: Tag) async throws {
        try await write { writer in
            let keys: [ItemKey] = try writer.db.values(
                "SELECT item_id FROM item_tag WHERE user_id = \(user.id) AND tag = \(old)")
            guard !keys.isEmpty else {
                throw LibraryError.notFound(Message("nothing has the tag \"{tag}\"", ["tag": old.name]))
            }
            try writer.db.run("UPDATE token SET tag = \(new) WHERE user_id = \(user.id) AND tag = \(old)")
            for key in keys where old != new {
                for action in [Action.tag(new), .untag(old)] { try writer.perform(action, on: key) }
            }
        }
    }

    func write<Value: Sendable>(_ body: @escaping @Sendable (ChangeWriter) throws -> Value) async throws -> Value {
        try await library.writeHistory { db, now in try body(ChangeWriter(db: db, user: user, now: now)) }
    }
}

extension Library {
    /// A write that compares times with the stored ones, which it first repairs if the clock has run ahead.
    func writeHistory<Value: Sendable>(
        _ durability: Database.Durability = .full, _ body: @escaping @Sendable (Connection, _ now: Date) throws -> Value
    ) async throws -> Value {
        try await database.write(durability) { db in
            let now = now()
            try ClockRepair(db: db, now: now).repairHistory()
            return try body(db, now)
        }
    }
}
