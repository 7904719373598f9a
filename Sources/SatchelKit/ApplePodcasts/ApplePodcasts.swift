import Foundation
import SatchelBase

/// The Apple Podcasts directory. It needs no key and allows about 20 calls a minute.
///
/// Its calls throw `ServiceError`, or `CancellationError`.
public struct ApplePodcasts: Sendable {
    /// The two-letter code of a store, such as `US`.
    public struct Country: Hashable, Sendable {
        /// The store that is used by default.
        public static let unitedStates = Country(code: "US")

        /// In upper case.
        public let code: String

        private init(code: String) {
            self.code = code
        }

        /// Nil unless the code is two letters.
        public init?(_ code: String) {
            guard code.utf8.count == 2, code.utf8.allSatisfy(\.isASCIILetter) else { return nil }
            self.code = code.uppercased()
        }
    }

    /// A link to a show, or to one of its episodes, at Apple.
    package struct Link: Equatable, Sendable {
        package let showID: Int
        package let country: Country?

        package init?(_ address: WebAddress) {
            let segments = address.path.split(separator: "/")
            guard ["podcasts.apple.com", "itunes.apple.com"].contains(where: address.isUnder),
                let last = segments.last, last.hasPrefix("id"), let showID = Int(last.dropFirst(2))
            else { return nil }
            self.showID = showID
            country = segments.dropLast().first.flatMap { Country(String($0)) }
        }
    }

    private struct Answer: Decodable {
        let results: Salvaged<Listing>
    }

    package static let name = "Apple Podcasts"

    private let connection: ServiceConnection
    private let country: Country

    /// Makes a client for one country's store.
    public init(client: HTTPClient, country: Country = .unitedStates, retryPolicy: RetryPolicy = RetryPolicy()) {
        connection = ServiceConnection(
            service: Self.name, origin: "https://itunes.apple.com/", client: client, retryPolicy: retryPolicy,
            explain: Self.explain)
        self.country = country
    }

    /// Shows, best first. Apple has no paging, so there is one page of at most 200.
    public func search(_ query: String, limit: Int = 50) -> Pages<Show> {
        Pages { _ in
            let limit = min(max(limit, 1), 200)
            let answer: Answer = try await connection.get(
                "search",
                ["media": "podcast", "entity": "podcast", "term": query, "country": country.code, "limit": "\(limit)"])
            return Page(items: Array(answer.results.elements.map(\.show).withoutRepeats(of: \.id).prefix(limit)))
        }
    }

    /// The show with this id, or nil if the store does not have it.
    public func show(id: Int) async throws -> Show? {
        let answer: Answer = try await connection.get("lookup", ["id": "\(id)", "country": country.code])
        return answer.results.elements.first?.show
    }

    @Sendable private static func explain(_ response: HTTPResponse) -> ServiceError? {
        // Apple throttles with 403.
        if [403, 429].contains(response.head.status) { return .throttled(name, retryAfter: response.head.retryAfter) }
        return response.decoded(as: JSONFields.self)?.text("errorMessage").map {
            ServiceError(
                service: name, .refused,
                Message("it answered HTTP {status}: {reason}", ["status": response.head.status, "reason": $0]))
        }
    }
}

private struct Listing: Decodable {
    let show: ApplePodcasts.Show

    init(from decoder: any Decoder) throws {
        let fields = try JSONFields(from: decoder)
        let id: Int = try fields.required("collectionId")
        show = ApplePodcasts.Show(
            id: id,
            title: try fields.text("collectionName") ?? fields.text("trackName") ?? fields.required("trackName"),
            author: fields.text("artistName"), feedURL: fields.text("feedUrl"),
            storeURL: fields.url("collectionViewUrl") ?? URL(wellFormed: "https://podcasts.apple.com/podcast/id\(id)"),
            artworkURL: fields.url("artworkUrl600") ?? fields.url("artworkUrl100"),
            genre: fields.text("primaryGenreName"), episodeCount: fields.count("trackCount"),
            lastPublished: fields.date("releaseDate"))
    }
}
