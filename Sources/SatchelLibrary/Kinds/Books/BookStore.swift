import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// A book's file, read and made ready for storing. Reading blocks.
struct ScannedBook: Sendable {
    let record: ItemRecord
    let hash: String
    let size: Int
    let format: BookDetails.Format

    var titleKey: String { TitleKey.of(record.item.title) }

    /// Nil if the file is not a book, unless its name says that it is one.
    init?(path: String, name: String) throws {
        let address = WebAddress(filePath: "/" + name)
        guard let file = try openBook(at: path) else {
            guard let claimed = address.pathExtension.flatMap(BookDetails.Format.init) else { return nil }
            guard File.size(path) != 0 else { throw BookError.damaged(Message("it is empty")) }
            let reason =
                switch claimed {
                case .epub: Message("its content is not an EPUB")
                case .pdf: Message("its content is not a PDF")
                }
            throw BookError.damaged(reason)
        }
        let metadata = try file.metadata()
        var details = BookDetails()
        (details.subjects, details.language) = (metadata.subjects.nonEmpty, metadata.language)
        (details.pageCount, details.hasCover) = (metadata.pageCount, metadata.hasCover ? true : nil)
        let stem = name.dropLast(address.pathExtension.map { $0.count + 1 } ?? 0).trimmed
        var item = Item(kind: .book, title: metadata.title ?? stem.nonEmpty ?? "Untitled")
        (item.creators, item.mediaType, item.details) = (metadata.authors, file.format.mediaType, .book(details))
        item.listedTags = details.subjectTags
        record = try ItemRecord(item, notes: metadata.summary)
        (hash, size) = try Digest.ofFile(at: path)
        format = file.format
    }
}

/// Writes books inside a transaction. A book belongs to the user who added it.
struct BookStore {
    let db: Connection
    let user: User
    let now: Date

    func create(_ record: ItemRecord, listing: String? = nil, catalog: String? = nil) throws -> ItemKey {
        let key = try ItemWriter(db: db).insert(record)
        try db.run(
            "INSERT INTO book (item_id, owner_id, title_key, listing, catalog) VALUES (\(key), \(user.id), \(TitleKey.of(record.item.title)), \(listing), \(catalog))"
        )
        try show(key, record.item.title, tagged: record.item.listedTags)
        return key
    }

    /// Puts a book into the user's library, unless it is or was there.
    func show(_ key: ItemKey, _ title: String, tagged tags: [Tag]) throws {
        let arrival = UserItemStore.Arrival(titleKey: TitleKey.of(title))
        guard try UserItemStore(db: db, userID: user.id).add(key, kind: .book, sortedAt: now, arrival) else { return }
        for tag in tags { try ChangeWriter(db: db, user: user, now: now).perform(.tag(tag), on: key) }
    }

    /// Takes the metadata of a file that has changed. A title that a user has edited stays.
    func update(_ key: ItemKey, to record: ItemRecord) throws {
        try ItemWriter(db: db).update(key, to: record)
        try db.run("UPDATE book SET title_key = \(TitleKey.of(record.item.title)) WHERE item_id = \(key)")
        try UserItemStore.follow(title: record.item.title, of: key, in: db)
    }

    /// Notes what the book's file now holds, so that its text is indexed if that is new.
    func setContent(of key: ItemKey, hash: String, format: BookDetails.Format) throws {
        let isNew = try db.run("UPDATE book SET hash = \(hash) WHERE item_id = \(key) AND hash IS NOT \(hash)") > 0
        let passages = PassageStore(db: db)
        if try isNew || !passages.hasAny(of: key, from: .file) {
            try passages.removeAll(of: key, from: .file)
            try JobStore(db: db).enqueue(Job.ID(.index, key), now: now)
            try JobStore(db: db).setProgress(0, of: Job.ID(.index, key))
        }
        try db.run("UPDATE item SET media_type = \(format.mediaType) WHERE id = \(key)")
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
            WHERE u.user_id = \(user.id) AND \(condition) ORDER BY u.removed, item_id
            """)
    }
}
