import SQLite
import SatchelBase
import SatchelFiles
import SatchelFormats
import SatchelModel

/// Adds single books and catalogs. A file is copied into the library.
struct BookImporter: Sendable {
    private static let catalogLimit = 50_000

    let library: Library
    let user: User

    /// - Parameter id: That of a book that is to get this file; nil for a new book.
    func add(_ upload: Upload, for id: String? = nil) async throws -> AddReport {
        try await upload.withSavedFile(in: library) { file, name in
            try await add(FileToImport(file, name: name), for: id)
        }
    }

    func add(_ file: FileToImport, for id: String? = nil) async throws -> AddReport {
        guard let report = try await addIfBook(file, for: id) else {
            let reason = Message(
                "this is {format}, and not a book in a format that Satchel reads: {formats}",
                [
                    "format": file.format?.name ?? Message("an unknown kind of file"),
                    "formats": BookFormat.allCases.filter(\.isRecognized).map(\.title).joined(separator: ", "),
                ])
            throw LibraryError.invalid(reason.about(file.label), code: .unknownFormat)
        }
        return report
    }

    func addIfBook(_ file: FileToImport, for id: String? = nil) async throws -> AddReport? {
        guard let book = try await scan(file) else { return nil }
        return AddReport(try await keep(book, named: file.name, for: id, putFile: file.keep))
    }

    /// The books of a catalog that was fetched before, unless one of them has been removed since.
    func known(catalog address: WebAddress) async throws -> AddReport? {
        try await library.items(of: user).read { reader in
            let books = try reader.db.all(
                "SELECT item_id, removed FROM book CROSS JOIN user_item USING (item_id) WHERE catalog = \(address) AND user_id = \(user.id)"
            ) { (key: try $0.next(ItemKey.self), isRemoved: try $0.next(Bool.self)) }
            guard address.isHTTP, !books.isEmpty, !books.contains(where: \.isRemoved) else { return nil }
            return AddReport(entries: try books.map { AddReport.Entry(item: try reader.item($0.key), isNew: false) })
        }
    }

    func add(_ catalog: BookCatalog, from address: WebAddress?) async throws -> AddReport {
        guard catalog.books.count <= Self.catalogLimit else {
            throw LibraryError.invalid(
                Message("the catalog has too many books (the limit is {limit})", ["limit": Self.catalogLimit]),
                code: .limitExceeded)
        }
        var report = try await add(listed: catalog.books, catalog: address?.text)
        report.failures = catalog.unreadable.map {
            Failure(
                LibraryError.invalid(Message("entry {number} has no title", ["number": $0])).about(
                    address?.displayName ?? t("the catalog")),
                outcome: Message("skipped"))
        }
        return report
    }

    /// Books whose files are fetched when they are first opened.
    func add(listed books: [Item], catalog: String? = nil) async throws -> AddReport {
        let records = try books.map(ItemRecord.init(described:))
        return try await library.database.write { db in
            let (store, reader) = (
                BookStore(db: db, user: user, now: library.now()),
                ItemReader(db: db, user: user, folder: library.folder)
            )
            let entries = try records.map { record in
                let listing = record.item.guid ?? "\(record.item.title.folded)\n\(record.item.url ?? "")"
                let known = try db.book(of: user, where: "listing = \(listing)")
                let key = try known ?? store.create(record, listing: listing, catalog: catalog)
                let isNew =
                    try known == nil || ChangeWriter(db: db, user: user, now: library.now()).restoreIfRemoved(key)
                return AddReport.Entry(item: try reader.item(key), isNew: isNew)
            }
            return AddReport(merging: [AddReport(entries: entries)])
        }
    }

    private func scan(_ file: FileToImport) async throws -> ScannedBook? {
        do {
            return try await blocking { try ScannedBook(path: file.path, name: file.name) }
        } catch let error as BookError {
            throw error.about(file.label)
        }
    }

    /// The copy is on disk before its row, so that a crash leaves no book without its file.
    ///
    /// - Parameter putFile: Puts the book's file at the path that it is given. It may block.
    private func keep(
        _ book: ScannedBook, named name: String, for id: String?, putFile: @escaping @Sendable (String) throws -> Void
    ) async throws -> AddReport.Entry {
        let find = { @Sendable (db: Connection) -> ItemKey? in
            guard let id else {
                return try db.book(of: user, where: "hash = \(book.hash)")
            }
            let key = try ItemReader(db: db, user: user, folder: library.folder).key(of: id)
            guard try db.exists("SELECT 1 FROM book WHERE item_id = \(key) AND owner_id = \(user.id)"),
                try db.kind(of: key) == .book
            else {
                throw LibraryError.invalid(Message("a file can be attached only to a book that you added"))
            }
            return key
        }
        // A file in a folder does not count, since people add a book on its own in order to keep it. Nor does
        // a copy that has been cut short, which this one replaces.
        let isThere = try await library.database.read { db in
            guard let known = try find(db), id == nil else { return false }
            return try FileStore(db: db).files(of: known)
                .contains { $0.origin == .upload && $0.locate(in: library.folder)?.size == book.size }
        }
        let path = FileNames.uploadPath(title: book.record.item.title, extension: book.format.rawValue)
        if !isThere { try await blocking { try putFile(library.folder.path(path)) } }
        var isStored = false
        defer { if !isStored { try? File.delete(library.folder.path(path)) } }

        let entry = try await library.database.write { db in
            let (store, known) = (BookStore(db: db, user: user, now: library.now()), try find(db))
            let key = try known ?? store.create(book.record)
            let isNew = try known == nil || ChangeWriter(db: db, user: user, now: library.now()).restoreIfRemoved(key)
            if !isThere {
                let file = ItemFile(path: path, size: book.size, origin: .upload, format: book.format)
                try FileStore(db: db).add(file, to: key, at: library.now())
                try JobStore(db: db).remove(Job.ID(.download, key))
                try store.setContent(of: key, hash: book.hash, format: book.format)
            }
            try KOReaderDocuments.note(name: name, of: key, format: book.format, in: db)
            return AddReport.Entry(
                item: try ItemReader(db: db, user: user, folder: library.folder).item(key), isNew: isNew)
        }
        isStored = true
        return entry
    }
}
