import Foundation

/// What only a video has.
package struct VideoDetails: Hashable, Codable, Sendable {
    package var videoID: String
    package var channelID: String?
    package var thumbnails: YouTube.Thumbnails?
    /// Only a channel's feed tells a Short from any other video.
    package var short: Bool?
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
    /// A video of which only the id is known.
    package init(videoID: String) {
        let details = VideoDetails(videoID: videoID)
        self.init(kind: .video, title: "YouTube video \(videoID)")
        (url, guid, self.details) = (YouTube.watchURL(of: videoID), details.guid, .video(details))
    }

    package init(_ video: YouTube.Video, fetched: Date) {
        var details = VideoDetails(videoID: video.id)
        (details.channelID, details.thumbnails, details.fetched) = (video.channelID, video.thumbnails, fetched)
        (details.embeddable, details.madeForKids) = (video.isEmbeddable, video.isMadeForKids)

        self.init(videoID: video.id)
        (title, description, self.details) = (video.title.nonEmpty ?? title, video.description, .video(details))
        creators = video.channelTitle.map { [$0] } ?? []
        imageURL = (video.thumbnails.high ?? video.thumbnails.medium ?? video.thumbnails.default)?.url.absoluteString
        (published, durationSeconds) = (video.published, video.durationSeconds)
    }
}
