import SatchelKit
import SatchelModel

/// Apple Podcasts.
package struct PodcastService: SearchService {
    package let source = "podcasts"
    package let name = ApplePodcasts.name
    package let pace = SearchPace.afterPause

    let library: Library
    let country: ApplePodcasts.Country

    package func page(for request: SearchRequest) async throws -> Page<AnyItem> {
        let key = [country.code, String(request.limit), request.text.lowercased()]
        let shows = try await library.recentSearches.answer(for: key, at: library.now()) {
            let apple = ApplePodcasts(client: library.client, country: country, retryPolicy: library.retryPolicy)
            return try await apple.search(request.text, limit: request.limit).page().items.map(Item.init)
        }
        return Page(items: shows.map(AnyItem.found))
    }
}
