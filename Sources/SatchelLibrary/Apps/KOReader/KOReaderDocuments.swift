import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// Which book KOReader means. It names a file by the MD5 of a few samples of it or, by a setting, of its name.
struct KOReaderDocuments: Sendable {
    private static let batchSize = 200
    private static let sampleSize = 1024

    let library: Library

    static func note(name: String, of key: ItemKey, format: BookFormat, in db: Connection) throws {
        try note(digest: MD5.hex(of: name.utf8), of: key, format: format, in: db)
    }

    /// The samples start at 0, and then at 1,024 times each power of four. This call blocks.
    static func digest(ofFileAt path: String) throws -> String {
        let file = try File(path)
        let offsets = [0] + (0...10).map { sampleSize << (2 * $0) }
        return MD5.hex(of: try offsets.flatMap { try file.read(upTo: sampleSize, at: $0) })
    }

    /// Notes the digests of the files that have none yet.
    ///
    /// - Parameter batchLimit: For a caller that cannot wait for a whole library.
    func catchUp(batchLimit: Int = .max) async throws {
        for _ in 0..<batchLimit {
            guard let files = try await library.database.read(waiting).nonEmpty else { return }
            let digests = try await blocking {
                files.map { $0.file.locate(in: library.folder).flatMap { try? Self.digest(ofFileAt: $0.path) } }
            }
            try await library.database.writeInBulk { db in
                for ((key, file), digest) in zip(files, digests) { try store(digest, of: file, of: key, in: db) }
            }
        }
    }

    private static func note(digest: String, of key: ItemKey, format: BookFormat, in db: Connection) throws {
        try db.run("INSERT OR IGNORE INTO koreader_document VALUES (\(digest), \(key), \(format))")
    }

    @Sendable private func waiting(in db: Connection) throws -> [(key: ItemKey, file: ItemFile)] {
        try db.all(
            """
            SELECT item_id, path, size, origin, format FROM file
            WHERE format NOT NULL AND NOT is_digested AND item_id NOT NULL ORDER BY item_id DESC LIMIT \(Self.batchSize)
            """
        ) {
            (
                try $0.next(),
                ItemFile(path: try $0.next(), size: try $0.next(), origin: try $0.next(), format: $0.optional())
            )
        }
    }

    private func store(_ digest: String?, of file: ItemFile, of key: ItemKey, in db: Connection) throws {
        let isThere = try db.run("UPDATE file SET is_digested = 1 WHERE item_id = \(key) AND path = \(file.path)") > 0
        guard isThere, let format = file.format else { return }
        try Self.note(name: File.name(of: file.path), of: key, format: format, in: db)
        if let digest { try Self.note(digest: digest, of: key, format: format, in: db) }
    }
}
