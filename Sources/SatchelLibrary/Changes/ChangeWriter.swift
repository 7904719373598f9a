import Foundation
import SQLite
import SatchelKit

/// Logs changes and gives them their effect, inside a transaction. For each field the latest change wins.
struct ChangeWriter {
    /// Orders changes: by time, then by id.
    private typealias Stamp = (at: Int64, id: String)

    let db: Connection
    let user: User
    let now: Date

    /// A removed item still takes changes, so that the result is the same in any order of arrival.
    func apply(_ change: Change) throws -> Change.Status {
        let id = change.id.uuidString.lowercased()
        if try db.exists("SELECT 1 FROM change WHERE user_id = \(user.id) AND id = \(id)") { return .duplicate }
        guard let key = try db.locate(change.item, for: user)?.key else { return .rejected }
        return try record(change.action, on: key, stamp: (min(change.at, now).microseconds, id))
    }

    /// What is done here and now always takes effect, even if the clock has been set back.
    func perform(_ action: Action, on key: ItemKey) throws {
        let earliest = try latest(action.field, of: key).map { $0.at + 1 } ?? .min
        _ = try record(action, on: key, stamp: (max(now.microseconds, earliest), UUID().uuidString.lowercased()))
    }

    /// Hands an item's history to another item, where it competes with that item's own.
    func transferHistory(from old: ItemKey, to new: ItemKey, except excluded: String? = nil) throws {
        let mine: SQL = "user_id = \(user.id) AND field IS NOT \(excluded)"
        guard try db.run("UPDATE change SET item_id = \(new) WHERE item_id = \(old) AND \(mine)") > 0 else { return }
        let history = try db.all("SELECT action, at FROM change WHERE item_id = \(new) AND \(mine) ORDER BY at, id") {
            (action: try PackedColumn.decode($0.next()) as Action, at: try $0.next(Int64.self))
        }
        for (action, at) in history { try takeEffect(action, on: new, at: at) }
    }

    private func record(_ action: Action, on key: ItemKey, stamp: Stamp) throws -> Change.Status {
        let wins = try latest(action.field, of: key).map { stamp > $0 } ?? true
        // The time as rank puts it last, and gives the same order whenever the change arrives.
        let action = action == .queue(rank: nil) ? .queue(rank: Double(stamp.at) / 1e6) : action
        try db.run(
            """
            INSERT INTO change (user_id, id, at, arrived_at, item_id, field, action, applied)
            VALUES (\(user.id), \(stamp.id), \(stamp.at), \(now), \(key), \(action.field), \(try PackedColumn.encode(action)), \(wins))
            """)
        if wins { try takeEffect(action, on: key, at: stamp.at) }
        return wins ? .applied : .stale
    }

    private func latest(_ field: String, of key: ItemKey) throws -> Stamp? {
        try db.first(
            """
            SELECT at, id FROM change WHERE user_id = \(user.id) AND item_id = \(key) AND field = \(field)
            ORDER BY at DESC, id DESC LIMIT 1
            """
        ) { (try $0.next(), try $0.next()) }
    }

    private func takeEffect(_ action: Action, on key: ItemKey, at: Int64) throws {
        let row: SQL = "item_id = \(key) AND user_id = \(user.id)"
        func set(_ assignments: SQL) throws { try db.run("UPDATE user_item SET \(assignments) WHERE \(row)") }
        switch action {
        case .tag(let tag):
            try db.run(
                "INSERT OR IGNORE INTO item_tag SELECT user_id, item_id, \(tag), sort_key FROM user_item WHERE \(row)")
        case .untag(let tag): try db.run("DELETE FROM item_tag WHERE \(row) AND tag = \(tag)")
        case .position(let seconds): try set("position = \(seconds), position_at = \(at)")
        case .played(let isPlayed): try set("played = \(isPlayed)")
        case .queue(let rank): try set("queue_rank = \(rank)")
        case .unqueue: try set("queue_rank = NULL")
        case .dismiss, .undismiss: try set("inbox = \(action == .undismiss)")
        case .rules(let rules):
            try set("fetch_newest = \(rules.fetchNewest), delete_played = \(rules.deleteAfterPlaying)")
        case .location(let location): try set("location = \(try PackedColumn.encode(location)), location_at = \(at)")
        case .edit(let edits):
            let title = try edits.title ?? db.value("SELECT title FROM item WHERE id = \(key)") ?? ""
            try set(
                "edits = \(try PackedColumn.encode(edits)), title_key = iif(kind = 'book', \(BookStore.titleKey(title)), NULL)"
            )
            try db.index(edits.words, of: key, field: action.field, for: user)
        case .note(_, let content): try db.index(content?.words, of: key, field: action.field, for: user)
        case .hideShorts(let isHidden):
            try set("hides_shorts = \(isHidden)")
            try db.run(
                """
                UPDATE user_item SET removed = (removed & ~4) | (\(isHidden) << 2)
                WHERE user_id = \(user.id) AND parent_id = \(key) AND NOT saved
                AND (SELECT details ->> 'short' FROM item WHERE id = item_id)
                """)
        case .remove, .restore:
            try set("removed = (removed & ~1) | \(action == .remove)")
            try setChildren(of: key, removed: action == .remove)
        }
    }

    /// A saved video does not go with its channel: it leaves it, and joins it again when the channel returns.
    private func setChildren(of key: ItemKey, removed isRemoved: Bool) throws {
        try db.run(
            """
            UPDATE user_item SET parent_id = \(isRemoved ? nil : key)
            WHERE user_id = \(user.id) AND saved AND item_id IN (SELECT id FROM item WHERE parent_id = \(key))
            """)
        try db.run(
            """
            UPDATE user_item SET removed = (removed & ~2) | (\(isRemoved) << 1)
            WHERE user_id = \(user.id) AND parent_id = \(key) AND (removed >> 1) & 1 != \(isRemoved)
            """)
    }
}
