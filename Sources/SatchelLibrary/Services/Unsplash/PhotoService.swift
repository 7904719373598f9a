import Foundation
import SatchelBase
import SatchelKit
import SatchelModel

/// Unsplash.
struct PhotoService: OutsideService {
    private static let appName = "Satchel"
    private static let domain = "unsplash.com"
    private static let keyAdvice = KeyAdvice(
        service: Unsplash.name, setting: .unsplashKey, address: "https://unsplash.com/oauth/applications",
        steps: Message("create an application and copy its access key"))

    /// Unsplash requires that it is credited with a referral link, and forbids copies of its images.
    static let profile = ServiceProfile(
        source: "photos", name: Unsplash.name, pace: .onSubmit, groupLimit: 8,
        page: .init(
            kind: .photo, tab: Message(verbatim: Unsplash.name), icon: "photo",
            beforeSearch: .latest(Message("Latest photos"))),
        filters: [Unsplash.Orientation.filter, Unsplash.Color.filter], key: keyAdvice,
        credit: .init(
            homeURL: Unsplash.credit("https://unsplash.com/", to: appName),
            referral: { Unsplash.credit($0, to: appName) }),
        domain: domain, hotlinkedDomains: [domain], offersOriginals: true)

    private let library: Library
    private let unsplash: Unsplash?
    private let cache: AnswerCache<Unsplash.Photo>
    private let meter: AllowanceMeter

    init(library: Library, settings: Settings.Values) {
        self.library = library
        let key = settings[.unsplashKey]
        let meter = AllowanceMeter(library: library, account: Self.keyAdvice.account(of: key), period: .hour)
        self.meter = meter
        cache = AnswerCache(library: library, account: meter.account, lifetime: 3600)
        unsplash = key.map {
            Unsplash(
                key: $0, appName: Self.appName, client: library.client, retryPolicy: library.retryPolicy,
                onRateLimit: { await meter.note(limit: $0.limit, remaining: $0.remaining) })
        }
    }

    var missingKey: KeyAdvice? { unsplash == nil ? Self.keyAdvice : nil }

    func testKey() async throws {
        try await unsplash?.testKey()
    }

    func allowance() async throws -> Allowance? {
        try await meter.current()
    }

    func page(for request: SearchRequest) async throws -> Page<AnyItem> {
        let orientation: Unsplash.Orientation? = request.choice(for: Unsplash.Orientation.filter)
        let color: Unsplash.Color? = request.choice(for: Unsplash.Color.filter)
        let filters = request.text.isEmpty ? [] : [orientation?.rawValue, color?.rawValue]
        let page = try await call {
            let pages = $0.search(request.text, orientation: orientation, color: color)
            return try await cache.page(of: pages, terms: [request.cacheText] + filters, at: request.cursor).page
        }
        return Page(items: page.items.map { .found(Item($0)) }, next: page.next)
    }

    func lookUp(_ id: String, among items: Items) async throws -> AnyItem {
        if let own = try await items.saved(guid: id), own.kind == .photo { return .kept(own) }
        return .found(try await photo(id))
    }

    func add(link: WebAddress, for user: User) async throws -> AddReport? {
        guard link.isUnder(Self.domain) else { return nil }
        guard let id = Unsplash.photoID(inLink: link.text) else {
            throw LibraryError.invalid(
                Message("{address}: of Unsplash, only the link of a photo's page can be added", ["address": link]),
                code: .invalidAddress)
        }
        let entry = try await Saver(library: library, user: user).save(guid: id) { try await photo(id) }
        do {
            if entry.isNew { _ = try await reportDownload(of: entry.item.metadata) }
            return AddReport(entry)
        } catch {
            let outcome = Message("it is saved, but Unsplash was not told")
            return AddReport(entry, failure: Failure(title: entry.item.title, error, outcome: outcome))
        }
    }

    func downloadAddress(of item: Item, isForBrowser: Bool) async throws -> WebAddress? {
        var address = try await reportDownload(of: item)
        guard isForBrowser else { return address }
        let name = "\(item.photo?.photographer?.username ?? "photo")-\(item.guid ?? "")-unsplash.jpg"
        address.query = (address.query.map { $0 + "&" } ?? "") + WebAddress.query([("dl", name)])
        return address
    }

    private func photo(_ id: String) async throws -> Item {
        Item(try await call { unsplash in try await cache.result(id) { try await unsplash.photo(id: id) } }.result)
    }

    /// Tells Unsplash, as its rules require of every save and download, and returns the original's address.
    private func reportDownload(of photo: Item) async throws -> WebAddress {
        let url = try await call {
            try await $0.reportDownload(ofPhoto: photo.guid ?? "", query: photo.photo?.reportQuery)
        }
        return WebAddress(url.absoluteString)
    }

    private func call<Value>(_ body: (Unsplash) async throws -> Value) async throws -> Value {
        try await Self.keyAdvice.call(unsplash, body)
    }
}
