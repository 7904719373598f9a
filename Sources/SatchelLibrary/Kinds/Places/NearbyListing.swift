import Foundation
import SQLite
import SatchelModel

/// A position as `place_point` holds it: whole numbers, 21 cm apart, whose squared distances a `Double` holds exactly.
struct SpherePoint {
    private static let radius = 3e7

    let x, y, z: Int

    init(_ position: Position) {
        let point = (position.vector * Self.radius).rounded(.toNearestOrEven)
        (x, y, z) = (Int(point.x), Int(point.y), Int(point.z))
    }

    /// The squared straight distance to a point that is so far away along the surface.
    static func gap(metres: Double?) -> Double {
        guard let angle = metres.map({ $0 / Position.earthRadius }), angle < .pi else {
            return .greatestFiniteMagnitude
        }
        return pow(2 * radius * sin(angle / 2) + 2, 2)
    }

    /// The squared distance to `place_point s`.
    var gap: SQL { "((s.x - \(x)) * (s.x - \(x)) + (s.y - \(y)) * (s.y - \(y)) + (s.z - \(z)) * (s.z - \(z)))" }

    /// A condition on `place_point s`, which then gives its rows nearest first.
    func neighbours(within gap: Double) -> SQL { "s.item_id MATCH nearest(\(x), \(y), \(z), \(gap))" }
}

/// Pages through places by distance, and through those at one spot newest first.
struct NearbyListing {
    let reader: ItemReader
    let query: ItemQuery
    let centre: SpherePoint

    func page() throws -> (keys: [ItemKey], next: String?) {
        // The tree gives equally distant places in no set order, so read on to the end of the last distance.
        var rows: [[Int64]] = []
        try reader.db.scan(statement()) { row in
            let place = [try row.next(Int64.self), try row.next(), try row.next()]
            guard rows.count <= query.pageSize || place[0] == rows.last?[0] else { return false }
            rows.append(place)
            return true
        }
        rows.sort { $0.lexicographicallyPrecedes($1) }
        let shown = rows.prefix(query.pageSize)
        let next = rows.count > shown.count ? shown.last?.map(String.init).joined(separator: "_") : nil
        return (shown.map { -$0[2] }, next)
    }

    private func statement() throws -> SQL {
        let limit = SpherePoint.gap(metres: query.places.radius)
        // The filter comes first, because it is the cheaper test and the likelier to fail.
        let filter: SQL = query.places.conditions.map { "CROSS JOIN place p ON p.item_id = s.item_id AND \($0)" } ?? ""
        let columns: SQL = "\(centre.gap), -u.sort_key, -u.item_id"
        var sql: SQL = """
            SELECT \(columns) FROM place_point s \(filter) CROSS JOIN user_item u ON u.item_id = s.item_id
            WHERE \(centre.neighbours(within: limit)) AND \(try reader.conditions(of: query))
            """
        if let cursor = query.cursor {
            let parts = cursor.split(separator: "_").map { Int64($0) }
            guard parts.count == 3, !parts.contains(nil) else { throw LibraryError.badCursor }
            sql += " AND \(centre.gap) >= \(parts[0]) AND (\(columns)) > (\(parts[0]), \(parts[1]), \(parts[2]))"
        }
        return sql
    }
}
