/// Why some bytes could not be read as a feed or a list of subscriptions.
package enum FeedError: Error, Equatable, CustomStringConvertible {
    case empty
    case webPage
    /// The bytes are something else, described as in `an audio or video file`.
    case notAFeed(String)
    case unknownText
    case noWaypoints
    case cutOff
    case malformed(String)
    case nestedTooDeeply(limit: Int)
    case tooMany(String, limit: Int)

    package var description: String {
        switch self {
        case .empty: "it is empty, not a feed"
        case .webPage: "this is a web page (HTML), not a feed"
        case .notAFeed(let what): "this is \(what), not a feed"
        case .unknownText:
            "this is plain text or an unknown format, not a feed; a CSV file of places needs a header row, such as name,latitude,longitude"
        case .noWaypoints: "this GPX file has no waypoints, and its tracks and routes are not places"
        case .cutOff: "it is cut off: the document is incomplete and ends in the middle"
        case .malformed(let detail): "it is damaged beyond repair (\(detail))"
        case .nestedTooDeeply(let limit): "its elements are nested too deeply (the limit is \(limit) levels)"
        case .tooMany(let what, let limit): "it has too many \(what) (the limit is \(limit))"
        }
    }
}
