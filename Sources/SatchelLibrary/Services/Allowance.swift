import Foundation
import SQLite
import SatchelBase

/// How much of a key's quota has been used.
package struct Allowance: Equatable, Encodable, Sendable, CustomStringConvertible {
    package enum Period: String, Encodable, Sendable {
        case day, hour
    }

    package let used: Int
    package let limit: Int
    package let period: Period

    package var description: String { message.description }

    package var message: Message {
        switch period {
        case .day:
            Message(
                "{used} of {count} search used today", plural: "{used} of {count} searches used today", count: limit,
                ["used": used])
        case .hour:
            Message(
                "{left} of {count} request left this hour", plural: "{left} of {count} requests left this hour",
                count: limit, ["left": max(limit - used, 0)])
        }
    }
}

/// Keeps count for one key, across processes. A count that cannot be written does not stop a search.
struct AllowanceMeter: Sendable {
    let library: Library
    let account: String
    let period: Allowance.Period
    /// What the service allows in a period, where it does not say. Nil if it always does.
    var usualLimit: Int?
    /// Where its day ends.
    var timeZone = TimeZone.gmt

    /// Counts a request that was made from here, to a service that does not say how many are left.
    func countRequest() async {
        guard let usualLimit else { return }
        await store(
            """
            INSERT INTO allowance VALUES (\(account), 1, \(usualLimit), \(endOfPeriod))
            ON CONFLICT DO UPDATE SET used = iif(ends_at > \(library.now()), used + 1, 1), ends_at = excluded.ends_at
            """)
    }

    /// Stores what the service has said.
    func note(limit: Int, remaining: Int) async {
        await store("REPLACE INTO allowance VALUES (\(account), \(limit - remaining), \(limit), \(endOfPeriod))")
    }

    func current() async throws -> Allowance? {
        let stored = try await library.database.read { db in
            try db.first("SELECT used, total FROM allowance WHERE account = \(account) AND ends_at > \(library.now())")
            {
                Allowance(used: try $0.next(), limit: try $0.next(), period: period)
            }
        }
        return stored ?? usualLimit.map { Allowance(used: 0, limit: $0, period: period) }
    }

    /// No service says when its hour ends, so such a figure is trusted for an hour.
    private var endOfPeriod: Date {
        let now = library.now()
        guard period == .day else { return now + 3600 }
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = timeZone
        return calendar.dateInterval(of: .day, for: now)?.end ?? now + 86_400
    }

    private func store(_ statement: SQL) async {
        _ = try? await library.database.write(.relaxed) { try $0.run(statement) }
    }
}
