import SatchelBase
import SatchelKit
import SatchelModel

/// Something that can be searched.
package protocol SearchService: Sendable {
    /// The word that picks it, as in `search --in podcasts`.
    var source: String { get }
    /// Its name for people, such as `Apple Podcasts`.
    var name: String { get }
    var pace: SearchPace { get }
    /// Nil if it is ready to use.
    var missingKey: KeyAdvice? { get }
    /// Whether it answers an empty query, with its latest items.
    var listsLatest: Bool { get }

    /// One page of whatever size suits the service, best first, with no result of an earlier page.
    func page(for request: SearchRequest) async throws -> Page<AnyItem>
    func allowance() async throws -> Allowance?
}

extension SearchService {
    package var missingKey: KeyAdvice? { nil }
    package var listsLatest: Bool { false }

    package func allowance() async throws -> Allowance? { nil }
}

/// How often a service can afford to be asked while someone types.
package enum SearchPace: String, Sendable {
    case everyKey, afterPause, onSubmit
}

package struct SearchRequest: Sendable {
    package let text: String
    package var limit: Int
    /// How many of the service's pages may be read to reach `limit`, so that one search cannot spend a whole quota.
    package var pageLimit = 20
    /// The `next` of the results before.
    package var cursor: String?
    package var orientation: Unsplash.Orientation?
    package var color: Unsplash.Color?

    package init(_ text: String, limit: Int) {
        self.text = text.trimmed
        self.limit = limit
    }

    /// Case and spacing make no new search.
    var cacheText: String { text.lowercased().split(whereSeparator: \.isWhitespace).joined(separator: " ") }
}
