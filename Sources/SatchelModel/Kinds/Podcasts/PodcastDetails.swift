import Foundation
import SatchelBase

/// What only a show or channel has.
package struct ShowDetails: Hashable, Codable, Sendable {
    package var websiteURL: String?
    package var language: String?
    package var genre: String?
    package var episodeCount: Int?
    /// True if its episodes are meant to be heard in order.
    package var serial: Bool?
    /// The show's page at Apple Podcasts, for a result from there.
    package var storeURL: String?
    /// False for a search result whose publisher offers no feed, so that it cannot be subscribed to.
    package var hasFeed: Bool?
    package var lastChecked: Date?
    /// Why the latest refresh failed.
    package var lastError: ErrorRecord?
    /// True for a playlist that may have more videos than are listed, because only its feed could be read.
    package var partial: Bool?

    package init() {}
}

/// Which episodes of a show are downloaded and deleted without being asked.
package struct DownloadRules: Hashable, Codable, Sendable {
    package var fetchNewest: Int
    package var deleteAfterPlaying: Bool

    package init(fetchNewest: Int = 0, deleteAfterPlaying: Bool = false) {
        self.fetchNewest = fetchNewest
        self.deleteAfterPlaying = deleteAfterPlaying
    }

    package func validated() throws(InvalidField) -> DownloadRules {
        guard (0...100).contains(fetchNewest) else {
            throw InvalidField(Message("{field} is from 0 to 100", ["field": "fetchNewest"]))
        }
        return self
    }
}

/// What only an episode has.
package struct EpisodeDetails: Hashable, Codable, Sendable {
    package var season: Int?
    package var number: Int?
    /// Chapters that the feed spells out (Podlove Simple Chapters).
    package var chapters: [Chapter]?
    /// A Podcasting 2.0 chapters file.
    package var chaptersURL: String?
    package var transcripts: [Transcript]?
    /// True once the episode has dropped out of its feed.
    package var unlisted: Bool?

    package init() {}
}

package struct Chapter: Hashable, Codable, Sendable {
    package var startSeconds: Double
    package var title: String
    package var url: String?
    /// Shown in place of the artwork while the chapter plays.
    package var imageURL: String?

    package init(startSeconds: Double, title: String, url: String? = nil, imageURL: String? = nil) {
        self.startSeconds = startSeconds
        self.title = title
        self.url = url
        self.imageURL = imageURL.flatMap { WebAddress($0).isHTTP ? $0 : nil }
    }
}

package struct Transcript: Hashable, Codable, Sendable {
    package var url: String
    package var type: String?
    package var language: String?

    package init(url: String, type: String? = nil, language: String? = nil) {
        self.url = url
        self.type = type
        self.language = language
    }
}

extension Item {
    package var show: ShowDetails? {
        if case .show(let details) = details { details } else { nil }
    }

    package var episode: EpisodeDetails? {
        if case .episode(let details) = details { details } else { nil }
    }
}
