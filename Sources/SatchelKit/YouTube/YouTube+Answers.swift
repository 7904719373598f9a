import Foundation
import SatchelBase

// The API's own forms, read into the models.
extension YouTube {
    struct List<Element: Decodable>: Decodable {
        private enum CodingKeys: CodingKey {
            case items, nextPageToken
        }

        let elements: [Element]
        let nextPageToken: String?

        init(from decoder: any Decoder) throws {
            let fields = try decoder.container(keyedBy: CodingKeys.self)
            elements = try fields.decodeIfPresent(Salvaged<Element>.self, forKey: .items)?.elements ?? []
            nextPageToken = try fields.decodeIfPresent(String.self, forKey: .nextPageToken)?.nonEmpty
        }
    }

    struct SearchHit: Decodable {
        /// Nil for a playlist, which any search can hold.
        let hit: Hit?

        init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            let id: JSONFields = try fields.required("id")
            // Search alone escapes its text.
            switch id.text("kind") ?? "youtube#video" {
            case "youtube#video":
                var video = try Video(id: id.required("videoId"), snippet: fields.required("snippet"))
                video.title = unescaped(video.title)
                video.description = video.description.map(unescaped)
                video.channelTitle = video.channelTitle.map(unescaped)
                hit = .video(video)
            case "youtube#channel":
                guard let channelID = id.text("channelId"), let snippet = fields["snippet"] else { fallthrough }
                let channel = Channel(
                    id: channelID, title: unescaped(try snippet.required("title")),
                    description: snippet.text("description").map(unescaped), handle: nil,
                    thumbnails: Thumbnails(snippet["thumbnails"]), uploadsPlaylistID: nil)
                hit = .channel(channel)
            default:
                hit = nil
            }
        }
    }

    struct PlaylistEntry: Decodable {
        /// Nil for the placeholder of a private or deleted video.
        let video: Video?

        init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            let (snippet, details): (JSONFields, JSONFields) = try (
                fields.required("snippet"), fields.required("contentDetails")
            )
            var entry = try Video(id: details.required("videoId"), snippet: snippet)
            // The snippet's own date and channel are the playlist's.
            entry.published = details.date("videoPublishedAt")
            entry.channelID = snippet.text("videoOwnerChannelId")
            entry.channelTitle = snippet.text("videoOwnerChannelTitle")
            video = entry.published == nil ? nil : entry
        }
    }

    struct VideoResource: Decodable {
        var video: Video

        init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            video = try Video(id: fields.required("id"), snippet: fields.required("snippet"))
            video.durationSeconds = fields["contentDetails"]?.text("duration").flatMap(YouTube.seconds)
            video.viewCount = fields["statistics"]?.count("viewCount")
            video.isEmbeddable = fields["status"]?.optional("embeddable")
            video.isMadeForKids = fields["status"]?.optional("madeForKids")
        }
    }

    struct ChannelResource: Decodable {
        let channel: Channel

        init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            let snippet: JSONFields = try fields.required("snippet")
            channel = Channel(
                id: try fields.required("id"), title: try snippet.required("title"),
                description: snippet.text("description"), handle: snippet.text("customUrl"),
                thumbnails: Thumbnails(snippet["thumbnails"]),
                uploadsPlaylistID: fields["contentDetails"]?["relatedPlaylists"]?.text("uploads"))
        }
    }

    /// Replaces each character reference once.
    private static func unescaped(_ text: String) -> String {
        let names: [Substring: String] = ["amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'"]
        return text.replacing(/&(?:#(\d{1,7})|([a-z]+));/.matchingSemantics(.unicodeScalar)) { match in
            match.1.flatMap { UInt32($0) }.flatMap(Unicode.Scalar.init).map(String.init)
                ?? match.2.flatMap { names[$0] } ?? String(match.0)
        }
    }

    /// Reads a duration such as `P1DT2H3M4S`. Nil for `P0D`, which a live stream has.
    static func seconds(in text: String) -> Int? {
        let pattern = /P(?:(\d{1,6})W)?(?:(\d{1,6})D)?(?:T(?:(\d{1,6})H)?(?:(\d{1,6})M)?(?:(\d{1,9})(?:\.\d+)?S)?)?/
        guard let match = text.wholeMatch(of: pattern) else { return nil }
        let total = zip([match.1, match.2, match.3, match.4, match.5], [604_800, 86_400, 3600, 60, 1])
            .map { digits, unit in (digits.flatMap { Int($0) } ?? 0) * unit }.reduce(0, +)
        return total > 0 ? total : nil
    }

    @Sendable static func explain(_ response: HTTPResponse) -> ServiceError? {
        let (status, error) = (response.head.status, response.decoded(as: JSONFields.self)?["error"])
        let message = error?.text("message")?.replacing(/<[^>]*>/, with: "") ?? ""
        let reasons = ["errors", "details"].flatMap { (error?.optional($0) as [JSONFields]?) ?? [] }
            .compactMap { $0.text("reason") }
        let isAny = { (wanted: [String]) in wanted.contains(where: reasons.contains) }

        if isAny(["quotaExceeded", "dailyLimitExceeded"]) || status == 429 && message.lowercased().contains("per day") {
            let reason =
                response.address.path.hasSuffix("/search")
                ? Message("today's quota of searches is spent; the daily limit is reset at midnight Pacific time")
                : Message("today's quota of requests is spent; the daily limit is reset at midnight Pacific time")
            return ServiceError(service: name, .quotaSpent, reason)
        }
        if status == 429 || isAny(["rateLimitExceeded", "userRateLimitExceeded"]) {
            var throttled = ServiceError.throttled(name, retryAfter: response.head.retryAfter)
            throttled.isTransient = true
            return throttled
        }
        if isAny(["keyInvalid", "keyExpired", "API_KEY_INVALID"]) || message.hasPrefix("API key") {
            return ServiceError(service: name, .badKey, Message("the key is not valid"))
        }
        if isAny(["accessNotConfigured", "SERVICE_DISABLED"]) {
            return ServiceError(
                service: name, .badKey, Message("the YouTube Data API v3 is not enabled in the key's project"))
        }
        if isAny(["forbidden"]) {
            return ServiceError(
                service: name, .badKey, Message("the key is missing, or its restrictions block this call"))
        }
        guard status < 500, !message.isEmpty else { return nil }
        return ServiceError(
            service: name, status == 404 ? .notFound : .refused,
            Message("it answered HTTP {status}: {reason}", ["status": status, "reason": message.prefix(300)]))
    }
}

extension YouTube.Video {
    fileprivate init(id: String, snippet: JSONFields) throws {
        self.init(
            id: id, title: try snippet.required("title", as: String.self).trimmed,
            description: snippet.text("description"), channelID: snippet.text("channelId"),
            channelTitle: snippet.text("channelTitle"), published: snippet.date("publishedAt"),
            thumbnails: YouTube.Thumbnails(snippet["thumbnails"]))
    }
}

extension YouTube.Thumbnails {
    fileprivate init(_ sizes: JSONFields?) {
        let size = { (name: String) in
            sizes?[name].flatMap { size in
                size.url("url").map {
                    YouTube.Thumbnail(url: $0, width: size.count("width"), height: size.count("height"))
                }
            }
        }
        self.init(default: size("default"), medium: size("medium"), high: size("high"))
    }
}
