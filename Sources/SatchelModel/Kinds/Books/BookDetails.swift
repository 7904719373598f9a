/// What only a book has.
package struct BookDetails: Hashable, Codable, Sendable {
    package enum Format: String, Codable, Sendable {
        case epub, pdf

        package var mediaType: String { self == .pdf ? "application/pdf" : "application/epub+zip" }
    }

    package var subjects: [String]?
    package var language: String?
    package var pageCount: Int?
    /// True if its file has a cover, or this user has given it one.
    package var hasCover: Bool?
    /// The picture that this user has made its cover.
    package var cover: String?
    /// Where this user stopped reading.
    package var location: BookLocation?
    /// In the results of a search, the passage or note that matched.
    package var match: Passage?

    package init() {}
}

/// A place in a book.
package struct BookLocation: Hashable, Codable, Sendable {
    /// A chapter of an EPUB or a page of a PDF, from 0.
    package var section: Int
    /// Characters (UTF-16) into the section's text.
    package var offset: Int?
    /// How far into the whole book, from 0 to 1.
    package var progress: Double?

    package init(section: Int, offset: Int? = nil, progress: Double? = nil) {
        self.section = section
        self.offset = offset
        self.progress = progress
    }
}

/// Some text that a search found, with what stands around it.
package struct Passage: Hashable, Codable, Sendable {
    package let before: String
    package let text: String
    package let after: String
    package var section: Int?
    /// The id of the note that it is in, if it is not in the book itself.
    package var note: String?

    package init(before: String, text: String, after: String) {
        self.before = before
        self.text = text
        self.after = after
    }
}

extension Item {
    package var isPDF: Bool { mediaType == BookDetails.Format.pdf.mediaType }
}
