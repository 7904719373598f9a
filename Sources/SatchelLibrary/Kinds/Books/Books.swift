import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelKit
import SatchelModel

/// Reading one user's books.
package struct Books: Sendable {
    package typealias Outline = EPUB.Outline
    package typealias Addresses = EPUB.Addresses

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

    package func publication(of id: String, at addresses: Addresses) async throws -> EPUB.Publication {
        try await withEPUB(id) { $0.publication(at: addresses) }
    }

    /// A section as inert XHTML, with its publisher's styles.
    package func document(_ section: Int, of id: String, at addresses: Addresses) async throws -> String {
        try await withEPUB(id) { try $0.document(section, at: addresses)?.xhtml }
    }

    package func resource(at path: String, of id: String, _ addresses: Addresses) async throws
        -> (bytes: [UInt8], mediaType: String)
    {
        try await withEPUB(id) { try $0.resource(at: path, addresses) }
    }

    package func clips(_ section: Int, of id: String, at addresses: Addresses) async throws -> [EPUB.Clip] {
        try await withEPUB(id) { try $0.clips(of: section, at: addresses) }
    }

    /// The title in an EPUB's contents that each note comes under, by the note's id.
    ///
    /// It is empty for a book that cannot be opened, whose notes are worth showing all the same.
    func headings(of notes: [Note], in item: LibraryItem) async -> [String: String] {
        let placed = notes.filter { $0.content.section != nil }
        guard !placed.isEmpty, !item.bookFormat.hasPages else { return [:] }
        let places = placed.map { (section: $0.content.section ?? 0, offset: $0.content.offset ?? 0) }
        let titles = try? await withEPUB(item.id) { try $0.headings(of: places) }
        return Dictionary(uniqueKeysWithValues: zip(placed.map(\.id), titles ?? [])).compactMapValues { $0 }
    }

    package func picture(ofPage index: Int, of id: String, width: Int) async throws -> Artwork.Image {
        try await withBook(id, failing: Message("drawing a page needs a PDF, and poppler-utils on the server")) {
            try ($0 as? PDF)?.picture(ofPage: index, width: width).map {
                Artwork.Image(data: Data($0), mediaType: "image/jpeg")
            }
        }
    }

    package func fontEncodings(of id: String) async throws -> Set<String> {
        try await withBook(id, failing: Message("this is not a book")) { try ($0 as? PDF)?.fontEncodings() ?? [] }
    }

    private func withEPUB<Value: Sendable>(_ id: String, _ body: @escaping @Sendable (EPUB) throws -> Value?)
        async throws -> Value
    {
        try await withBook(id, failing: Message("this is not a part of an EPUB")) { try ($0 as? EPUB).flatMap(body) }
    }

    /// - Parameter absence: What is thrown if `body` finds nothing.
    private func withBook<Value: Sendable>(
        _ id: String, failing absence: Message, _ body: @escaping @Sendable (any BookFile) throws -> Value?
    ) async throws -> Value {
        let path = try await library.playback(for: user).file(of: id).path
        do {
            guard let value = try await blocking({ try openBook(at: path).flatMap(body) }) else {
                throw LibraryError.notFound(absence)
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
