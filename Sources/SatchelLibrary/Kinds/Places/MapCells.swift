import SQLite

/// Running counts of the places in each square of the map, so that a view of the whole world costs no more than a street.
struct MapCells {
    struct Cell {
        let column, row, count: Int
        /// The mean of its places.
        let middle: MapPoint
        /// With a count of 1, that place.
        let key: ItemKey
    }

    /// A level in between is summed from the next finer one. Changing these needs a migration.
    static let finestLevel = 21
    private static let levelStep = 3
    /// With more places than this in view, one pass over an index is quicker than looking each one up.
    private static let lookUpLimit = 5000

    let db: Connection

    /// Adds a place as it is stored to its cells, or with -1 takes it out of them.
    func count(_ key: ItemKey, by step: Int) throws {
        let place = try db.first(
            "SELECT audience, x, y FROM place WHERE item_id = \(key) AND audience IS NOT NULL AND x IS NOT NULL"
        ) { (try $0.next(Int.self), try $0.next(Int.self), try $0.next(Int.self)) }
        guard let (audience, x, y) = place else { return }
        for level in stride(from: Self.levelStep, through: Self.finestLevel, by: Self.levelStep) {
            let cell: SQL = "\(level), \(audience), \(x >> (MapPoint.bits - level)), \(y >> (MapPoint.bits - level))"
            try db.run(
                """
                INSERT INTO place_cell VALUES (\(cell), \(step), \(x * step), \(y * step), \(key * Int64(step)))
                ON CONFLICT DO UPDATE SET count = count + excluded.count, x_sum = x_sum + excluded.x_sum,
                    y_sum = y_sum + excluded.y_sum, item_sum = item_sum + excluded.item_sum
                """)
            if step < 0 { try db.run("DELETE FROM place_cell WHERE (level, audience, x, y) = (\(cell)) AND count = 0") }
        }
    }

    /// - Parameter filter: Conditions on `place p`, which the running counts know nothing of.
    func cells(in window: MapWindow, seenBy user: User, filter: SQL?) throws -> [Cell] {
        let stored = (window.level + Self.levelStep - 1) / Self.levelStep * Self.levelStep
        return try window.columns.flatMap { columns in
            let counted = try cells(
                summing: "sum(count), sum(x_sum), sum(y_sum), sum(item_sum)",
                of: "place_cell p WHERE level = \(stored)",
                shift: stored - window.level, columns, window.rows, user)
            guard let filter else { return counted }
            let circle = counted.map(\.count).reduce(0, +) <= Self.lookUpLimit ? try window.circle(round: columns) : nil
            let nearby: SQL? = circle.map {
                let condition = SpherePoint($0.centre).neighbours(within: SpherePoint.gap(metres: $0.metres))
                return "place_point s CROSS JOIN place p ON p.item_id = s.item_id WHERE \(condition) AND \(filter)"
            }
            return try cells(
                summing: "count(*), sum(p.x), sum(p.y), sum(p.item_id)",
                of: nearby ?? "place p WHERE \(filter)",
                shift: MapPoint.bits - window.level, columns, window.rows, user)
        }
    }

    private func cells(
        summing sums: SQL, of source: SQL, shift: Int, _ columns: ClosedRange<Int>, _ rows: ClosedRange<Int>,
        _ user: User
    ) throws -> [Cell] {
        let within = { (range: ClosedRange<Int>) -> SQL in
            "BETWEEN \(range.lowerBound << shift) AND \((range.upperBound + 1) << shift - 1)"
        }
        return try db.all(
            """
            SELECT p.x >> \(shift), p.y >> \(shift), \(sums) FROM \(source)
                AND p.audience IN (0, \(user.id)) AND p.x \(within(columns)) AND p.y \(within(rows)) GROUP BY 1, 2
            """
        ) { result in
            let (column, row, count) = (try result.next(Int.self), try result.next(Int.self), try result.next(Int.self))
            let middle = MapPoint(x: try result.next(Int.self) / count, y: try result.next(Int.self) / count)
            return Cell(column: column, row: row, count: count, middle: middle, key: try result.next())
        }
    }
}
