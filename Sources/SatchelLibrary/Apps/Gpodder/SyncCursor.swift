import Foundation
import SQLite

/// The time up to which one token has received every change on one topic.
///
/// Apps pull, push, and keep the push's time as their next `since`, which skips whatever arrived in between.
struct SyncCursor {
    let db: Connection
    let tokenID: Int64
    let topic: String

    /// Where an answer has to begin. It moves the cursor, so call it in a write, which no arrival can straddle.
    func start(since seconds: Int, now: Date) throws -> Date {
        let asked = Date(timeIntervalSince1970: Double(seconds))
        let start = try stored().map { min($0, asked) } ?? asked
        try move(to: now)
        return start
    }

    /// Runs a push, and steps over it unless something else is waiting to be told.
    func pushing(at now: Date, unlessArrived arrivals: (Date) -> SQL, _ push: () throws -> Void) throws {
        let isCurrent = try stored().map { try !db.exists(arrivals($0)) } ?? false
        try push()
        if isCurrent { try move(to: now + 2e-6) }
    }

    private func stored() throws -> Date? {
        try db.value("SELECT at FROM sync_cursor WHERE token_id = \(tokenID) AND topic = \(topic)")
    }

    private func move(to time: Date) throws {
        try db.run("REPLACE INTO sync_cursor SELECT id, \(topic), \(time) FROM token WHERE id = \(tokenID)")
    }
}

extension Connection {
    /// Changes to these fields that have arrived since a time, as a `FROM` and its `WHERE`.
    static func arrivals(in fields: SQL, of user: User, since start: Date) -> SQL {
        """
        change c INDEXED BY change_for_sync WHERE c.field IN ('position', 'played', 'removed')
        AND c.user_id = \(user.id) AND c.field IN (\(fields)) AND c.arrived_at >= \(start)
        """
    }
}
