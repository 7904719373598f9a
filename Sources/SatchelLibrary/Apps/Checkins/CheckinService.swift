import Foundation
import SQLite
import SatchelBase
import SatchelKit
import SatchelModel

/// The library as a server of the check-ins protocol.
package struct CheckinService: Sendable {
    private static let pageSize = 500

    let library: Library
    /// Nil for someone who has not signed in.
    let user: User?

    /// Stores a check-in, unless one was stored under the same key.
    package func receive(_ checkin: Checkin, key: String?) async throws {
        var checkin = checkin
        checkin.user = user?.name ?? checkin.user
        let place = try checkin.validatedItem()
        let change = Change(
            id: key.map(changeID) ?? UUID(), at: library.now(), item: "", action: .checkin(try PlaceEdit(to: place)))
        try await library.changes(of: user ?? .owner).write { writer in
            var writer = writer
            if user == nil { writer.anonymousNames = place.creators }
            guard try writer.apply(change) == .duplicate else { return }
            let isAnother = try writer.db.exists(
                """
                SELECT 1 FROM change WHERE user_id = \(writer.user.id) AND id = \(change.id.uuidString.lowercased())
                AND action NOT IN (\(ChangeLog.erasedAction), \(try PackedColumn.encode(change.action)))
                """)
            guard !isAnother else {
                throw LibraryError.invalid(
                    Message("this Idempotency-Key was used for a different check-in"), code: .alreadyExists)
            }
        }
    }

    /// Passes every check-in to `write` as the pieces of one JSON array, last stored first.
    package func writeJSONArray(to write: (Data) async throws -> Void) async throws {
        let encoder = JSONEncoder.satchel()
        var (before, separator) = (Int.max, "[")
        while true {
            let checkins = try await page(before: before)
            guard let last = checkins.last?.id else { break }
            try await write(
                Data(exchange(&separator, with: ",").utf8) + encoder.encode(checkins).dropFirst().dropLast())
            before = last
        }
        try await write(Data((separator == "[" ? "[]" : "]").utf8))
    }

    private func page(before key: Int) async throws -> [Checkin] {
        try await library.database.read { db in
            try db.all(
                """
                SELECT title, person, details ->> 'category', rating, details ->> 'latitude', details ->> 'longitude',
                    published, id
                FROM place NOT INDEXED CROSS JOIN item ON id = item_id
                WHERE item_id < \(key) AND audience IN (0, \(user?.id)) ORDER BY item_id DESC LIMIT \(Self.pageSize)
                """
            ) {
                var checkin = Checkin(
                    name: try $0.next(), user: $0.optional(), category: $0.optional(), rating: $0.optional(),
                    latitude: $0.optional(), longitude: $0.optional(), date: $0.optional())
                checkin.id = try $0.next()
                return checkin
            }
        }
    }

    /// Strangers' changes are logged under the owner, so their keys must not be able to meet the owner's.
    private func changeID(for key: String) -> UUID {
        UUID(namedBy: "\(user == nil ? "anyone" : "user") \(key)")
    }
}
