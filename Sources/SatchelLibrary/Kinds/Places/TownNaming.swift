import SQLite
import SatchelBase
import SatchelModel

/// Names the towns of places that were stored before there was a gazetteer. `PlaceStore` names the others at once.
struct TownNaming: Sendable {
    private static let batchSize = 1000

    let library: Library

    func catchUp() async throws {
        while try await library.database.read({ try $0.exists("SELECT 1 FROM place WHERE needs_town") }),
            let gazetteer = try await blocking({ Gazetteer.installed })
        {
            try Task.checkCancellation()
            try await library.database.writeInBulk { try nameBatch(with: gazetteer, in: $0) }
        }
    }

    private func nameBatch(with gazetteer: Gazetteer, in db: Connection) throws {
        let places = try db.all(
            """
            SELECT id, details ->> 'latitude', details ->> 'longitude' FROM place CROSS JOIN item ON id = item_id
            WHERE needs_town ORDER BY item_id LIMIT \(Self.batchSize)
            """
        ) { row -> (key: ItemKey, position: Position?) in
            (try row.next(), try? Position.known(latitude: row.optional(), longitude: row.optional()))
        }
        // Apart from the updates, each of which would make the index write out what it has gathered.
        try SearchIndex.invalidate(places.map(\.key), in: db)
        for (key, position) in places {
            let naming = position.map(gazetteer.naming) ?? Gazetteer.Naming()
            // A new digest tells an indexer that is at work that the text has changed.
            try db.run(
                """
                UPDATE item SET details = json_patch(details, \(try PackedColumn.encode(naming))), digest = ~digest
                WHERE id = \(key)
                """)
            try db.run(
                """
                UPDATE place SET town = \(naming.town), region = \(naming.region), country = \(naming.country),
                    needs_town = 0
                WHERE item_id = \(key)
                """)
        }
    }
}
