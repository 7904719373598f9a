import SatchelBase

/// What a user has put in place of a book's own metadata. A field with no value is the book's own.
package struct BookEdits: Equatable, Codable, Sendable {
    package var title: String?
    package var creators: [String]?
    package var language: String?
    /// The id of a picture.
    package var cover: String?

    package init(title: String?, creators: [String]?, language: String?, cover: String?) {
        self.title = title?.trimmed.nonEmpty
        self.creators = creators?.compactMap(\.trimmed.nonEmpty)
        self.language = language?.trimmed.nonEmpty
        self.cover = cover
    }

    var words: String { ([title ?? ""] + (creators ?? [])).joined(separator: " ") }

    package func validated() throws -> BookEdits {
        guard words.utf8.count <= 4000, language?.utf8.count ?? 0 <= 100 else {
            throw InvalidField(Message("a book's title and authors take at most 4,000 bytes, and its language 100"))
        }
        return BookEdits(title: title, creators: creators, language: language, cover: try cover.map(PictureID.checked))
    }

    package func apply(to item: inout LibraryItem) {
        var book = item.book ?? BookDetails()
        item.metadata.title = title ?? item.title
        item.metadata.creators = creators ?? item.creators
        book.language = language ?? book.language
        if let cover {
            item.state.cover = cover
            item.metadata.imageURL = nil
            book.hasCover = true
        }
        item.metadata.details = .book(book)
    }
}
