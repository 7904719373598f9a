/// An outside service that can be searched.
package protocol SearchService: Sendable {
    /// The word that picks it, as in `search --in podcasts`.
    var source: String { get }
    /// Its name for people, such as `Apple Podcasts`.
    var name: String { get }

    var pace: SearchPace { get }

    /// Up to `limit` results, best first and without repeats. Throws `ServiceError`, or `CancellationError`.
    func search(_ query: String, limit: Int) async throws -> [Item]
}

/// How often a service can afford to be asked while someone types.
package enum SearchPace: String, Sendable {
    case everyKey, afterPause, onSubmit
}

/// Why a service gave no usable answer.
package struct ServiceError: Error, CustomStringConvertible, Sendable {
    package enum Cause: Sendable {
        case throttled(retryAfter: Duration?)
        /// The service refused the request, for the reason given.
        case refused(String)
        case unreadable(String)
        case fetch(FetchError)
    }

    package let service: String
    package let cause: Cause

    package var description: String {
        switch cause {
        case .throttled(let pause):
            "\(service): too many requests, its limit is reached; try again "
                + (pause.map { "in \(Readable.span($0))" } ?? "a minute later")
        case .refused(let reason): "\(service): \(reason)"
        case .unreadable(let detail): "\(service): its answer could not be read (\(detail))"
        case .fetch(let error): "\(service): \(error.reason)"
        }
    }
}
