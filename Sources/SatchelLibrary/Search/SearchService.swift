import SatchelBase
import SatchelKit
import SatchelModel

/// Something that can be searched.
package protocol SearchService: Sendable {
    var profile: ServiceProfile { get }
    /// Nil if it is ready to use.
    var missingKey: KeyAdvice? { get }

    /// One page of whatever size suits the service, best first, with no result of an earlier page.
    func page(for request: SearchRequest) async throws -> Page<AnyItem>
    func allowance() async throws -> Allowance?
}

extension SearchService {
    package var missingKey: KeyAdvice? { nil }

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
    /// The chosen values, by the names of their filters. A service ignores those that it does not have.
    package var filters: [String: String] = [:]
    /// Narrows the library to what has been played or begun.
    package var isOnlyHeard = false
    /// Whether channels may be among videos. Programs that were written for 0.1.0 expect none.
    package var includesChannels = false

    package init(_ text: String, limit: Int) {
        self.text = text.trimmed
        self.limit = limit
    }

    func choice<Choice: RawRepresentable<String>>(for filter: SearchFilter) -> Choice? {
        filters[filter.name].flatMap(Choice.init)
    }

    /// Case and spacing make no new search.
    var cacheText: String { text.lowercased().split(whereSeparator: \.isWhitespace).joined(separator: " ") }
}
