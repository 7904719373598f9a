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
        imageURL = (video.thumbnails.high ?? video.thumbnails.medium ?? video.thumbnails.default)?.url.absoluteString
        published = video.published
        durationSeconds = video.durationSeconds
        details = .video(VideoDetails(video, fetched: fetched))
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
        embeddable = video.isEmbeddable
        madeForKids = video.isMadeForKids
        self.fetched = fetched
    }
}
