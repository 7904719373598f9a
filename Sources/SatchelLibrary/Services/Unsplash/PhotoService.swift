import Foundation
import SatchelBase
import SatchelKit
import SatchelModel

/// Unsplash.
package struct PhotoService: SearchService {
    package static let keyAdvice = KeyAdvice(
        service: Unsplash.name, setting: .unsplashKey, address: "https://unsplash.com/oauth/applications",
        steps: Message("create an application and copy its access key"))
    package static let appName = "Satchel"

    package let source = "photos"
    package let name = Unsplash.name
    package let pace = SearchPace.onSubmit
    package let listsLatest = true

    private let unsplash: Unsplash?
    private let cache: AnswerCache<Unsplash.Photo>
    private let meter: AllowanceMeter

    init(library: Library, key: String?) {
        let meter = AllowanceMeter(library: library, account: Self.keyAdvice.account(of: key))
        self.meter = meter
        cache = AnswerCache(library: library, account: meter.account, lifetime: 3600)
        unsplash = key.map {
            Unsplash(
                key: $0, appName: Self.appName, client: library.client, retryPolicy: library.retryPolicy,
                onRateLimit: meter.note)
        }
    }

    package var missingKey: KeyAdvice? { unsplash == nil ? Self.keyAdvice : nil }

    package func allowance() async throws -> Allowance? {
        try await meter.current(.hour)
    }

    package func page(for request: SearchRequest) async throws -> Page<AnyItem> {
        let filters = request.text.isEmpty ? [] : [request.orientation?.rawValue, request.color?.rawValue]
        let page = try await call {
            let pages = $0.search(request.text, orientation: request.orientation, color: request.color)
            return try await cache.page(of: pages, terms: [request.cacheText] + filters, at: request.cursor).page
        }
        return Page(items: page.items.map { .found(Item($0)) }, next: page.next)
    }

    package func photo(_ id: String) async throws -> Item {
        Item(try await call { unsplash in try await cache.result(id) { try await unsplash.photo(id: id) } }.result)
    }

    /// Tells Unsplash, as its rules require of every save and download, and returns the original's address.
    package func reportDownload(of photo: Item) async throws -> WebAddress {
        let url = try await call {
            try await $0.reportDownload(ofPhoto: photo.guid ?? "", query: photo.photo?.reportQuery)
        }
        return WebAddress(url.absoluteString)
    }

    private func call<Value>(_ body: (Unsplash) async throws -> Value) async throws -> Value {
        try await Self.keyAdvice.call(unsplash, body)
    }
}
