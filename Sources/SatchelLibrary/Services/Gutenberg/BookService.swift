import Foundation
import SatchelBase
import SatchelKit
import SatchelModel

/// Project Gutenberg.
package struct BookService: SearchService {
    package let source = "books"
    package let name = Gutendex.name
    package let pace = SearchPace.onSubmit

    private let gutendex: Gutendex
    private let cache: AnswerCache<Gutendex.Book>

    init(library: Library, server: String?) {
        gutendex = Gutendex(
            client: library.client, server: server.flatMap { URL(string: $0) }, retryPolicy: library.retryPolicy)
        cache = AnswerCache(library: library, account: "Gutendex:\(server ?? ""):", lifetime: 86_400)
    }

    package func page(for request: SearchRequest) async throws -> Page<AnyItem> {
        let page = try await cache.page(
            of: gutendex.search(request.text), terms: [request.cacheText], at: request.cursor
        ).page
        return Page(items: page.items.compactMap(Item.init).map(AnyItem.found), next: page.next)
    }

    package func book(_ id: Int) async throws -> Item {
        let found = try await cache.result(String(id)) {
            guard let book = try await gutendex.book(id: id) else {
                throw ServiceError(service: name, .notFound, Message("the book {id} was not found", ["id": id]))
            }
            return book
        }
        guard let item = Item(found.result) else {
            throw ServiceError(service: name, .notFound, Message("the book {id} has no EPUB", ["id": id]))
        }
        return item
    }
}
