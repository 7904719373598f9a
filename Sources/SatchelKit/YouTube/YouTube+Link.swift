import SatchelBase

extension YouTube {
    /// What a link to YouTube names.
    public enum Link: Hashable, Sendable {
        /// A video, by its id.
        case video(String)
        /// A channel, by its id.
        case channel(String)
        /// A playlist, by its id.
        case playlist(String)
        /// A channel, by its handle without the `@`.
        case handle(String)
        /// A channel, by its old user name.
        case username(String)

        /// Reads a link of any form, with or without its scheme, or a bare `@handle`. Nil for anything else.
        ///
        /// A link to a video within a playlist names the video.
        public init?(_ text: String) {
            let text = text.trimmed
            let full = text.hasPrefix("@") ? "youtube.com/" + text : text
            guard let link = Self.read(WebAddress(WebAddress(full).isHTTP ? full : "https://" + full)) else {
                return nil
            }
            self = link
        }

        /// The address of its Atom feed, which needs no key. Only a channel's or playlist's id leads to one.
        package var feedURL: String? {
            switch self {
            case .channel(let id): Self.feedPrefix + "channel_id=" + id.escapedForURL
            case .playlist(let id): Self.feedPrefix + "playlist_id=" + id.escapedForURL
            case .video, .handle, .username: nil
            }
        }

        package static let feedPrefix = "https://www.youtube.com/feeds/videos.xml?"

        private static func read(_ address: WebAddress) -> Link? {
            let segments = address.path.split(separator: "/").map { String($0).percentDecoded }
            let (first, second) = (segments.first ?? "", segments.dropFirst().first)
            if address.isUnder("youtu.be") { return video(in: first) }
            guard ["youtube.com", "youtube-nocookie.com"].contains(where: address.isUnder) else { return nil }
            let playlist = id(in: address["list"] ?? address["playlist_id"], lengths: 2...64).map(Link.playlist)
            switch first {
            case "watch", "watch_popup", "": return video(in: address["v"] ?? second) ?? playlist
            case "embed" where second == "videoseries", "playlist": return playlist
            case "shorts", "live", "embed", "v", "e": return video(in: second)
            case "channel", "feeds": return channel(in: address["channel_id"] ?? second) ?? playlist
            case "user": return second.map(Link.username)
            // The API cannot look up a custom name, but most of them became the channel's handle.
            case "c": return second.map(Link.handle)
            case "attribution_link":
                return address["u"].flatMap { $0.hasPrefix("/watch") ? read(address.resolving($0)) : nil }
            default:
                let handle = first.dropFirst()
                return first.hasPrefix("@") && !handle.isEmpty && !handle.contains(" ") ? .handle(String(handle)) : nil
            }
        }

        package static func channel(in text: String?) -> Link? {
            id(in: text, lengths: 24...24).flatMap { $0.hasPrefix("UC") ? .channel($0) : nil }
        }

        private static func video(in text: String?) -> Link? {
            id(in: text, lengths: 11...11).map(Link.video)
        }

        /// People paste links with `&t=30` or a full stop straight after the id.
        private static func id(in text: String?, lengths: ClosedRange<Int>) -> String? {
            let id = (text ?? "").utf8.prefix { $0.isASCIIAlphanumeric || $0 == "-" || $0 == "_" }
            return lengths.contains(id.count) ? String(id) : nil
        }
    }
}
