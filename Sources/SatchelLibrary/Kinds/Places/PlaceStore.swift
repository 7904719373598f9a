import Foundation
import SQLite
import SatchelFormats
import SatchelModel

/// Writes places inside a transaction, and keeps who sees them and the map's indexes in step.
struct PlaceStore {
    let db: Connection

    /// - Parameter author: Nil for someone who has not signed in.
    func create(_ place: Item, by author: User?, at now: Date) throws -> ItemKey {
        var place = Self.namingTown(of: place)
        if let author { place.creators = [try ProfileStore(db: db).shownName(of: author)] }
        let key = try ItemWriter(db: db).insert(Self.record(of: place))
        try db.run(
            "INSERT INTO place (item_id, user_id, picture_user_id, added_at) VALUES (\(key), \(author?.id), \(author?.id), \(now))"
        )
        try describe(key, as: place)
        return key
    }

    func edit(_ key: ItemKey, with edit: PlaceEdit, by user: User) throws {
        if edit.fields.contains(.picture) {
            try db.run("UPDATE place SET picture_user_id = \(user.id) WHERE item_id = \(key)")
        }
        try rewrite(key, as: Self.namingTown(of: edit.applied(to: try stored(key))))
    }

    /// For everyone, unlike the removal of other items.
    func setDeleted(_ isDeleted: Bool, _ key: ItemKey) throws {
        try db.run("UPDATE place SET is_deleted = \(isDeleted) WHERE item_id = \(key)")
        try describe(key, as: stored(key))
    }

    /// Puts a user's new name on their check-ins.
    func signAll(by user: User, as name: String) throws {
        for key: ItemKey in try db.values("SELECT item_id FROM place WHERE user_id = \(user.id)") {
            var place = try stored(key)
            place.creators = [name]
            try rewrite(key, as: place)
        }
    }

    /// Leaves no trace of where a user has been.
    func eraseAll(by user: User, at now: Date) throws {
        let keys: [ItemKey] = try db.values("SELECT item_id FROM place WHERE user_id = \(user.id)")
        for key in keys { try setDeleted(true, key) }
        try ItemEraser(db: db, now: now).erase(keys)
    }

    /// Whether the user may edit and delete it. Nil if the item is not a place.
    func isManaged(_ key: ItemKey, by user: User) throws -> Bool? {
        try db.value(
            """
            SELECT coalesce(user_id, \(User.owner.id)) = \(user.id) OR \(user.isOwner) AND NOT is_private
            FROM place WHERE item_id = \(key)
            """)
    }

    /// Places with the same name, position and time are the same. With no position, their links must match too.
    static func identity(of place: Item) -> Int64 {
        let degrees = [place.place?.latitude, place.place?.longitude].map { $0.map { ($0 * 1e5).rounded() + 0 } }
        let seconds = place.published?.timeIntervalSince1970.rounded(.down)
        var digest = Digest()
        // A file cannot hold every character that a name can.
        digest.add(String(place.title.unicodeScalars.filter { $0.value > 0x20 && !(0x7F..<0xA0).contains($0.value) }))
        for number in degrees + [seconds] { digest.add(number?.description) }
        digest.add(place.place?.position == nil ? place.url ?? place.place?.address : nil)
        return digest.value
    }

    /// What a file or an earlier position has said of its town is dropped.
    private static func namingTown(of item: Item) -> Item {
        var item = item
        var place = item.place ?? PlaceDetails()
        let naming = place.position.flatMap { Gazetteer.installed?.naming(of: $0) }
        place.town = naming?.town
        place.region = naming?.region
        place.country = naming?.country
        place.nearTown = naming?.nearTown
        item.details = .place(place)
        return item
    }

    private static func record(of place: Item) throws -> ItemRecord {
        try ItemRecord(place, notes: place.place?.note.map(Entities.escape))
    }

    private func rewrite(_ key: ItemKey, as place: Item) throws {
        try SearchIndex.invalidate(key, in: db)
        try ItemWriter(db: db).update(key, to: Self.record(of: place))
        try describe(key, as: place)
    }

    private func stored(_ key: ItemKey) throws -> Item {
        let place = try db.first("SELECT title, details, creators, guid, url, published FROM item WHERE id = \(key)") {
            var item = Item(place: try $0.next(), try PackedColumn.decode($0.next()))
            item.creators = PackedColumn.split($0.optional())
            (item.guid, item.url, item.published) = ($0.optional(), $0.optional(), $0.optional())
            return item
        }
        guard let place else { throw LibraryError.noSuchItem(String(key)) }
        return place
    }

    private func describe(_ key: ItemKey, as item: Item) throws {
        let place = item.place ?? PlaceDetails()
        let (point, isPrivate) = (place.position.map(MapPoint.init), place.private == true)
        try MapCells(db: db).count(key, by: -1)
        try db.run(
            """
            UPDATE place SET is_private = \(isPrivate), person = \(item.creators.first), rating = \(place.rating),
                category = \(place.category.map(PlaceCategory.key)), x = \(point?.x), y = \(point?.y),
                town = \(place.town), region = \(place.region), country = \(place.country),
                needs_town = \(point != nil && place.town == nil),
                audience = CASE WHEN NOT is_deleted THEN iif(\(isPrivate), coalesce(user_id, \(User.owner.id)), 0) END
            WHERE item_id = \(key)
            """)
        try MapCells(db: db).count(key, by: 1)
        try db.run("INSERT OR IGNORE INTO place_identity VALUES (\(Self.identity(of: item)), \(key))")
        try db.run("DELETE FROM place_point WHERE item_id = \(key)")
        if let point = place.position.map(SpherePoint.init) {
            try db.run(
                """
                INSERT INTO place_point SELECT item_id, \(point.x), \(point.x), \(point.y), \(point.y), \(point.z), \(point.z)
                FROM place WHERE item_id = \(key) AND NOT is_deleted
                """)
        }
        try show(key)
    }

    /// Whoever has seen it keeps their row, so that their tags return with it.
    private func show(_ key: ItemKey) throws {
        let viewers = try db.all(
            """
            SELECT user.id, coalesce(p.audience IN (0, user.id), 0), coalesce(i.published, p.added_at)
            FROM place p JOIN item i ON i.id = p.item_id CROSS JOIN user WHERE p.item_id = \(key)
            """
        ) { (userID: try $0.next(Int64.self), seesIt: try $0.next(Bool.self), date: try $0.next(Date.self)) }
        for (userID, seesIt, date) in viewers {
            let items = UserItemStore(db: db, userID: userID)
            if seesIt, try items.add(key, kind: .place, sortedAt: date) { continue }
            try items.setRemoved(!seesIt, key)
        }
        try db.run(
            "UPDATE user SET place_revision = place_revision + 1 WHERE id IN (SELECT user_id FROM user_item WHERE item_id = \(key))"
        )
    }
}
