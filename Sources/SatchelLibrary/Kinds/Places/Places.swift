import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// The places that one user sees: their own, and what the others share. `Items` lists them, and changes write them.
package struct Places: Sendable {
    /// One place, or several that are too close to draw apart.
    package struct Pin: Encodable, Sendable {
        package let latitude, longitude: Double
        package let count: Int
        /// Of several: west, south, east and north.
        package var box: [Double]?
        package var id, title, category: String?
        /// The category that has its icon.
        package var icon: String?
    }

    package struct TownCount: Encodable, Sendable {
        package let town: String
        package let region, country: String?
        package let count: Int
    }

    private static let visitLimit = 200
    /// In metres. Two fixes of one spot can be this far apart among tall buildings.
    private static let visitRadius = 150.0
    private static let choiceLimit = 100
    private static let suggestionLimit = 6
    private static let suggestionRadius = 300.0

    let library: Library
    let user: User

    package func checkIn(_ place: Item) async throws -> LibraryItem {
        let id = UUID()
        let change = Change(id: id, at: library.now(), item: "", action: .checkin(try PlaceEdit(to: place)))
        _ = try await library.changes(of: user).write { try $0.apply(change) }
        return try await library.items(of: user).item(id.uuidString)
    }

    /// Whether the user may edit and delete it.
    package func manages(_ id: String) async throws -> Bool {
        try await library.items(of: user).read { try PlaceStore(db: $0.db).isManaged($0.key(of: id), by: user) == true }
    }

    package func pins(in window: MapWindow, matching filter: PlaceFilter, tag: Tag? = nil) async throws -> [Pin] {
        let isTagged: SQL? = tag.map {
            "p.item_id IN (SELECT item_id FROM item_tag WHERE user_id = \(user.id) AND tag = \($0))"
        }
        let conditions = [filter.conditions, isTagged].compactMap(\.self).nonEmpty?.joined(separator: " AND ")
        return try await library.database.read { db in
            try MapCells(db: db).cells(in: window, seenBy: user, filter: conditions).compactMap { cell in
                guard cell.count == 1 else {
                    return Pin(
                        latitude: cell.middle.latitude, longitude: cell.middle.longitude, count: cell.count,
                        box: window.box(columns: cell.column...cell.column, rows: cell.row...cell.row))
                }
                return try db.first(
                    """
                    SELECT details ->> 'latitude', details ->> 'longitude', public_id, title, details ->> 'category'
                    FROM item WHERE id = \(cell.key)
                    """
                ) {
                    var pin = Pin(
                        latitude: try $0.next(), longitude: try $0.next(), count: 1, id: $0.optional(),
                        title: $0.optional(), category: $0.optional())
                    pin.icon = pin.category.flatMap(PlaceCategory.init(named:))?.rawValue
                    return pin
                }
            }
        }
    }

    /// One place for each name: those close by, nearest first, or with no position the latest.
    package func suggestions(near position: Position?) async throws -> [LibraryItem] {
        try await library.items(of: user).read { reader in
            let gap = SpherePoint.gap(metres: Self.suggestionRadius)
            let (source, order): (SQL, SQL) =
                position.map {
                    (
                        "place_point s CROSS JOIN user_item u USING (item_id) WHERE \(SpherePoint($0).neighbours(within: gap)) AND",
                        ""
                    )
                } ?? ("user_item u WHERE", "ORDER BY u.sort_key DESC")
            let candidates = try reader.db.all(
                """
                SELECT u.item_id, (SELECT title FROM item WHERE id = u.item_id)
                FROM \(source) \(try reader.conditions(of: ItemQuery(kind: .place))) \(order) LIMIT 2000
                """
            ) { (key: try $0.next(ItemKey.self), title: try $0.next(String.self)) }
            var filter = PlaceFilter()
            filter.centre = position
            return try candidates.withoutRepeats(of: \.title).withoutRepeats(of: \.title.folded)
                .prefix(Self.suggestionLimit).map { filter.measuring(try reader.item($0.key)) }
        }
    }

    /// The check-ins of the same name at the same spot, newest first. The place itself is one of them.
    package func visits(to id: String) async throws -> [LibraryItem] {
        try await library.items(of: user).read { reader in
            let place = try reader.item(reader.key(of: id))
            guard place.kind == .place else {
                throw LibraryError.invalid(Message("only a place has visits"), code: .wrongKind)
            }
            guard let position = place.place?.position else { return [place] }
            let isNear = SpherePoint(position).neighbours(within: SpherePoint.gap(metres: Self.visitRadius))
            let neighbours = try reader.db.all(
                """
                SELECT u.item_id, (SELECT title FROM item WHERE id = u.item_id)
                FROM place_point s CROSS JOIN user_item u USING (item_id)
                WHERE \(isNear) AND \(try reader.conditions(of: ItemQuery(kind: .place))) ORDER BY u.sort_key DESC
                """
            ) { (key: try $0.next(ItemKey.self), title: try $0.next(String.self)) }
            let name = place.title.folded
            return try neighbours.filter { $0.title.folded == name }.prefix(Self.visitLimit).map {
                try reader.item($0.key)
            }
        }
    }

    /// The towns that have places, by country and then by name.
    package func towns() async throws -> [TownCount] {
        try? await library.townNaming.catchUp()
        let towns = try await library.database.read { db in
            try db.all(
                """
                SELECT town, region, country, count(*) FROM place WHERE audience IN (0, \(user.id)) AND town IS NOT NULL
                GROUP BY town, region, country
                """
            ) { TownCount(town: try $0.next(), region: $0.optional(), country: $0.optional(), count: try $0.next()) }
        }
        return towns.map { (key: ($0.country?.folded ?? "", $0.town.folded), town: $0) }.sorted { $0.key < $1.key }
            .map(\.town)
    }

    /// What there is to filter by, in order.
    package func choices() async throws -> (people: [String], categories: [String]) {
        try await library.database.read { db in
            // Hopping along the index costs the same however many places share a value.
            let distinct = { (column: SQL) in
                try [0, user.id].flatMap { audience in
                    var values: [String] = []
                    while values.count < Self.choiceLimit,
                        let next: String = try db.value(
                            "SELECT min(\(column)) FROM place WHERE audience = \(audience) AND \(column) > \(values.last ?? "")"
                        )
                    {
                        values.append(next)
                    }
                    return values
                }.withoutRepeats(of: \.folded).sorted { $0.folded < $1.folded }
            }
            return (try distinct("person"), try distinct("category"))
        }
    }
}
