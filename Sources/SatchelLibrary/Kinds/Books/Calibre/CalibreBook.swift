import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// The formats of one book in a Calibre library. It is known by Calibre's id, wherever its folder is moved.
struct CalibreBook: ScannedFile {
    private struct Copy {
        let format: BookFormat
        let stamp: String
        let problem: (any Error)?
    }

    /// A condition on `book b`.
    private static let hasNoFile: SQL =
        "NOT EXISTS (SELECT 1 FROM file WHERE item_id = b.item_id AND origin = 'folder')"

    private let entry: CalibreEntry
    private let copies: [Copy]
    /// Those that can be read, the best first.
    private let formats: [BookFormat]
    private let coverPath: String?
    /// For its best format. It is made here, so that the write lock is held briefly.
    private let record: ItemRecord

    /// Each file is opened just far enough to tell that it is whole and not locked. This call blocks.
    init(_ entry: CalibreEntry, files: [FolderWalk.Entry], cover: FolderWalk.Entry?) throws {
        var entry = entry
        entry.metadata.hasCover = cover != nil
        entry.metadata.authors.removeAll { $0 == "Unknown" }
        entry.metadata.language = entry.metadata.language.map(Facet.languageCode)
        self.entry = entry
        coverPath = cover?.path
        copies = files.map { file in
            let format = BookFormat(fileName: file.path) ?? .epub
            let opening = Result { format.isRecognized ? try openPromisedBook(at: file.path, named: file.name) : nil }
            let problem: (any Error)? = if case .failure(let error) = opening { error } else { nil }
            return Copy(format: format, stamp: file.stamp, problem: problem)
        }
        let copies = copies
        formats = BookFormat.allCases.filter { format in copies.contains { $0.format == format && $0.problem == nil } }
        if formats.isEmpty, let problem = copies.first?.problem { throw problem }
        record = try ItemRecord(
            entry.metadata, format: formats.first ?? .epub, fallbackTitle: files.first?.name.withoutFileExtension ?? "")
    }

    private var listing: String? { entry.uuid.map { "calibre:" + $0 } }

    func role(ofFile index: Int) -> FileRole {
        FileRole(format: copies[index].format, problem: copies[index].problem)
    }

    /// A book with its id that still has files is another copy, unless those turn out to have gone.
    func mustWaitForOthers(previous: [ItemKey], in db: Connection) throws -> Bool {
        try previous.isEmpty && db.book(of: .owner, where: "listing = \(listing) AND NOT (\(Self.hasNoFile))") != nil
    }

    func store(previous: [ItemKey], orphans: Set<ItemKey>, at now: Date, in db: Connection) throws
        -> (key: ItemKey, isNew: Bool)
    {
        let store = BookStore(db: db, user: .owner, now: now)
        let known = try knownBooks(previous: previous, in: db)
        // Places count the sections of one format, so a book goes on opening in the one that it was read in.
        let usual = try known.first.flatMap(store.stored)?.bookFormat
        let format = formats.first { $0 == usual && $0.opening == .directly } ?? formats.first ?? .epub
        let record =
            try format == formats.first
            ? record : ItemRecord(entry.metadata, format: format, fallbackTitle: record.item.title)

        let key = try known.first ?? store.create(record, listing: listing, addedAt: entry.addedAt)
        if let usual {
            try PlaceFormats.rebase(key, from: usual, to: format, in: db)
            try store.update(key, to: record)
        }
        for other in known.dropFirst() { try BookMerge(db: db, now: now, source: other, target: key).run() }

        let source = "\(format.rawValue) \(copies.first { $0.format == format }?.stamp ?? "")"
        let isNewEdition = try db.exists("SELECT 1 FROM book WHERE item_id = \(key) AND source IS NOT \(source)")
        try db.run(
            """
            UPDATE book SET listing = \(listing), cover_path = \(coverPath), source = \(source),
                hash = iif(\(isNewEdition), NULL, hash)
            WHERE item_id = \(key)
            """)
        if isNewEdition { try store.indexAfresh(key) }
        return (key, known.isEmpty)
    }

    /// The one to keep first: the one with Calibre's id, or else the one that was read last. The others were made of
    /// its formats one by one.
    private func knownBooks(previous: [ItemKey], in db: Connection) throws -> [ItemKey] {
        let listed =
            try previous.firstValue { try db.book(of: .owner, where: "b.item_id = \($0) AND listing = \(listing)") }
            ?? db.book(of: .owner, where: "listing = \(listing) AND \(Self.hasNoFile)")
        guard previous.contains(where: { $0 != listed }) else { return [listed].compactMap { $0 } }
        let unlisted: [ItemKey] = try db.values(
            """
            SELECT item_id FROM book b JOIN item ON id = item_id
            WHERE item_id IN (SELECT value FROM json_each(\(try PackedColumn.encode(previous))))
                AND kind = \(Item.Kind.book) AND (listing GLOB 'calibre:*') IS NOT TRUE
            ORDER BY (SELECT max(location_at) FROM user_item WHERE item_id = b.item_id) DESC,
                media_type = \(BookFormat.epub.mediaType) DESC, item_id
            """)
        return [listed].compactMap { $0 } + unlisted
    }
}
