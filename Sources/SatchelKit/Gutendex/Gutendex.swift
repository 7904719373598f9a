import Foundation
import SatchelBase

/// Project Gutenberg's catalog, through Gutendex. It needs no key.
///
/// Its calls throw `ServiceError`, or `CancellationError`.
public struct Gutendex: Sendable {
    /// A book.
    public struct Book: Identifiable, Hashable, Codable, Sendable {
        /// Its number at Project Gutenberg.
        public let id: Int
        /// Its title.
        public let title: String
        /// Each as `Last, First`.
        public let authors: [String]
        /// Library of Congress headings, such as `Whaling -- Fiction`.
        public let subjects: [String]
        /// Two-letter codes.
        public let languages: [String]
        /// What it is about.
        public let summary: String?
        /// Nil for an audio book.
        public let epubURL: URL?
        /// Its cover.
        public let coverURL: URL?

        /// Its page.
        public var url: URL { URL(wellFormed: "https://www.gutenberg.org/ebooks/\(id)") }
    }

    private struct Listing: Decodable {
        let book: Book

        init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            book = Book(
                id: try fields.required("id"), title: try fields.required("title", as: String.self).trimmed,
                authors: (fields.optional("authors") as [JSONFields]?)?.compactMap { $0.text("name") } ?? [],
                subjects: fields.optional("subjects") ?? [], languages: fields.optional("languages") ?? [],
                summary: (fields.optional("summaries") as [String]?)?.first,
                epubURL: fields["formats"]?.url("application/epub+zip"), coverURL: fields["formats"]?.url("image/jpeg"))
        }
    }

    private struct Answer: Decodable {
        let results: Salvaged<Listing>
        let next: String?
    }

    package static let name = "Project Gutenberg"

    private let connection: ServiceConnection

    /// Makes a client. Gutendex's author asks lasting users to run their own `server`; nil is the public one.
    public init(client: HTTPClient, server: URL? = nil, retryPolicy: RetryPolicy = RetryPolicy()) {
        let origin = server?.absoluteString ?? "https://gutendex.com"
        connection = ServiceConnection(
            service: Self.name, origin: origin.hasSuffix("/") ? origin : origin + "/", client: client,
            retryPolicy: retryPolicy,
            explain: { $0.head.status == 429 ? .throttled(Self.name, retryAfter: $0.head.retryAfter) : nil })
    }

    /// Books with every word in their title or an author's name, most downloaded first, 32 a page.
    public func search(_ query: String) -> Pages<Book> {
        Pages { cursor in
            let answer: Answer = try await connection.get("books/", ["search": query, "page": cursor])
            // Only the page's number is taken, since `next` has been seen to drop to http.
            return Page(
                items: answer.results.elements.map(\.book), next: answer.next.flatMap { WebAddress($0)["page"] })
        }
    }

    /// The book with this number, or nil if there is none.
    public func book(id: Int) async throws -> Book? {
        (try await connection.get("books/", ["ids": "\(id)"]) as Answer).results.elements.map(\.book).first {
            $0.id == id
        }
    }

    /// The number in a link to a book's page or file. Nil for any other address.
    package static func bookID(in address: WebAddress) -> Int? {
        guard address.isUnder("gutenberg.org") else { return nil }
        return address.path.prefixMatch(of: /\/(?:ebooks|etext|files|cache\/epub)\/(\d+)/).flatMap { Int($0.1) }
    }
}
