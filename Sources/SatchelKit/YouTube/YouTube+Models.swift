import Foundation
import SatchelBase

extension YouTube {
    /// A video. YouTube's terms allow it to be embedded, and not downloaded.
    public struct Video: Identifiable, Hashable, Codable, Sendable {
        /// The eleven characters after `v=` in its link.
        public let id: String
        /// Plain text.
        public internal(set) var title: String
        /// Plain text, with line breaks.
        public internal(set) var description: String?
        /// The id of the channel that published it.
        public internal(set) var channelID: String?
        /// That channel's name.
        public internal(set) var channelTitle: String?
        /// When it came out.
        public internal(set) var published: Date?
        /// Its pictures.
        public let thumbnails: Thumbnails
        /// Nil for a live stream or a premiere.
        public internal(set) var durationSeconds: Int?
        /// Nil if it is hidden.
        public internal(set) var viewCount: Int?
        /// False if its owner allows it to be watched only on YouTube.
        public internal(set) var isEmbeddable: Bool?
        /// If true, YouTube's terms forbid tracking whoever watches it.
        public internal(set) var isMadeForKids: Bool?

        /// Its page.
        public var url: URL { URL(wellFormed: YouTube.watchURL(of: id)) }
        /// Its player, in the mode that sets no cookies. It must be loaded with a `Referer`, or it shows error 153.
        public var embedURL: URL { URL(wellFormed: YouTube.embedURL(of: id)) }
    }

    /// A channel.
    public struct Channel: Identifiable, Hashable, Codable, Sendable {
        /// It starts with `UC`.
        public let id: String
        /// Its name.
        public let title: String
        /// Plain text, with line breaks.
        public let description: String?
        /// With its `@`.
        public let handle: String?
        /// Its pictures.
        public let thumbnails: Thumbnails
        /// The playlist of all its videos, for `videos(inPlaylist:)`.
        public let uploadsPlaylistID: String?
    }

    /// One picture in three sizes, any of which may be missing.
    public struct Thumbnails: Hashable, Codable, Sendable {
        /// For a video, 120 by 90 pixels.
        public let `default`: Thumbnail?
        /// For a video, 320 by 180 pixels.
        public let medium: Thumbnail?
        /// For a video, 480 by 360 pixels.
        public let high: Thumbnail?

        package var largest: URL? { (high ?? medium ?? self.default)?.url }
    }

    /// One size of a picture.
    public struct Thumbnail: Hashable, Codable, Sendable {
        /// Where it is.
        public let url: URL
        /// In pixels.
        public let width: Int?
        /// In pixels.
        public let height: Int?
    }

    package static func watchURL(of id: String) -> String { "https://www.youtube.com/watch?v=" + id.escapedForURL }
    package static func embedURL(of id: String) -> String { embedOrigin + "/embed/" + id.escapedForURL }

    package static let embedOrigin = "https://www.youtube-nocookie.com"
}
