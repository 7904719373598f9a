import Foundation
import SatchelBase

/// The Unsplash API. A new key allows 50 requests an hour.
///
/// Unsplash's rules: show images straight from their addresses, link to the photographer and to Unsplash wherever a
/// photo shows, and call `reportDownload(of:)` when someone saves or downloads one.
///
/// Its calls throw `ServiceError`, or `CancellationError`.
public struct Unsplash: Sendable {
    /// A key's allowance for the current hour.
    public struct RateLimit: Hashable, Codable, Sendable {
        /// The requests allowed in an hour.
        public let limit: Int
        /// The requests that are left.
        public let remaining: Int
    }

    /// The shape of a photo.
    public enum Orientation: String, CaseIterable, Codable, Sendable {
        case landscape, portrait, squarish
    }

    /// The main colour of a photo.
    public enum Color: String, CaseIterable, Codable, Sendable {
        case blackAndWhite = "black_and_white"
        case black, white, yellow, orange, red, purple, magenta, green, teal, blue
    }

    package static let name = "Unsplash"
    private static let pageSize = 30

    private let connection: ServiceConnection
    private let appName: String

    /// Makes a client. The key is sent in a header, and only to Unsplash's API.
    ///
    /// - Parameters:
    ///   - key: The application's access key.
    ///   - appName: The application's name, which Unsplash wants in the links that credit it.
    ///   - client: What sends the requests.
    ///   - retryPolicy: When a request that failed is sent again.
    ///   - onRateLimit: Called with the allowance that each answer states.
    public init(
        key: String, appName: String, client: HTTPClient, retryPolicy: RetryPolicy = RetryPolicy(),
        onRateLimit: (@Sendable (RateLimit) async -> Void)? = nil
    ) {
        self.appName = appName
        connection = ServiceConnection(
            service: Self.name, origin: "https://api.unsplash.com/", client: client, retryPolicy: retryPolicy,
            key: ("Authorization", "Client-ID ", key), headers: ["Accept-Version": "v1"], explain: Self.explain,
            observe: { if let limit = RateLimit($0.head.headers) { await onRateLimit?(limit) } })
    }

    /// The latest photos, 30 a page.
    public func latest() -> Pages<Photo> {
        Pages { cursor in
            let number = Self.pageNumber(cursor)
            let list: Salvaged<PhotoResource> = try await connection.get(
                "photos", ["page": "\(number)", "per_page": "\(Self.pageSize)"])
            return page(number, of: list, hasMore: !list.elements.isEmpty)
        }
    }

    /// Photos, best first, 30 a page. An empty query gives `latest()`, which cannot be filtered.
    public func search(_ query: String, orientation: Orientation? = nil, color: Color? = nil) -> Pages<Photo> {
        guard !query.trimmed.isEmpty else { return latest() }
        return Pages { cursor in
            let number = Self.pageNumber(cursor)
            let answer: SearchAnswer = try await connection.get(
                "search/photos",
                [
                    "query": query, "page": "\(number)", "per_page": "\(Self.pageSize)",
                    "orientation": orientation?.rawValue, "color": color?.rawValue,
                ])
            return page(number, of: answer.results, hasMore: number < answer.pageCount ?? .max)
        }
    }

    /// The photo with this id. Throws `notFound` if there is none.
    public func photo(id: String) async throws -> Photo {
        (try await connection.get("photos/" + id.escapedForURL, [:]) as PhotoResource).photo.credited(to: appName)
    }

    /// Tells Unsplash that someone has saved or downloaded the photo, and returns the address of its file.
    @discardableResult
    public func reportDownload(of photo: Photo) async throws -> URL {
        try await reportDownload(ofPhoto: photo.id, query: photo.reportQuery)
    }

    /// The address is made here, so that no answer can send the key to another host.
    package func reportDownload(ofPhoto id: String, query: String?) async throws -> URL {
        (try await connection.get("photos/\(id.escapedForURL)/download", query: query) as DownloadAnswer).url
    }

    /// Makes the cheapest call that needs the key.
    package func testKey() async throws {
        let _: [JSONFields] = try await connection.get("photos", ["page": "1", "per_page": "1"])
    }

    /// The id in a link to a photo's page, with or without its scheme. Nil for any other text.
    public static func photoID(inLink text: String) -> String? {
        let address = WebAddress(WebAddress(text.trimmed).isHTTP ? text.trimmed : "https://" + text.trimmed)
        let segments = address.path.split(separator: "/").map { String($0).percentDecoded }
        guard ["unsplash.com", "www.unsplash.com"].contains(address.host),
            let index = segments.prefix(2).firstIndex(where: photoWords.contains),
            segments.first != "s", let id = segments.dropFirst(index + 1).first?.suffix(11), id.count == 11,
            String(id).escapedForURL == id
        else { return nil }
        return String(id)
    }

    /// A link's first word follows the language of the site.
    private static let photoWords: Set = ["photos", "fotos", "foto", "fotografias", "写真", "사진"]

    private static func pageNumber(_ cursor: String?) -> Int {
        Int(cursor.flatMap { UInt16($0) } ?? 1)
    }

    private func page(_ number: Int, of list: Salvaged<PhotoResource>, hasMore: Bool) -> Page<Photo> {
        Page(items: list.elements.map { $0.photo.credited(to: appName) }, next: hasMore ? String(number + 1) : nil)
    }
}
