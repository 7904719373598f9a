import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// Writes books and audiobooks inside a transaction. One belongs to the user who added it.
struct BookStore {
    let db: Connection
    let user: User
    let now: Date

    /// - Parameter addedAt: When it joined the collection that it comes from.
    func create(_ record: ItemRecord, listing: String? = nil, catalog: String? = nil, addedAt: Date? = nil) throws
        -> ItemKey
    {
        let key = try ItemWriter(db: db).insert(record)
        let titleKey = TitleKey.of(record.item.title)
        try db.run(
            "INSERT INTO book (item_id, owner_id, title_key, listing, catalog) VALUES (\(key), \(user.id), \(titleKey), \(listing), \(catalog))"
        )
        try show(key, record.item, addedAt: min(addedAt ?? now, now))
        return key
    }

    /// Puts another's book into the user's library, unless it is there or they have removed it.
    func share(_ key: ItemKey) throws {
        guard var item = try stored(key) else { return }
        try UserItemStore(db: db, userID: user.id).setTakenBack(false, key)
        item.listedTags = item.book?.subjectTags ?? []
        try show(key, item, addedAt: now)
    }

    /// Takes the metadata of a file or a catalog that has changed. What a user has edited, tagged or untagged stays.
    func update(_ key: ItemKey, to record: ItemRecord) throws {
        guard try db.exists("SELECT 1 FROM item WHERE id = \(key) AND digest != \(record.digest)") else { return }
        let oldTags = Set(try stored(key)?.book?.subjectTags ?? [])
        // Its series and narrators are searched too.
        try SearchIndex.invalidate(key, in: db)
        try ItemWriter(db: db).update(key, to: record)
        try db.run("UPDATE book SET title_key = \(TitleKey.of(record.item.title)) WHERE item_id = \(key)")
        try UserItemStore.follow(titleKey: TitleKey.ofBook(record.item), of: key, in: db)
        try FacetIndex.invalidate(key, in: db)

        let newTags = record.item.listedTags
        let actions = oldTags.subtracting(newTags).map(Action.untag) + newTags.map(Action.tag)
        for holder in try db.holders(of: key) {
            for action in actions { try ChangeWriter(db: db, user: holder, now: now).suggest(action, on: key) }
        }
    }

    /// Notes what the book's file now holds, so that its text is indexed if that is new.
    func setContent(of key: ItemKey, hash: String, format: BookFormat) throws {
        let isNew = try db.run("UPDATE book SET hash = \(hash) WHERE item_id = \(key) AND hash IS NOT \(hash)") > 0
        if try isNew || !PassageStore(db: db).hasAny(of: key, from: .file) { try indexAfresh(key) }
        try db.run("UPDATE item SET media_type = \(format.mediaType) WHERE id = \(key)")
    }

    func indexAfresh(_ key: ItemKey) throws {
        try PassageStore(db: db).removeAll(of: key, from: .file)
        try JobStore(db: db).enqueue(Job.ID(.index, key), now: now)
        try JobStore(db: db).setProgress(0, of: Job.ID(.index, key))
    }

    /// As its file or catalog describes it, with nobody's edits.
    func stored(_ key: ItemKey) throws -> Item? {
        try db.first("SELECT kind, title, creators, media_type, details FROM item WHERE id = \(key)") { row in
            var item = Item(kind: try row.next(), title: try row.next())
            item.creators = PackedColumn.split(row.optional())
            item.mediaType = row.optional()
            item.details = .book(try row.optional(String.self).map(PackedColumn.decode) ?? BookDetails())
            return item
        }
    }

    private func show(_ key: ItemKey, _ item: Item, addedAt: Date) throws {
        let arrival = UserItemStore.Arrival(titleKey: TitleKey.ofBook(item))
        guard try UserItemStore(db: db, userID: user.id).add(key, kind: item.kind, sortedAt: addedAt, arrival) else {
            return
        }
        try FacetIndex.invalidate(key, in: db)
        for tag in item.listedTags { try ChangeWriter(db: db, user: user, now: now).suggest(.tag(tag), on: key) }
    }
}

/// Reads files of which `BookStore` makes items.
protocol ShelfReader: FolderReader {}

extension ShelfReader {
    func share(_ key: ItemKey, with user: User, at now: Date, in db: Connection) throws {
        try BookStore(db: db, user: user, now: now).share(key)
    }
}

extension Connection {
    /// A book that a user has, or once had.
    ///
    /// - Parameter condition: On `book b` and `user_item u`.
    func book(of user: User, where condition: SQL) throws -> ItemKey? {
        try value(
            """
            SELECT item_id FROM book b CROSS JOIN user_item u USING (item_id)
            WHERE u.user_id = \(user.id) AND NOT u.removed & \(Removal.takenBack) AND \(condition)
            ORDER BY u.removed, item_id
            """)
    }

    /// The users who have an item, or once had it.
    func holders(of key: ItemKey) throws -> [User] {
        try all("SELECT id, name FROM user_item JOIN user ON id = user_id WHERE item_id = \(key)") { try User(&$0) }
    }
}
