import SQLite
import SatchelModel

/// One of an item's files. An item can have any number: parts, formats and renditions.
struct ItemFile: Equatable, Sendable {
    enum Origin: String, Sendable, SQLConvertible {
        /// It can be fetched again, so rules may delete it and backups leave it out.
        case download
        /// A user gave it to the library, which may have the only copy.
        case upload
        /// It is in one of the owner's folders, and is only ever read.
        case folder
    }

    /// The `variant` of the item itself.
    static let original = ""

    /// Absolute in a folder; otherwise relative to the library's.
    let path: String
    let size: Int
    let origin: Origin
    /// Which rendition of the item it belongs to.
    var variant = original
    /// Its place among the files of its variant, from 0.
    var part = 0
    /// Of a book's own file.
    var format: BookFormat?

    /// Where it is, and its size. Nil if it is not on disk: people delete files by hand, so the disk has the last word.
    func locate(in library: LibraryFolder) -> (path: String, size: Int)? {
        // It may have been replaced by a link since its folder was read.
        if origin == .folder, library.holds(path) { return nil }
        let location = origin == .folder ? path : library.path(path)
        return File.size(location).map { (location, $0) }
    }
}
