import SatchelBase
import SatchelFiles
import SatchelModel

/// A book's file, read and made ready for storing. Reading blocks.
struct ScannedBook: Sendable {
    let record: ItemRecord
    let hash: String
    let size: Int
    let format: BookFormat

    var titleKey: String { TitleKey.of(record.item.title) }

    /// Nil if the file is not a book, unless its name says that it is one.
    init?(path: String, name: String) throws {
        guard let file = try openPromisedBook(at: path, named: name) else { return nil }
        record = try ItemRecord(file.metadata(), format: file.format, fallbackTitle: name.withoutFileExtension)
        (hash, size) = try Digest.ofFile(at: path)
        format = file.format
    }
}

extension ItemRecord {
    init(_ metadata: BookMetadata, format: BookFormat, fallbackTitle: String) throws {
        var item = Item(kind: .book, metadata, fallbackTitle: fallbackTitle)
        item.mediaType = format.mediaType
        try self.init(item, notes: metadata.summary)
    }
}

extension Item {
    init(kind: Kind, _ metadata: BookMetadata, fallbackTitle: String, parts: [BookDetails.Part]? = nil) {
        var book = BookDetails()
        book.subjects = metadata.subjects.nonEmpty
        book.language = metadata.language
        book.pageCount = metadata.pageCount
        book.hasCover = metadata.hasCover ? true : nil
        book.series = metadata.series?.name
        book.seriesIndex = metadata.series?.index
        book.year = metadata.year
        book.rating = metadata.rating
        book.narrators = metadata.narrators.nonEmpty
        book.parts = parts

        self.init(kind: kind, title: metadata.title ?? fallbackTitle.asLine ?? "Untitled")
        creators = metadata.authors
        details = .book(book)
        listedTags = book.subjectTags
    }
}
