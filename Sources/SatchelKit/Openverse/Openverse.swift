import Foundation
import SatchelBase

/// Openly licensed images, through the Openverse API. It needs no key, and allows about 200 requests a day.
///
/// Openverse's terms: credit each work, obey its licence, and say that you use its API without its endorsement.
///
/// Its calls throw `ServiceError`, or `CancellationError`.
public struct Openverse: Sendable {
    /// The allowance for a day.
    public struct RateLimit: Hashable, Codable, Sendable {
        /// The requests allowed in a day.
        public let limit: Int
        /// The requests that are left.
        public let remaining: Int
    }

    /// The shape of an image.
    public enum AspectRatio: String, CaseIterable, Codable, Sendable {
        case wide, tall, square
    }

    package static let name = "Openverse"
    package static let domain = "openverse.org"
    /// Without a key, Openverse refuses larger pages and any result after the 240th.
    private static let pageSize = 20
    private static let pageLimit = 12
    private static let queryLimit = 200

    private let connection: ServiceConnection

    /// Makes a client.
    ///
    /// - Parameters:
    ///   - client: What sends the requests.
    ///   - retryPolicy: When a request that failed is sent again.
    ///   - onAnswer: Called for each answer, with the allowance if it states one.
    public init(
        client: HTTPClient, retryPolicy: RetryPolicy = RetryPolicy(),
        onAnswer: (@Sendable (RateLimit?) async -> Void)? = nil
    ) {
        connection = ServiceConnection(
            service: Self.name, origin: "https://api.openverse.org/v1/", client: client, retryPolicy: retryPolicy,
            explain: Self.explain, observe: { await onAnswer?(RateLimit($0.head.headers)) })
    }

    /// Images, best first, 20 a page and 240 at most. Those that are marked as mature are left out.
    public func search(_ query: String, license: License? = nil, aspectRatio: AspectRatio? = nil) -> Pages<Image> {
        Pages { cursor in
            guard query.unicodeScalars.count <= Self.queryLimit else {
                let reason = Message("a search has {limit} characters at most", ["limit": Self.queryLimit])
                throw ServiceError(service: Self.name, .refused, reason)
            }
            let number = Int(cursor.flatMap { UInt16($0) } ?? 1)
            let answer: SearchAnswer = try await connection.get(
                "images/",
                [
                    "q": query, "page": "\(number)", "page_size": "\(Self.pageSize)", "license": license?.rawValue,
                    "aspect_ratio": aspectRatio?.rawValue,
                ])
            let hasMore = number < min(answer.pageCount, Self.pageLimit)
            return Page(items: answer.images, next: hasMore ? String(number + 1) : nil)
        }
    }

    /// The image with this id. Throws `notFound` if there is none.
    public func image(id: String) async throws -> Image {
        (try await connection.get("images/\(id.escapedForURL)/", [:]) as ImageResource).image
    }

    /// The id in a link to an image's page, with or without its scheme. Nil for any other text.
    public static func imageID(inLink text: String) -> String? {
        let address = WebAddress(WebAddress(text.trimmed).isHTTP ? text.trimmed : "https://" + text.trimmed)
        // A language may come first, as in `/es/image/…`.
        let segments = address.path.split(separator: "/").drop { $0 != "image" && $0 != "images" }
        guard address.isUnder(domain), let id = segments.dropFirst().first else { return nil }
        return UUID(uuidString: String(id))?.uuidString.lowercased()
    }
}
