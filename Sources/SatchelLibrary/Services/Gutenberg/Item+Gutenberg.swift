import Foundation
import SatchelBase
import SatchelKit
import SatchelModel

extension Item {
    /// Nil for a book that has no EPUB.
    package init?(_ book: Gutendex.Book) {
        guard let epubURL = book.epubURL else { return nil }
        var details = BookDetails()
        (details.subjects, details.language) = (book.subjects.nonEmpty, book.languages.first)
        let line = book.title.split(whereSeparator: \.isNewline).joined(separator: ": ")
        self.init(kind: .book, title: line.nonEmpty ?? "Book \(book.id)")
        (creators, description, self.details) = (book.authors, book.summary, .book(details))
        (url, guid, imageURL) = (book.url.absoluteString, "gutenberg:\(book.id)", book.coverURL?.absoluteString)
        (mediaURL, mediaType) = (epubURL.absoluteString, BookFormat.epub.mediaType)
    }
}
