import Foundation
import SQLite

/// Folds old positions out of the log, into how long each item was listened to on each day.
///
/// A player saves its position every few seconds, so the log would otherwise grow by 80 MB a year. Of an item's old
/// positions the latest stays: it is the one that a late or resent change has to beat, and the next is measured from it.
package struct ListeningHistory: Sendable {
    private struct Position {
        let sequence: Int64
        let at: Date
        let seconds: Double

        var day: Int { ListeningDay.number(of: at) }

        /// A jump ahead is a seek unless the fastest speed could have played it. Some apps send whole seconds.
        func secondsHeard(since previous: Position) -> Double {
            let advance = seconds - previous.seconds
            let playable = at.timeIntervalSince(previous.at) * ListeningHistory.fastestSpeed + 2
            return (0...playable).contains(advance) ? advance : 0
        }
    }

    private static let age: TimeInterval = 30 * 86_400
    private static let fastestSpeed = 4.0
    /// So few are folded in one write that nobody is kept waiting.
    private static let batchSize = 2000

    let library: Library

    package func foldOldPositions() async throws {
        let cutoff = library.now() - Self.age
        let histories = try await library.database.read { db in
            try db.all(
                """
                SELECT user_id, item_id FROM change INDEXED BY change_by_field WHERE field = 'position' AND at < \(cutoff)
                GROUP BY user_id, item_id HAVING count(*) > 1
                """
            ) { (userID: try $0.next(Int64.self), key: try $0.next(ItemKey.self)) }
        }
        for (userID, key) in histories {
            var hasMore = true
            while hasMore {
                try Task.checkCancellation()
                hasMore = try await library.database.writeInBulk { db in
                    try foldBatch(of: key, userID: userID, before: cutoff, in: db)
                }
            }
        }
    }

    /// How much of an item its positions say was heard: a sum for each day that has been folded, and then step by step.
    static func heard(of key: ItemKey, by user: User, in db: Connection) throws -> [(at: Date, seconds: Double)] {
        let folded = try db.all(
            "SELECT last_at, seconds FROM listening WHERE item_id = \(key) AND user_id = \(user.id)"
        ) {
            (at: try $0.next(Date.self), seconds: try $0.next(Double.self))
        }
        // One from before the last that was folded has been resent.
        let start = folded.map(\.at).max() ?? .distantPast
        let positions = try positions(of: key, userID: user.id, where: "1", limit: .max, in: db).filter {
            $0.at >= start
        }
        return folded + zip(positions, positions.dropFirst()).map { ($1.at, $1.secondsHeard(since: $0)) }
    }

    private static func positions(of key: ItemKey, userID: Int64, where condition: SQL, limit: Int, in db: Connection)
        throws -> [Position]
    {
        try db.all(
            """
            SELECT sequence, at, action ->> 'seconds' FROM change
            WHERE user_id = \(userID) AND item_id = \(key) AND field = 'position' AND \(condition)
            ORDER BY at, id LIMIT \(limit)
            """
        ) { Position(sequence: try $0.next(), at: try $0.next(), seconds: $0.optional() ?? 0) }
    }

    /// Hands one user's history of an item to another item.
    static func transfer(from old: ItemKey, to new: ItemKey, of user: User, in db: Connection) throws {
        try db.run(
            """
            INSERT INTO listening SELECT \(new), user_id, day, seconds, first_at, last_at, furthest FROM listening
            WHERE item_id = \(old) AND user_id = \(user.id) ON CONFLICT DO \(addingToDay)
            """)
        try db.run("DELETE FROM listening WHERE item_id = \(old) AND user_id = \(user.id)")
    }

    private static let addingToDay: SQL = """
        UPDATE SET seconds = seconds + excluded.seconds, first_at = min(first_at, excluded.first_at),
            last_at = max(last_at, excluded.last_at), furthest = max(furthest, excluded.furthest)
        """

    /// Returns whether there may be more.
    private func foldBatch(of key: ItemKey, userID: Int64, before cutoff: Date, in db: Connection) throws -> Bool {
        let positions = try Self.positions(
            of: key, userID: userID, where: "at < \(cutoff)", limit: Self.batchSize, in: db)
        for (index, position) in positions.enumerated() {
            let heard = index == 0 ? 0 : position.secondsHeard(since: positions[index - 1])
            // One that is no later than what its day has counted was counted before, and has been resent.
            try db.run(
                """
                INSERT INTO listening
                VALUES (\(key), \(userID), \(position.day), \(heard), \(position.at), \(position.at), \(position.seconds))
                ON CONFLICT DO \(Self.addingToDay) WHERE excluded.last_at > last_at
                """)
        }
        for position in positions.dropLast() { try db.run("DELETE FROM change WHERE sequence = \(position.sequence)") }
        return positions.count == Self.batchSize
    }
}
