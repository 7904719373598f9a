import SatchelBase

/// What only a book has.
package struct BookDetails: Hashable, Codable, Sendable {
    /// Its name is also the extension of its files.
    package enum Format: String, CaseIterable, Codable, Sendable {
        case epub, pdf

        package var mediaType: String {
            switch self {
            case .epub: "application/epub+zip"
            case .pdf: "application/pdf"
            }
        }

        /// Whether its sections are fixed pages, which are zoomed, rather than chapters of text that reflows.
        package var hasPages: Bool {
            switch self {
            case .epub: false
            case .pdf: true
            }
        }

        package var title: String { rawValue.uppercased() }
    }

    package var subjects: [String]?
    package var language: String?
    package var pageCount: Int?
    /// True if its file has a cover, or this user has given it one.
    package var hasCover: Bool?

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

    /// A book whose file has not been fetched yet is taken for an EPUB, unless its listing says otherwise.
    package var bookFormat: BookDetails.Format {
        BookDetails.Format.allCases.first { $0.mediaType == mediaType } ?? .epub
    }
}
