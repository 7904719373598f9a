import Foundation
import SatchelBase
import SatchelKit
import SatchelModel

/// Project Gutenberg.
struct BookService: OutsideService {
    static let profile = ServiceProfile(
        source: "books", name: Gutendex.name, pace: .onSubmit, groupLimit: 5,
        page: .init(
            kind: .book, tab: Message("Books"), icon: "book", beforeSearch: .advice(Message("Its books are free."))))

    private let library: Library
    private let gutendex: Gutendex
    private let cache: AnswerCache<Gutendex.Book>

    init(library: Library, settings: Settings.Values) {
        self.library = library
        let server = settings[.gutendexURL]
        gutendex = Gutendex(
            client: library.client, server: server.flatMap { URL(string: $0) }, retryPolicy: library.retryPolicy)
        cache = AnswerCache(library: library, account: "Gutendex:\(server ?? ""):", lifetime: 86_400)
    }

    func page(for request: SearchRequest) async throws -> Page<AnyItem> {
        let page = try await cache.page(
            of: gutendex.search(request.text), terms: [request.cacheText], at: request.cursor
        ).page
        return Page(items: page.items.compactMap(Item.init).map(AnyItem.found), next: page.next)
    }

    func lookUp(_ id: String, among items: Items) async throws -> AnyItem {
        guard let number = Int(id) else {
            throw LibraryError.notFound(Message("\"{id}\" is not the number of a book", ["id": id]))
        }
        let book = try await book(number)
        return try await items.identifying([book]).first ?? .found(book)
    }

    func add(link: WebAddress, for user: User) async throws -> AddReport? {
        guard let id = Gutendex.bookID(in: link) else { return nil }
        return try await BookImporter(library: library, user: user).add(listed: [book(id)])
    }

    private func book(_ id: Int) async throws -> Item {
        let found = try await cache.result(String(id)) {
            guard let book = try await gutendex.book(id: id) else {
                throw ServiceError(
                    service: Gutendex.name, .notFound, Message("the book {id} was not found", ["id": id]))
            }
            return book
        }
        guard let item = Item(found.result) else {
            throw ServiceError(service: Gutendex.name, .notFound, Message("the book {id} has no EPUB", ["id": id]))
        }
        return item
    }
}
