import Foundation
import SQLite
import SatchelModel

/// Reads the books in a folder. A book is known by its content first, and then as a new edition of one that has no file.
struct BookFolderReader: FolderReader {
    let kind = Item.Kind.book

    func read(_ entry: FolderWalk.Entry) throws -> (any ScannedFile)? {
        try ScannedBook(path: entry.path, name: entry.name)
    }

    func share(_ key: ItemKey, with user: User, at now: Date, in db: Connection) throws {
        let stored = try db.first("SELECT title, details FROM item WHERE id = \(key)") {
            (title: try $0.next(String.self), details: try PackedColumn.decode($0.next()) as BookDetails)
        }
        guard let stored else { return }
        try BookStore(db: db, user: user, now: now).show(key, stored.title, tagged: stored.details.subjectTags)
    }
}

extension ScannedBook: ScannedFile {
    func mustWaitForOthers(previous: ItemKey?, in db: Connection) throws -> Bool {
        let mayBeEdition = try previous != nil || db.book(of: .owner, where: "b.title_key = \(titleKey)") != nil
        return try mayBeEdition && db.book(of: .owner, where: "hash = \(hash)") == nil
    }

    func store(previous: ItemKey?, orphans: Set<ItemKey>, at now: Date, in db: Connection) throws
        -> (key: ItemKey, isNew: Bool)
    {
        let store = BookStore(db: db, user: .owner, now: now)
        var known = try db.book(of: .owner, where: "hash = \(hash)")
        if known == nil, let earlier = try earlierEdition(previous: previous, orphans: orphans, in: db) {
            try store.update(earlier, to: record)
            known = earlier
        }
        let key = try known ?? store.create(record)
        try store.setContent(of: key, hash: hash, format: format)
        return (key, known == nil)
    }

    /// A book that has no file left, and that is plainly the same work.
    private func earlierEdition(previous: ItemKey?, orphans: Set<ItemKey>, in db: Connection) throws -> ItemKey? {
        let title = titleKey
        let candidates = try db.all(
            """
            SELECT item_id, title_key, creators IS \(record.creators) FROM book b JOIN item ON id = item_id
            WHERE (title_key = \(title) OR item_id = \(previous)) AND +owner_id = \(User.owner.id) AND listing IS NULL
            AND NOT EXISTS (SELECT 1 FROM file f WHERE f.item_id = b.item_id)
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
