import SatchelBase

/// An audio or video file that an entry names.
package struct Enclosure {
    package static let fileExtensions: Set = [
        "mp3", "m4a", "m4b", "aac", "ogg", "oga", "opus", "flac", "wav", "aif", "aiff", "wma", "mp2", "mpga", "spx",
        "weba",
        "mp4", "m4v", "mov", "webm", "mkv", "ogv", "avi", "wmv", "mpg", "mpeg", "flv", "3gp",
    ]

    /// Types that say clearly that the file is something else, whatever its name.
    private static let otherTypes = [
        "image", "text/html", "application/pdf", "application/x-bittorrent", "application/x-shockwave-flash",
        "application/zip", "application/json",
    ]

    let url: String
    let type: String?
    let length: Int?
    let duration: Int?

    /// Nil unless the type, or failing that the extension, says audio or video.
    init?(url: String?, type: String?, medium: String? = nil, length: Int?, duration: Int? = nil, base: WebAddress?) {
        guard let url = FeedValues.link(url, base: base) else { return nil }
        let type = String(decoding: (type ?? "").utf8.prefix { $0 != ";" }.map(\.asciiLowercased), as: UTF8.self)
            .trimmed
        let isPlayableType = type.hasPrefix("audio") || type.hasPrefix("video") || type == "application/ogg"
        guard
            isPlayableType
                || !Self.otherTypes.contains(where: type.hasPrefix)
                    && (medium.map(["audio", "video"].contains)
                        ?? Self.fileExtensions.contains(WebAddress(url).pathExtension ?? ""))
        else { return nil }
        self.url = url.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F } ? url : WebAddress(url).escaped.text
        self.type = isPlayableType && type.utf8.contains { $0 == "/" } ? type : nil
        self.length = length.flatMap { $0 > 0 ? $0 : nil }
        self.duration = duration
    }
}
