import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// One item on one day.
package struct HistoryEntry: Encodable, Sendable {
    /// As `2026-01-31`.
    package let day: String
    /// When it was last heard that day.
    package internal(set) var at: Date
    package let item: String
    package let title: String
    package let parent: String?
    package let parentTitle: String?
    /// Of the original.
    package internal(set) var heardSeconds: Double
    /// By the clock.
    package internal(set) var spentSeconds: Double
}

/// What one user has heard, and when.
///
/// Satchel's own player reports it. For an item that has no such report, it is worked out from the positions that other
/// apps have sent, and is taken to have been heard at normal speed.
package struct History: Sendable {
    private struct Stretch {
        let key: ItemKey
        let at: Date
        let heard: Double
        let spent: Double
    }

    package static let dayLimit = 3660
    /// In seconds. The player reports nothing shorter, and its positions must not count in place of that.
    private static let shortestListen = 5.0

    let library: Library
    let user: User

    /// - Parameter dayCount: Today is the last of them.
    package func statistics(dayCount: Int, in zone: TimeZone = .current) async throws -> Statistics {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = zone
        let today = calendar.startOfDay(for: library.now())
        let days = (0..<dayCount).reversed().compactMap { calendar.date(byAdding: .day, value: -$0, to: today) }
        let style = Date.ISO8601FormatStyle(timeZone: zone).year().month().day()
        let start = days.first ?? today
        let entries = try await library.database.read { db in
            try self.entries(
                of: reported(since: start, in: db) + inferred(since: start, in: db), in: db, dayOf: style.format)
        }
        return Statistics(days: days.map(style.format), entries: entries)
    }

    /// The latest first.
    private func entries(of stretches: [Stretch], in db: Connection, dayOf: (Date) -> String) throws -> [HistoryEntry] {
        var entries: [String: HistoryEntry] = [:]
        for stretch in stretches where stretch.heard > 0 {
            let day = dayOf(stretch.at)
            let name = "\(day) \(stretch.key)"
            guard var entry = try entries[name] ?? emptyEntry(for: stretch, on: day, in: db) else { continue }
            entry.at = max(entry.at, stretch.at)
            entry.heardSeconds += stretch.heard
            entry.spentSeconds += stretch.spent
            entries[name] = entry
        }
        return entries.values.filter { $0.spentSeconds >= Self.shortestListen }.sorted {
            ($0.at, $0.item) > ($1.at, $1.item)
        }
    }

    private func emptyEntry(for stretch: Stretch, on day: String, in db: Connection) throws -> HistoryEntry? {
        try db.first(
            """
            SELECT i.public_id, i.title, p.public_id, p.title FROM user_item u JOIN item i ON i.id = u.item_id
            LEFT JOIN item p ON p.id = u.parent_id WHERE u.item_id = \(stretch.key) AND u.user_id = \(user.id)
            """
        ) {
            HistoryEntry(
                day: day, at: stretch.at, item: try $0.next(), title: try $0.next(), parent: $0.optional(),
                parentTitle: $0.optional(), heardSeconds: 0, spentSeconds: 0)
        }
    }

    private func reported(since start: Date, in db: Connection) throws -> [Stretch] {
        try db.all(
            """
            SELECT item_id, at, action ->> 'seconds', coalesce(action ->> 'spentSeconds', action ->> 'seconds') FROM change
            WHERE user_id = \(user.id) AND field GLOB 'listened' AND at >= \(start)
            """
        ) { Stretch(key: try $0.next(), at: try $0.next(), heard: try $0.next(), spent: try $0.next()) }
    }

    private func inferred(since start: Date, in db: Connection) throws -> [Stretch] {
        let keys: [ItemKey] = try db.values(
            """
            SELECT item_id FROM change INDEXED BY change_by_field WHERE user_id = \(user.id) AND field IN ('position', 'listened')
            GROUP BY item_id HAVING max(at) >= \(start) AND NOT max(field = 'listened')
            """)
        return try keys.flatMap { key in
            try ListeningHistory.heard(of: key, by: user, in: db).filter { $0.at >= start }.map {
                Stretch(key: key, at: $0.at, heard: $0.seconds, spent: $0.seconds)
            }
        }
    }
}
