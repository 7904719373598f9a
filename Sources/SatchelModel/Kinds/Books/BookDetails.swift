import SatchelBase

/// What only a book or an audiobook has.
package struct BookDetails: Hashable, Codable, Sendable {
    /// One file of an audiobook.
    package struct Part: Hashable, Codable, Sendable {
        /// Nil until ffprobe has read it.
        package let durationSeconds: Double?
        package let bytes: Int

        package init(durationSeconds: Double?, bytes: Int) {
            self.durationSeconds = durationSeconds
            self.bytes = bytes
        }
    }

    package static let ratings = 0.0...10

    package var subjects: [String]?
    package var language: String?
    package var pageCount: Int?
    /// True if its file has a cover, or this user has given it one.
    package var hasCover: Bool?
    package var series: String?
    package var seriesIndex: Double?
    /// Of publication.
    package var year: Int?
    /// This user's, or else the one that it has in Calibre.
    package var rating: Double?
    /// Those of its files. It is not stored, but read from them.
    package var formats: [BookFormat]?
    package var narrators: [String]?
    /// In the order in which they play.
    package var parts: [Part]?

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
    /// The file that it is in, if that is not the one in which the book opens.
    package var format: BookFormat?

    package init(section: Int, offset: Int? = nil, progress: Double? = nil) {
        self.section = section
        self.offset = offset
        self.progress = progress
    }

    func validated() throws -> BookLocation {
        guard [section, offset ?? 0].allSatisfy((0...Int(Int32.max)).contains), (0...1).contains(progress ?? 0) else {
            throw InvalidField(Message("section and offset are from 0 up, and progress is from 0 to 1"))
        }
        return self
    }
}

extension Item {
    package var book: BookDetails? {
        if case .book(let details) = details { details } else { nil }
    }

    /// The one in which a book opens. One whose file has not been fetched yet is taken for an EPUB, unless its
    /// listing says otherwise.
    package var bookFormat: BookFormat {
        BookFormat.allCases.first { $0.mediaType == mediaType } ?? .epub
    }
}
