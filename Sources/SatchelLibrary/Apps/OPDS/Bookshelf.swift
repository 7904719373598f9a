import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// One user's books, as a catalog for reading apps needs them.
package struct Bookshelf: Sendable {
    package struct Entry: Sendable {
        /// With its description.
        package let book: LibraryItem
        package let added: Date
    }

    let library: Library
    let user: User

    /// Leaves out a book that has no file and no way to get one.
    package func entries(_ ids: [String]) async throws -> [Entry] {
        try await library.items(of: user).read { reader in
            try ids.compactMap { id in
                let key = try reader.key(of: id, evenIfRemoved: true)
                let book = try reader.describedItem(key)
                let added: Date? = try reader.db.value(
                    "SELECT sort_key FROM user_item WHERE item_id = \(key) AND user_id = \(user.id)")
                return book.isDownloadable ? added.map { Entry(book: book, added: $0) } : nil
            }
        }
    }

    /// The book with its file, which is fetched first if it is not on disk yet.
    package func fetched(_ id: String) async throws -> LibraryItem {
        let book = try await book(id)
        guard book.file == nil else { return book }
        let downloads = library.downloads(of: user)
        if let failure = try await downloads.run(downloads.enqueue(id)).failures.first { throw failure.error }
        return try await self.book(id)
    }

    /// Call when a file has been sent under a name, by which KOReader may later ask for the place in it.
    package func note(fileName: String, format: BookFormat, of id: String) async {
        // Fetching a book must go on working when the disk is full.
        try? await library.database.write(.relaxed) { db in
            let key = try ItemReader(db: db, user: user, folder: library.folder).key(of: id)
            try KOReaderDocuments.note(name: fileName, of: key, format: format, in: db)
        }
    }

    /// Throws for an item of any other kind.
    package func book(_ id: String) async throws -> LibraryItem {
        let item = try await library.items(of: user).item(id)
        guard item.kind == .book else { throw LibraryError.noSuchItem(id) }
        return item
    }
}
