import Foundation
import SQLite
import SatchelBase
import SatchelKit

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
    private static let searchesADay = 100

    let library: Library
    let account: String

    /// YouTube does not say how many are left, so this counts those made from here.
    func countSearch() async {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = TimeZone(identifier: "America/Los_Angeles") ?? .gmt
        let now = library.now()
        let midnight = calendar.dateInterval(of: .day, for: now)?.end ?? now + 86_400
        await store(
            """
            INSERT INTO allowance VALUES (\(account), 1, \(Self.searchesADay), \(midnight))
            ON CONFLICT DO UPDATE SET used = iif(ends_at > \(now), used + 1, 1), ends_at = excluded.ends_at
            """)
    }

    /// Unsplash does not say when its hour ends, so the figure is trusted for an hour.
    func note(_ rate: Unsplash.RateLimit) async {
        await store(
            "REPLACE INTO allowance VALUES (\(account), \(rate.limit - rate.remaining), \(rate.limit), \(library.now() + 3600))"
        )
    }

    func current(_ period: Allowance.Period) async throws -> Allowance? {
        let stored = try await library.database.read { db in
            try db.first("SELECT used, total FROM allowance WHERE account = \(account) AND ends_at > \(library.now())")
            {
                Allowance(used: try $0.next(), limit: try $0.next(), period: period)
            }
        }
        return stored ?? (period == .day ? Allowance(used: 0, limit: Self.searchesADay, period: .day) : nil)
    }

    private func store(_ statement: SQL) async {
        _ = try? await library.database.write(.relaxed) { try $0.run(statement) }
    }
}
