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

    /// From A to Z, each with the ids of their books in the order of titles.
    package func authors() async throws -> [(name: String, books: [String])] {
        let rows = try await library.database.read { db in
            try db.all(
                """
                SELECT public_id, creators, edits FROM user_item u INDEXED BY user_item_by_title JOIN item i ON i.id = u.item_id
                WHERE u.user_id = \(user.id) AND removed = 0 AND title_key IS NOT NULL ORDER BY title_key, u.item_id
                """
            ) { row in
                let (id, own) = (try row.next(String.self), PackedColumn.split(row.optional()))
                let edits: BookEdits? = try row.optional(String.self).map(PackedColumn.decode)
                return ((edits?.creators ?? own).nonEmpty ?? ["Unknown"]).map { (name: $0, id: id) }
            }
        }
        return Dictionary(grouping: rows.joined(), by: \.name.folded).sorted { $0.key < $1.key }.compactMap {
            _, books in
            books.first.map { ($0.name, books.map(\.id).withoutRepeats()) }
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

    /// Throws for an item of any other kind.
    package func book(_ id: String) async throws -> LibraryItem {
        let item = try await library.items(of: user).item(id)
        guard item.kind == .book else { throw LibraryError.noSuchItem(id) }
        return item
    }
}
