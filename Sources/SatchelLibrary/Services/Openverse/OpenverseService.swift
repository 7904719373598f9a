import SatchelBase
import SatchelKit
import SatchelModel

/// Openly licensed photos, which need no key and may be copied.
struct OpenverseService: OutsideService {
    private static let requestsADay = 200

    static let profile = ServiceProfile(
        source: "openverse", name: Openverse.name, pace: .onSubmit, groupLimit: 8,
        page: .init(
            kind: .photo, tab: Message("Photos"), icon: "photo",
            beforeSearch: .advice(Message("Its photos are openly licensed, and can be kept offline."))),
        filters: [Openverse.License.filter, Unsplash.Orientation.filter],
        credit: .init(
            homeURL: "https://openverse.org/",
            notice: Message("Satchel uses the Openverse API, and is not endorsed or certified by Openverse.")),
        domain: Openverse.domain)

    private let library: Library
    private let openverse: Openverse
    private let cache: AnswerCache<Openverse.Image>
    private let meter: AllowanceMeter

    init(library: Library, settings: Settings.Values) {
        self.library = library
        let meter = AllowanceMeter(library: library, account: "Openverse:", period: .day, usualLimit: Self.requestsADay)
        self.meter = meter
        cache = AnswerCache(library: library, account: meter.account, lifetime: 86_400)
        openverse = Openverse(client: library.client, retryPolicy: library.retryPolicy) { rate in
            guard let rate else { return await meter.countRequest() }
            await meter.note(limit: rate.limit, remaining: rate.remaining)
        }
    }

    func allowance() async throws -> Allowance? {
        try await meter.current()
    }

    func page(for request: SearchRequest) async throws -> Page<AnyItem> {
        let license: Openverse.License? = request.choice(for: Openverse.License.filter)
        let orientation: Unsplash.Orientation? = request.choice(for: Unsplash.Orientation.filter)
        let pages = openverse.search(request.text, license: license, aspectRatio: orientation?.aspectRatio)
        let terms = [request.cacheText, license?.rawValue, orientation?.rawValue]
        let page = try await cache.page(of: pages, terms: terms, at: request.cursor).page
        return Page(items: page.items.map { .found(Item($0)) }, next: page.next)
    }

    func lookUp(_ id: String, among items: Items) async throws -> AnyItem {
        if let own = try await items.saved(guid: id), own.kind == .photo { return .kept(own) }
        return .found(try await photo(id))
    }

    func add(link: WebAddress, for user: User) async throws -> AddReport? {
        guard link.isUnder(Openverse.domain) else { return nil }
        guard let id = Openverse.imageID(inLink: link.text) else {
            throw LibraryError.invalid(
                Message("{address}: of Openverse, only the link of an image's page can be added", ["address": link]),
                code: .invalidAddress)
        }
        return AddReport(try await Saver(library: library, user: user).save(guid: id) { try await photo(id) })
    }

    private func photo(_ id: String) async throws -> Item {
        Item(try await cache.result(id) { try await openverse.image(id: id) }.result)
    }
}

extension Openverse.License {
    fileprivate static let filter = SearchFilter(
        name: "license", title: Message("Licence"), anyTitle: Message("Any licence"),
        choices: [Self.cc0, .publicDomain, .by, .bySA, .byND, .byNC, .byNCSA, .byNCND].map {
            ($0.rawValue, Message(verbatim: $0.name()))
        },
        usage: ("LICENSE", "For Openverse, such as cc0, by or by-sa"))
}

// Both services of photos take one filter for the shape.
extension Unsplash.Orientation {
    fileprivate var aspectRatio: Openverse.AspectRatio {
        switch self {
        case .landscape: .wide
        case .portrait: .tall
        case .squarish: .square
        }
    }
}
