import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// Reads and writes the record of items' files, inside a transaction. It changes nothing on disk.
struct FileStore {
    let db: Connection
    /// Who is to get the files. Another user's book gives them only what is still shared, wherever it has been moved to.
    var viewer: User?

    /// In the order of their parts. Of several that hold the same part, a user's own comes before a download.
    func files(of key: ItemKey, variant: String = ItemFile.original) throws -> [ItemFile] {
        try db.all(
            """
            SELECT path, size, origin, part, format FROM file f WHERE item_id = \(key) AND variant = \(variant) AND problem IS NULL
                AND \(isVisible)
            ORDER BY part, origin = 'download', rowid
            """
        ) { row in
            ItemFile(
                path: try row.next(), size: try row.next(), origin: try row.next(), variant: variant,
                part: try row.next(), format: row.optional())
        }
    }

    /// A condition on `file f`. An upload or a conversion is shared while a file of its book in a folder is.
    private var isVisible: SQL {
        guard let viewer, !viewer.isOwner else { return "1" }
        return """
            (NOT EXISTS (SELECT 1 FROM book WHERE item_id = f.item_id AND owner_id != \(viewer.id))
                OR EXISTS (SELECT 1 FROM share WHERE item_id = f.item_id AND recipient_id = \(viewer.id) AND is_grant)
                OR EXISTS (SELECT 1 FROM file s CROSS JOIN folder ON folder.id = s.folder_id
                    WHERE s.item_id = f.item_id AND is_shared AND (f.origin != 'folder' OR s.rowid = f.rowid)))
            """
    }

    /// The file that opens an item: the first on disk that holds its first part.
    func mainFile(of key: ItemKey, in library: LibraryFolder) throws -> (path: String, size: Int)? {
        try files(of: key).main(in: library).map { ($0.path, $0.size) }
    }

    /// Records a download or an upload, in place of the one of the same origin that held this part.
    ///
    /// A replaced upload stays on record with no item, so that the next sweep deletes it.
    func add(_ file: ItemFile, to key: ItemKey, at now: Date) throws {
        try db.run(
            """
            UPDATE file SET item_id = NULL
            WHERE item_id = \(key) AND variant = \(file.variant) AND part = \(file.part)
                AND origin = \(file.origin) AND origin = 'upload'
            """)
        try db.run(
            """
            REPLACE INTO file (item_id, variant, part, origin, path, size, stored_at, format)
            VALUES (\(key), \(file.variant), \(file.part), \(file.origin), \(file.path), \(file.size), \(now), \(file.format))
            """)
    }

    /// Gives an item the downloads of another that it lacks. A file is deleted with the last row that names it.
    ///
    /// Renditions are left out, since the item may have another download, which they would not fit.
    func shareDownloads(of source: ItemKey, with target: ItemKey) throws {
        try db.run(
            """
            INSERT OR IGNORE INTO file (item_id, variant, part, origin, path, size, stored_at, is_missing)
            SELECT \(target), variant, part, origin, path, size, stored_at, is_missing
            FROM downloaded_file WHERE item_id = \(source) AND cuts IS NULL
            """)
    }
}

extension [ItemFile] {
    /// Those of a book's files, with the one that reads best first.
    var formats: [BookFormat] { BookFormat.allCases.filter { format in contains { $0.format == format } } }

    /// The first on disk that holds the first part.
    ///
    /// - Parameter format: The one in which a book opens, for as long as it has such a file.
    func main(in library: LibraryFolder, preferring format: BookFormat? = nil)
        -> (path: String, size: Int, format: BookFormat?)?
    {
        let firstParts = prefix { $0.part == 0 }
        let candidates = firstParts.filter { $0.format == format } + firstParts.filter { $0.format != format }
        return candidates.firstValue { file in file.locate(in: library).map { ($0.path, $0.size, file.format) } }
    }
}
