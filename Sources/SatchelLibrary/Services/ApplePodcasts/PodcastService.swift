import SatchelBase
import SatchelKit
import SatchelModel

/// Apple Podcasts.
struct PodcastService: OutsideService {
    static let profile = ServiceProfile(
        source: "podcasts", name: ApplePodcasts.name, pace: .afterPause,
        page: ServiceProfile.OwnPage(
            kind: .show, tab: Message("Podcasts"), icon: "search",
            beforeSearch: .advice(Message("You can hear a show before you subscribe."))))

    private let library: Library
    private let country: ApplePodcasts.Country

    init(library: Library, settings: Settings.Values) {
        self.library = library
        country = settings.country
    }

    static func feed(behind source: Source, client: HTTPClient, services: Services?) async throws -> Source? {
        guard let link = ApplePodcasts.Link(source.address) else { return nil }
        let country = link.country ?? services?.settings.country ?? .unitedStates
        guard let show = try await ApplePodcasts(client: client, country: country).show(id: link.showID) else {
            throw LibraryError.unknownAtApple(source.address)
        }
        guard let url = show.feedURL else { throw LibraryError.noPublicFeed(title: show.title) }
        return try source.leading(to: url)
    }

    func page(for request: SearchRequest) async throws -> Page<AnyItem> {
        let key = [country.code, String(request.limit), request.text.lowercased()]
        let shows = try await library.recentSearches.answer(for: key, at: library.now()) {
            let apple = ApplePodcasts(client: library.client, country: country, retryPolicy: library.retryPolicy)
            return try await apple.search(request.text, limit: request.limit).page().items.map(Item.init)
        }
        return Page(items: shows.map(AnyItem.found))
    }
}
