import SQLite
import SatchelModel

/// A place or a note in a book names its format only if that is not the one in which the book opens.
enum PlaceFormats {
    /// Call when a book's places are about to be read as those of a book that opens in another format.
    static func rebase(_ key: ItemKey, from old: BookFormat, to new: BookFormat, in db: Connection) throws {
        guard old != new else { return }
        let rebased = { (json: SQL) -> SQL in
            "iif(\(json) ->> 'format' = \(new), json_remove(\(json), '$.format'), json_insert(\(json), '$.format', \(old)))"
        }
        try db.run(
            """
            UPDATE change SET action = \(rebased("action"))
            WHERE user_id IN (SELECT id FROM user) AND item_id = \(key) AND action ->> 'section' NOT NULL
            """)
        try UserItemStore.rewriteLocations(of: key, as: rebased("location"), in: db)
    }
}
