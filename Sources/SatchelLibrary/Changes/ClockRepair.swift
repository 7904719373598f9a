import Foundation
import SQLite

/// Pulls back the times that were stored while the clock ran ahead, inside a transaction.
///
/// Left alone, a change from next year would beat every other until then, and a feed would wait as long for its check.
///
/// A clock that is behind looks just the same from here. So the time of a change, which decides what wins, is touched
/// only when another change has to compete with it; the rest does no harm if it is pulled back in error.
struct ClockRepair {
    private struct FutureChange {
        let sequence: Int64
        let userID: Int64
        let key: ItemKey
        let id: String
        let at: Int64
    }

    /// A clock that is merely being tuned steps back by less.
    private static let tolerance: TimeInterval = 60
    /// The start of 2026. A clock that says less has lost its time, and it is the stored times that are right.
    private static let earliestCredible = Date(timeIntervalSince1970: 1_767_225_600)

    let db: Connection
    let now: Date

    /// The latest time that can have been stored by a clock that was right.
    var limit: Date { now < Self.earliestCredible ? .distantFuture : now + Self.tolerance }

    /// Repairs the history, and makes whatever was put off from a future time due now.
    func repairAll() throws {
        try repairHistory()
        let feeds: [ItemKey] = try db.values(
            "UPDATE feed SET checked_at = \(now), not_before = NULL WHERE checked_at > \(limit) RETURNING item_id")
        for feed in feeds { try db.run("UPDATE job SET due_at = \(now) WHERE \(Job.ID(.refresh, feed).matches)") }
        // A download waits for a day at most, and a quota lasts no longer.
        try db.run("UPDATE job SET due_at = 0 WHERE kind = \(Job.Kind.download) AND due_at > \(limit + 86_400)")
        try db.run("DELETE FROM allowance WHERE ends_at > \(limit + 90_000)")
        try db.run("DELETE FROM cached_page WHERE fetched_at > \(limit)")
        try db.run(
            """
            UPDATE api_video SET tried_at = 0, fetched_at = min(fetched_at, \(now)) WHERE tried_at > \(limit)
            """)
        let times: [(table: SQL, column: SQL)] = [
            ("file", "stored_at"), ("job", "queued_at"), ("pending_erasure", "since"),
        ]
        for (table, column) in times {
            try db.run("UPDATE \(table) SET \(column) = \(now) WHERE \(column) > \(limit)")
        }
        // A session would end early if the clock turned out to be behind.
        try db.run("UPDATE token SET used_at = \(now) WHERE used_at > \(limit) AND NOT is_session")
        // These two wait for a week at most.
        try db.run("UPDATE index_rebuild SET due_at = \(now) WHERE due_at > \(limit + 7 * 86_400)")
        try db.run("UPDATE picture SET review_at = \(now) WHERE review_at > \(limit + 7 * 86_400)")
    }

    /// Repairs the order of the shelves and the times by which apps sync. If all is well it only looks at some indexes.
    func repairHistory() throws {
        for (change, time) in try likelyTimes(ofChangesWhere: "arrived_at > \(limit)") {
            try moveOnShelves(change, to: time)
        }
        try db.run("UPDATE change SET arrived_at = \(now) WHERE arrived_at > \(limit)")
        // An app whose cursor is at the beginning is told everything again, which does no harm.
        try db.run("UPDATE sync_cursor SET at = 0 WHERE at > \(limit)")
        try db.run(
            """
            UPDATE episode_action SET arrived_at = \(now), at = iif(at > \(limit), 0, at),
                json = iif(at > \(limit), json_set(json, '$.timestamp', '1970-01-01T00:00:00'), json)
            WHERE user_id IN (SELECT id FROM user) AND arrived_at > \(limit)
            """)
    }

    /// Gives the future changes in one field's history times that a change made since can beat.
    ///
    /// - Parameter history: A condition on `change`.
    func repairField(_ history: SQL) throws {
        let changes = try likelyTimes(ofChangesWhere: history)
        // They must still beat the changes that they have beaten.
        var previous: Int64 = try db.value("SELECT max(at) FROM change WHERE \(history) AND at <= \(limit)") ?? 0
        for (change, likely) in changes {
            let time = max(likely, previous + 1)
            try db.run("UPDATE change SET at = \(time) WHERE sequence = \(change.sequence)")
            try db.run(
                "UPDATE place_correction SET at = \(time) WHERE item_id = \(change.key) AND change_id = \(change.id)")
            previous = time
        }
    }

    /// When future changes were really made is not known, so they follow the last one before them, in their own order.
    private func likelyTimes(ofChangesWhere condition: SQL) throws -> [(FutureChange, Int64)] {
        let changes = try db.all(
            "SELECT sequence, user_id, item_id, id, at FROM change WHERE \(condition) AND +at > \(limit)"
        ) { row in
            FutureChange(
                sequence: try row.next(), userID: try row.next(), key: try row.next(), id: try row.next(),
                at: try row.next())
        }
        guard let first = changes.map(\.sequence).min() else { return [] }
        let before: Int64? = try db.value(
            "SELECT at FROM change WHERE sequence < \(first) AND at <= \(limit) ORDER BY sequence DESC LIMIT 1")
        let start = before ?? (now - Self.tolerance).microseconds
        return Array(zip(changes.sorted { ($0.at, $0.id) < ($1.at, $1.id) }, (start + 1)...))
    }

    /// Continue, Reading and Up next are ordered by the times of changes.
    private func moveOnShelves(_ change: FutureChange, to time: Int64) throws {
        try UserItemStore(db: db, userID: change.userID).replaceTime(change.at, with: time, of: change.key)
        try ListStore(db: db, userID: change.userID).replaceRank(
            ListStore.lastRank(atMicroseconds: change.at), with: ListStore.lastRank(atMicroseconds: time),
            of: change.key)
    }
}
