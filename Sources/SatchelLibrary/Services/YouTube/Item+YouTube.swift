import Foundation
import SatchelBase
import SatchelKit
import SatchelModel

extension Item {
    /// A video of which only the id is known.
    init(videoID: String) {
        let video = VideoDetails(videoID: videoID)
        self.init(kind: .video, title: "YouTube video \(videoID)")
        url = YouTube.watchURL(of: videoID)
        guid = video.guid
        details = .video(video)
    }

    init(_ video: YouTube.Video, fetched: Date) {
        self.init(videoID: video.id)
        title = video.title.nonEmpty ?? title
        description = video.description
        creators = video.channelTitle.map { [$0] } ?? []
        imageURL = video.thumbnails.largest?.absoluteString
        published = video.published
        durationSeconds = video.durationSeconds
        details = .video(VideoDetails(video, fetched: fetched))
    }

    /// - Parameter summary: Nil for a video that may be watched only on YouTube.
    init(videoID: String, summary: YouTubeOEmbed.Summary?) {
        self.init(videoID: videoID)
        var video = VideoDetails(videoID: videoID)
        video.embeddable = summary != nil
        title = summary?.title.nonEmpty ?? title
        creators = summary?.channelTitle.map { [$0] } ?? []
        imageURL = summary?.thumbnailURL?.absoluteString
        details = .video(video)
    }

    init(_ hit: YouTube.Hit, fetched: Date) {
        switch hit {
        case .video(let video):
            self.init(video, fetched: fetched)
        case .channel(let channel):
            self.init(kind: .channel, title: channel.title)
            url = YouTube.Link.channel(channel.id).feedURL
            description = channel.description
            imageURL = channel.thumbnails.largest?.absoluteString
            details = .show(ShowDetails())
        }
    }
}

extension VideoDetails {
    fileprivate init(_ video: YouTube.Video, fetched: Date) {
        self.init(videoID: video.id)
        let sizes = [
            "default": video.thumbnails.default, "medium": video.thumbnails.medium, "high": video.thumbnails.high,
        ]
        thumbnails = sizes.compactMapValues { size in
            size.map { Thumbnail(url: $0.url, width: $0.width, height: $0.height) }
        }
        channelID = video.channelID
        viewCount = video.viewCount
        embeddable = video.isEmbeddable
        madeForKids = video.isMadeForKids
        self.fetched = fetched
    }
}
