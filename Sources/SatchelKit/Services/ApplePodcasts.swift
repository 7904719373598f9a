import Foundation

/// The Apple Podcasts directory. It needs no key and allows about 20 calls a minute.
package struct ApplePodcasts: SearchService {
    /// The two-letter code of a store, such as `US`.
    package struct Country: Hashable, Sendable {
        package static let unitedStates = Country(code: "US")

        package let code: String

        private init(code: String) {
            self.code = code
        }

        package init?(_ code: String) {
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
            guard
                ["podcasts.apple.com", "itunes.apple.com"].contains(where: { ".\(address.host)".hasSuffix(".\($0)") }),
                let last = segments.last, last.hasPrefix("id"), let showID = Int(last.dropFirst(2))
            else { return nil }
            self.showID = showID
            country = segments.dropLast().first.flatMap { Country(String($0)) }
        }
    }

    package let source = "podcasts"
    package let name = "Apple Podcasts"
    package let pace = SearchPace.afterPause

    private let client: HTTPClient
    private let country: Country

    package init(client: HTTPClient, country: Country = .unitedStates) {
        self.client = client
        self.country = country
    }

    /// Apple has no paging, so 200 results is the most there can be.
    package func search(_ query: String, limit: Int) async throws -> [Item] {
        let parameters = [
            ("media", "podcast"), ("entity", "podcast"), ("term", query), ("country", country.code),
            ("limit", String(min(max(limit, 1), 200))),
        ]
        return Array(try await shows(at: "search", parameters).prefix(max(limit, 0)))
    }

    /// The show that a link names, or nil if Apple does not know it.
    package func show(at link: Link) async throws -> Item? {
        try await shows(at: "lookup", [("id", String(link.showID)), ("country", (link.country ?? country).code)]).first
    }

    private func shows(at path: String, _ parameters: [(String, String)]) async throws -> [Item] {
        var request = HTTPRequest(WebAddress("https://itunes.apple.com/\(path)?\(WebAddress.query(parameters))"))
        request.idleTimeout = .seconds(15)
        do {
            let response = try await client.fetch(request, limit: 16 << 20)
            guard response.head.isSuccess else { throw ServiceError(service: name, cause: cause(of: response)) }
            var seen: Set<Int> = []
            return try JSONDecoder().decode(Answer.self, from: Data(response.body)).results
                .compactMap(\.value).filter { seen.insert($0.collectionId).inserted }.compactMap(\.item)
        } catch let error as FetchError {
            throw ServiceError(service: name, cause: .fetch(error))
        } catch let error as DecodingError {
            throw ServiceError(service: name, cause: .unreadable(error.summary))
        }
    }

    private func cause(of response: HTTPResponse) -> ServiceError.Cause {
        // Apple throttles with 403.
        if [403, 429].contains(response.head.status) { return .throttled(retryAfter: response.head.retryAfter) }
        guard let refusal = try? JSONDecoder().decode(Refusal.self, from: Data(response.body)) else {
            return .fetch(response.failure)
        }
        return .refused("it answered HTTP \(response.head.status): \(refusal.errorMessage)")
    }
}

private struct Answer: Decodable {
    let results: [Lenient<Listing>]
}

private struct Refusal: Decodable {
    let errorMessage: String
}

private struct Listing: Decodable {
    let collectionId: Int
    let collectionName, trackName, artistName, feedUrl, collectionViewUrl: Lenient<String>?
    let artworkUrl600, artworkUrl100, primaryGenreName, releaseDate: Lenient<String>?
    let trackCount: Lenient<Int>?

    var item: Item? {
        let text = { (field: Lenient<String>?) in field?.value?.trimmed.nonEmpty }
        guard let title = text(collectionName) ?? text(trackName) else { return nil }
        var details = ShowDetails()
        details.storeURL = text(collectionViewUrl) ?? "https://podcasts.apple.com/podcast/id\(collectionId)"
        details.hasFeed = text(feedUrl) != nil
        details.genre = text(primaryGenreName)
        details.episodeCount = trackCount?.value

        var item = Item(kind: .show, title: title)
        item.creators = text(artistName).map { [$0] } ?? []
        item.url = text(feedUrl) ?? details.storeURL
        item.imageURL = text(artworkUrl600) ?? text(artworkUrl100)
        item.guid = String(collectionId)
        item.published = text(releaseDate).flatMap(Timestamp.parseWholeSeconds)
        item.details = .show(details)
        return item
    }
}
