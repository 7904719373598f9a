import SQLite
import SatchelFiles
import SatchelKit
import SatchelModel

/// The cover of a book or an audiobook: a picture beside its files, or else the one inside them.
struct BookCover: Sendable {
    /// It differs when the cover may have changed.
    let cacheName: String
    private let path: String?

    /// Nil for another kind of item, or for a book that has never had a file.
    init?(of key: ItemKey, in db: Connection) throws {
        let stored = try db.first("SELECT cover_path, hash FROM book WHERE item_id = \(key)") {
            (path: $0.optional(String.self), hash: $0.optional(String.self))
        }
        path = stored?.path
        let version = path.map { "\($0) \(File.modified($0)?.microseconds ?? 0)" }
        guard let name = version ?? stored?.hash else { return nil }
        cacheName = Artwork.coverPrefix + name
    }

    /// This call blocks.
    func read(of item: LibraryItem, in library: LibraryFolder) throws -> [UInt8]? {
        // It may have been replaced by a link since its folder was read.
        if let path { return library.holds(path) ? nil : try File(path).read(upTo: ImageCache.imageByteLimit) }
        guard let file = item.file else { return nil }
        return item.kind == .audiobook ? SoundFile.cover(in: file) : try openBook(at: file)?.cover()
    }
}
