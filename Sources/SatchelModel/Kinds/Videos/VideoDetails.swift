import Foundation

/// What only a video has.
package struct VideoDetails: Hashable, Codable, Sendable {
    package struct Thumbnail: Hashable, Codable, Sendable {
        package var url: URL
        package var width: Int?
        package var height: Int?

        package init(url: URL, width: Int?, height: Int?) {
            self.url = url
            self.width = width
            self.height = height
        }
    }

    package var videoID: String
    package var channelID: String?
    /// By size: `default`, `medium` and `high`.
    package var thumbnails: [String: Thumbnail]?
    /// Only a channel's feed tells a Short from any other video.
    package var short: Bool?
    package var viewCount: Int?
    package var embeddable: Bool?
    package var madeForKids: Bool?
    /// When the API gave this data, which YouTube allows to be kept for 30 days. Nil for data from a feed.
    package var fetched: Date?

    package init(videoID: String) {
        self.videoID = videoID
    }

    /// As YouTube's feeds write it.
    package var guid: String { "yt:video:" + videoID }
}

extension Item {
    package var video: VideoDetails? {
        if case .video(let details) = details { details } else { nil }
    }
}
