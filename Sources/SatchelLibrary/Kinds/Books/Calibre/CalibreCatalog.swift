import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelFormats
import SatchelModel

/// What Calibre knows of one book.
struct CalibreEntry: Sendable {
    var uuid: String?
    var metadata: BookMetadata
    var addedAt: Date?
}

extension CalibreEntry {
    private static let packageLimit = 8 << 20

    /// From a `metadata.opf`. This call blocks.
    init(packageAt path: String) throws {
        let package: Element
        do {
            package = try Element.parse(File(path).read(upTo: Self.packageLimit))
        } catch let error as FeedError {
            throw BookError.damaged(error.message.about(File.name(of: path)))
        }
        let identifier = package.descendants("identifier").first { ($0["opf:scheme"] ?? $0["scheme"]) == "uuid" }
        let timestamp = package.descendants("meta").first { $0["name"] == "calibre:timestamp" }?["content"]
        uuid = identifier?.text
        metadata = BookMetadata(package: package)
        addedAt = timestamp.flatMap(Timestamp.parse)
    }
}

/// The books in Calibre's `metadata.db`.
struct CalibreCatalog {
    struct Book {
        /// Below the library's.
        let folder: String
        /// With their extensions, in lower case.
        let fileNames: [String]
        let entry: CalibreEntry
    }

    static let fileName = "metadata.db"

    let books: [Book]

    /// Nil if it is some other program's database. This call blocks.
    ///
    /// It reads a copy, since SQLite may write beside a database even to read it, and its locks would hold Calibre up.
    init?(path: String, scratch library: LibraryFolder) throws {
        let scratch = try library.makeScratchFolder()
        defer { File.deleteFolder(scratch) }
        let copy = scratch + "/" + Self.fileName
        for suffix in ["", "-wal", "-journal"] where File.exists(path + suffix) {
            try File.copy(path + suffix, to: copy + suffix)
        }
        let db = try DatabaseFile(path: copy).connection
        guard try db.exists("SELECT 1 FROM sqlite_schema WHERE name = 'books_authors_link'") else { return nil }
        books = try Self.books(in: db)
    }

    private static func books(in db: Connection) throws -> [Book] {
        func lists(_ query: SQL) throws -> [Int64: [String]] {
            var lists: [Int64: [String]] = [:]
            try db.scan(query) { row in
                if let book = row.optional(Int64.self), let text = row.optional(String.self) {
                    lists[book, default: []].append(text)
                }
                return true
            }
            return lists
        }
        // Calibre writes a bar for a comma in a name.
        let authors = try lists(
            "SELECT book, replace(name, '|', ',') FROM books_authors_link l JOIN authors a ON a.id = author ORDER BY l.id"
        )
        let series = try lists("SELECT book, name FROM books_series_link l JOIN series s ON s.id = l.series")
        let tags = try lists("SELECT book, name FROM books_tags_link l JOIN tags t ON t.id = tag ORDER BY l.id")
        let ratings = try lists(
            "SELECT book, CAST(r.rating AS TEXT) FROM books_ratings_link l JOIN ratings r ON r.id = l.rating WHERE r.rating BETWEEN 1 AND 10"
        )
        let languages = try lists(
            "SELECT book, g.lang_code FROM books_languages_link l JOIN languages g ON g.id = l.lang_code ORDER BY item_order"
        )
        let comments = try lists("SELECT book, text FROM comments")
        let files = try lists("SELECT book, name || '.' || format FROM data")

        return try db.all(
            "SELECT id, path, title, CAST(series_index AS TEXT), CAST(pubdate AS TEXT), uuid, timestamp FROM books ORDER BY id"
        ) { row in
            let id: Int64 = try row.next()
            let folder = row.optional(String.self) ?? ""
            var metadata = BookMetadata.empty
            metadata.title = row.optional(String.self)?.asLine
            metadata.series = Series(series[id]?.first?.asLine, number: row.optional(String.self))
            metadata.year = BookMetadata.year(in: row.optional())
            metadata.authors = authors[id]?.compactMap(\.asLine) ?? []
            metadata.subjects = tags[id] ?? []
            metadata.rating = ratings[id]?.first.flatMap(Double.init)
            metadata.language = languages[id]?.first
            metadata.summary = comments[id]?.first
            let entry = CalibreEntry(
                uuid: row.optional(), metadata: metadata, addedAt: row.optional(String.self).flatMap(Timestamp.parse))
            return Book(folder: folder, fileNames: files[id]?.map { $0.lowercased() } ?? [], entry: entry)
        }
    }
}
