import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// Reads the books in a folder that are one file each. It takes all that the other readers have left.
struct BookFolderReader: ShelfReader {
    /// What Calibre keeps beside books.
    private static let sidecars = [
        "cover.jpg", ".opf", "metadata_db_prefs_backup.json", ".db", ".db-wal", ".db-shm", ".db-journal",
        ".original_epub",
    ]

    let kind = Item.Kind.book

    func groups(in listing: inout FolderListing) -> [FileGroup] {
        let entries = exchange(&listing.files, with: [:]).values.joined()
        return entries.filter { !Self.sidecars.contains(where: $0.path.hasSuffix) }.sorted { $0.path < $1.path }.map {
            entry in
            FileGroup(entry) { try ScannedBook(path: entry.path, name: entry.name) }
        }
    }
}

/// A book is known by its content first, and then as a new edition of one that has no file.
extension ScannedBook: ScannedFile {
    func role(ofFile index: Int) -> FileRole { FileRole(format: format) }

    func mustWaitForOthers(previous: [ItemKey], in db: Connection) throws -> Bool {
        let mayBeEdition = try !previous.isEmpty || db.book(of: .owner, where: "b.title_key = \(titleKey)") != nil
        return try mayBeEdition && db.book(of: .owner, where: "hash = \(hash)") == nil
    }

    func store(previous: [ItemKey], orphans: Set<ItemKey>, at now: Date, in db: Connection) throws
        -> (key: ItemKey, isNew: Bool)
    {
        let store = BookStore(db: db, user: .owner, now: now)
        var known = try db.book(of: .owner, where: "hash = \(hash)")
        if known == nil, let earlier = try earlierEdition(previous: previous.first, orphans: orphans, in: db) {
            try store.update(earlier, to: record)
            known = earlier
        } else if let known, previous == [known], try isOnlyDescription(of: known, in: db) {
            try store.update(known, to: record)
        }
        let key = try known ?? store.create(record)
        try store.setContent(of: key, hash: hash, format: format)
        return (key, known == nil)
    }

    /// A catalog, or a copy under another name, may say more about a book than this file does.
    private func isOnlyDescription(of key: ItemKey, in db: Connection) throws -> Bool {
        try db.exists(
            "SELECT 1 FROM book WHERE item_id = \(key) AND listing IS NULL AND NOT EXISTS (SELECT 1 FROM file WHERE item_id = \(key))"
        )
    }

    /// A book that has no file left, and that is plainly the same work.
    private func earlierEdition(previous: ItemKey?, orphans: Set<ItemKey>, in db: Connection) throws -> ItemKey? {
        let title = titleKey
        let candidates = try db.all(
            """
            SELECT item_id, title_key, creators IS \(record.creators) FROM book b JOIN item ON id = item_id
            WHERE (title_key = \(title) OR item_id = \(previous)) AND +owner_id = \(User.owner.id) AND listing IS NULL
            AND kind = \(Item.Kind.book) AND NOT EXISTS (SELECT 1 FROM file f WHERE f.item_id = b.item_id)
            ORDER BY item_id IS \(previous) DESC, 3 DESC
            """
        ) { (key: try $0.next(ItemKey.self), title: try $0.next(String.self), hasSameAuthors: try $0.next(Bool.self)) }
        return candidates.first { old in
            guard old.title != title else { return old.hasSameAuthors || orphans.contains(old.key) }
            // At the same path, a subtitle may have been added or dropped.
            return old.hasSameAuthors && (old.title.hasPrefix(title) || title.hasPrefix(old.title))
        }?.key
    }
}
