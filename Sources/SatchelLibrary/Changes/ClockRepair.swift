import Foundation
import SQLite

/// Pulls back the times that were stored while the clock ran ahead, inside a transaction.
///
/// Left alone, a change from next year would beat every other until then, and a feed would wait as long for its check.
struct ClockRepair {
    private struct FutureChange {
        let sequence, userID: Int64
        let id: String
        let at: Int64
        let key: ItemKey
        let action: Action?
    }

    /// A clock that is merely being tuned steps back by less.
    private static let tolerance: TimeInterval = 60
    /// The start of 2026. A clock that says less has lost its time, and it is the stored times that are right.
    private static let earliestCredible = Date(timeIntervalSince1970: 1_767_225_600)

    let db: Connection
    let now: Date

    /// The latest time that can have been stored by a clock that was right.
    private var limit: Date { now < Self.earliestCredible ? .distantFuture : now + Self.tolerance }

    /// Repairs the history, and makes whatever was put off from a future time due now.
    func repairAll() throws {
        try repairHistory()
        try db.run(
            """
            UPDATE feed SET checked_at = \(now), next_check_at = \(now), not_before = NULL WHERE checked_at > \(limit)
            """)
        // A download waits for a day at most, and a quota lasts no longer.
        try db.run("UPDATE download SET next_try_at = 0 WHERE next_try_at > \(limit + 86_400)")
        try db.run("DELETE FROM allowance WHERE ends_at > \(limit + 90_000)")
        try db.run("DELETE FROM cached_page WHERE fetched_at > \(limit)")
        try db.run(
            """
            UPDATE api_video SET tried_at = 0, fetched_at = min(fetched_at, \(now)) WHERE tried_at > \(limit)
            """)
        let times: [(table: SQL, column: SQL)] = [
            ("file", "stored_at"), ("download", "queued_at"), ("token", "used_at"), ("pending_erasure", "since"),
        ]
        for (table, column) in times {
            try db.run("UPDATE \(table) SET \(column) = \(now) WHERE \(column) > \(limit)")
        }
        // These two wait for a week at most.
        try db.run("UPDATE index_rebuild SET due_at = \(now) WHERE due_at > \(limit + 7 * 86_400)")
        try db.run("UPDATE picture SET review_at = \(now) WHERE review_at > \(limit + 7 * 86_400)")
    }

    /// Repairs the times by which changes compete and apps sync. It costs a few looks at an index if all is well.
    func repairHistory() throws {
        try repairChanges()
        // An app whose cursor is at the beginning is told everything again, which does no harm.
        try db.run("UPDATE sync_cursor SET at = 0 WHERE at > \(limit)")
        try db.run(
            """
            UPDATE episode_action SET arrived_at = \(now), at = iif(at > \(limit), 0, at),
                json = iif(at > \(limit), json_set(json, '$.timestamp', '1970-01-01T00:00:00'), json)
            WHERE user_id IN (SELECT id FROM user) AND arrived_at > \(limit)
            """)
    }

    /// When they were really made is not known, so they follow the last change before them, in their own order.
    private func repairChanges() throws {
        let isFuture: SQL = "max(at, arrived_at) > \(limit)"
        let changes = try db.all(
            "SELECT sequence, user_id, id, at, item_id, action FROM change WHERE \(isFuture)"
        ) { row in
            FutureChange(
                sequence: try row.next(), userID: try row.next(), id: try row.next(), at: try row.next(),
                key: try row.next(), action: try? PackedColumn.decode(row.next()))
        }
        guard let first = changes.map(\.sequence).min() else { return }
        let lastArrival: Int64? = try db.value(
            "SELECT arrived_at FROM change WHERE sequence < \(first) ORDER BY sequence DESC LIMIT 1")
        var time = lastArrival ?? (now - Self.tolerance).microseconds
        for change in changes.sorted(by: { ($0.at, $0.id) < ($1.at, $1.id) }) where change.at > limit.microseconds {
            time += 1
            // It must still beat the changes that it has beaten.
            let beaten: Int64? = try db.value(
                """
                SELECT max((SELECT max(at) FROM change WHERE user_id = user.id AND item_id = \(change.key)
                    AND field = \(change.action?.field) AND at <= \(limit))) FROM user
                """)
            try restamp(change, to: max(time, (beaten ?? 0) + 1))
        }
        try db.run("UPDATE change SET arrived_at = \(now) WHERE \(isFuture)")
    }

    private func restamp(_ change: FutureChange, to time: Int64) throws {
        try db.run("UPDATE change SET at = \(time) WHERE sequence = \(change.sequence)")
        try db.run(
            "UPDATE place_correction SET at = \(time) WHERE item_id = \(change.key) AND change_id = \(change.id)")
        let row: SQL = "item_id = \(change.key) AND user_id = \(change.userID)"
        for column: SQL in ["position_at", "location_at"] {
            try db.run("UPDATE user_item SET \(column) = \(time) WHERE \(row) AND \(column) = \(change.at)")
        }
        let oldRank = Action.lastRank(atMicroseconds: change.at)
        guard change.action == .queue(rank: oldRank) else { return }
        let rank = Action.lastRank(atMicroseconds: time)
        let action = try PackedColumn.encode(Action.queue(rank: rank))
        try db.run("UPDATE change SET action = \(action) WHERE sequence = \(change.sequence)")
        try db.run("UPDATE user_item SET queue_rank = \(rank) WHERE \(row) AND queue_rank = \(oldRank)")
    }
}
