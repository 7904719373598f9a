import Foundation
import SQLite
import SatchelBase

/// What `ListeningHistory` has left of one item's positions on one day, as an export carries it.
struct ListeningDay: Sendable {
    /// The item's id in the library that was exported.
    let item: String
    /// How much of the recording was heard.
    let seconds: Double
    let firstAt: Date
    let lastAt: Date
    /// The greatest position.
    let furthestSeconds: Double

    /// Days since 1970, in UTC.
    static func number(of time: Date) -> Int { Int(time.timeIntervalSince1970 / 86_400) }

    static func all(of user: User, in db: Connection) throws -> [ListeningDay] {
        try db.all(
            """
            SELECT public_id, seconds, first_at, last_at, furthest FROM listening JOIN item ON id = item_id
            WHERE user_id = \(user.id) ORDER BY day, item_id
            """
        ) {
            ListeningDay(
                item: try $0.next(), seconds: try $0.next(), firstAt: try $0.next(), lastAt: try $0.next(),
                furthestSeconds: try $0.next())
        }
    }

    /// Of two counts for one day the greater stays, so restoring it again changes nothing.
    ///
    /// A day that is still to come was counted by a wrong clock, and would hide all listening before it.
    func restore(to key: ItemKey, with writer: ChangeWriter) throws {
        let last = min(lastAt, writer.now)
        try writer.db.run(
            """
            INSERT INTO listening
            VALUES (\(key), \(writer.user.id), \(Self.number(of: last)), \(seconds), \(min(firstAt, last)), \(last), \(furthestSeconds))
            ON CONFLICT DO UPDATE SET seconds = max(seconds, excluded.seconds), first_at = min(first_at, excluded.first_at),
                last_at = max(last_at, excluded.last_at), furthest = max(furthest, excluded.furthest)
            """)
    }
}

extension ListeningDay: Codable {
    private enum CodingKeys: CodingKey {
        case item, seconds, firstAt, lastAt, furthestSeconds
    }

    /// Far more than can be heard in a day, at any speed.
    private static let possibleSeconds = 0...1e7

    init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        func invalid(_ key: CodingKeys) -> DecodingError {
            .dataCorrupted(DecodingError.Context(codingPath: fields.codingPath + [key], debugDescription: ""))
        }
        func time(_ key: CodingKeys) throws -> Date {
            guard let time = Timestamp.parseWholeSeconds(try fields.decode(String.self, forKey: key)) else {
                throw invalid(key)
            }
            return time
        }
        item = try fields.decode(String.self, forKey: .item)
        seconds = try fields.decode(Double.self, forKey: .seconds)
        guard Self.possibleSeconds.contains(seconds) else { throw invalid(.seconds) }
        firstAt = try time(.firstAt)
        lastAt = try time(.lastAt)
        furthestSeconds = try fields.decode(Double.self, forKey: .furthestSeconds)
    }
}
