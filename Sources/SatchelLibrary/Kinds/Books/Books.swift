import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelKit
import SatchelModel

/// Reading one user's books.
package struct Books: Sendable {
    package typealias Outline = EPUB.Outline

    let library: Library
    let user: User

    package func count() async throws -> Int {
        try await library.items(of: user).read { reader in
            try reader.db.value(
                "SELECT count(*) FROM user_item u WHERE \(reader.conditions(of: ItemQuery(kind: .book)))") ?? 0
        }
    }

    /// The ids of the books under each tag, and of those with none under nil; and every id in the order of titles.
    package func byTag() async throws -> (sections: MultiMap<Tag?, String>, order: [String]) {
        let rows = try await library.database.read { db in
            try db.all(
                """
                SELECT public_id, tag FROM user_item u INDEXED BY user_item_by_title JOIN item i ON i.id = u.item_id
                LEFT JOIN item_tag t ON t.item_id = u.item_id AND t.user_id = u.user_id
                WHERE u.user_id = \(user.id) AND removed = 0 AND title_key IS NOT NULL ORDER BY title_key, u.item_id
                """
            ) { (id: try $0.next(String.self), tag: $0.optional(Tag.self)) }
        }
        return (rows.reduce(into: MultiMap()) { $0.insert($1.id, for: $1.tag) }, rows.map(\.id).withoutRepeats())
    }

    /// Gives a book a file of the user's own, as when its link is dead.
    package func attach(_ upload: Upload, to id: String) async throws -> LibraryItem? {
        try await BookImporter(library: library, user: user).add(upload, for: id).entries.first?.item
    }

    package func outline(of id: String) async throws -> Outline {
        try await withEPUB(id) { $0.outline() }
    }

    /// A chapter as inert HTML.
    package func chapter(_ index: Int, of id: String, imageURL: @escaping @Sendable (String) -> String) async throws
        -> String
    {
        try await withEPUB(id) { try $0.chapter(index, imageURL: imageURL) }
    }

    package func image(at path: String, of id: String) async throws -> Artwork.Image {
        try await withEPUB(id) {
            try $0.image(at: path).map { Artwork.Image(data: Data($0.bytes), mediaType: $0.mediaType) }
        }
    }

    private func withEPUB<Value: Sendable>(_ id: String, _ body: @escaping @Sendable (EPUB) throws -> Value?)
        async throws -> Value
    {
        let path = try await library.playback(for: user).file(of: id).path
        do {
            guard let value = try await blocking({ try (openBook(at: path) as? EPUB).flatMap(body) }) else {
                throw LibraryError.notFound(Message("this is not a part of an EPUB"))
            }
            return value
        } catch let error as BookError {
            throw ErrorRecord(error.errorCode, Message("the book cannot be read: {reason}", ["reason": error.message]))
        }
    }
}

extension BookDetails {
    /// A file's subjects are its first tags.
    var subjectTags: [Tag] { (subjects ?? []).prefix(20).compactMap { Tag($0) }.filter { $0 != .favorite } }
}
