import SatchelBase

/// What a user has put in place of a book's own metadata. A field with no value is the book's own.
package struct BookEdits: Equatable, Codable, Sendable {
    package var title: String?
    package var creators: [String]?
    package var narrators: [String]?
    package var language: String?
    /// An empty name takes the book out of its own series.
    package var series: String?
    package var seriesIndex: Double?
    /// The id of a picture.
    package var cover: String?

    package init(title: String? = nil, creators: [String]? = nil, language: String? = nil, cover: String? = nil) {
        self.title = title
        self.creators = creators
        self.language = language
        self.cover = cover
    }

    var words: String {
        ([title ?? ""] + (creators ?? []) + (narrators ?? []) + [series].compactMap { $0 }).joined(separator: " ")
    }

    /// Trimmed, and without what is blank.
    package func validated() throws -> BookEdits {
        guard words.utf8.count <= 4000, language?.utf8.count ?? 0 <= 100 else {
            throw InvalidField(Message("a book's title and authors take at most 4,000 bytes, and its language 100"))
        }
        guard Series.indexes.contains(seriesIndex ?? 0) else {
            throw InvalidField(Message("{field} is out of range", ["field": "seriesIndex"]))
        }
        var edits = self
        edits.title = title?.trimmed.nonEmpty
        edits.creators = creators?.compactMap(\.trimmed.nonEmpty)
        edits.narrators = narrators?.compactMap(\.trimmed.nonEmpty)
        edits.language = language?.trimmed.nonEmpty
        edits.series = series?.trimmed
        edits.cover = try cover.map(PictureID.checked)
        return edits
    }

    /// Without the fields that say what the book itself does, which so go on following its file or Calibre.
    package func differing(from own: Item) -> BookEdits {
        var edits = self
        if title == own.title { edits.title = nil }
        if creators == own.creators { edits.creators = nil }
        if narrators == own.book?.narrators ?? [] { edits.narrators = nil }
        if language == own.book?.language { edits.language = nil }
        if series == own.book?.series ?? "" { edits.series = nil }
        if seriesIndex == own.book?.seriesIndex { edits.seriesIndex = nil }
        return edits
    }

    package func apply(to item: inout LibraryItem) {
        var book = item.book ?? BookDetails()
        item.metadata.title = title ?? item.title
        item.metadata.creators = creators ?? item.creators
        book.narrators = (narrators ?? book.narrators)?.nonEmpty
        book.language = language ?? book.language
        book.series = (series ?? book.series)?.nonEmpty
        book.seriesIndex = book.series == nil ? nil : seriesIndex ?? book.seriesIndex
        if let cover {
            item.state.cover = cover
            item.metadata.imageURL = nil
            book.hasCover = true
        }
        item.metadata.details = .book(book)
    }
}
