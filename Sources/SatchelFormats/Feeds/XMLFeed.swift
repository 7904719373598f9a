import SatchelBase
import SatchelModel

/// Reads RSS and Atom. One reader serves both, because publishers mix their elements freely.
enum XMLFeed {
    static func read(_ root: Element, base documentBase: WebAddress?) throws(FeedError) -> Feed {
        let isAtom = root.name == "feed"
        guard let element = isAtom ? root : root.child("channel") else {
            throw .otherXML(root: root.name)
        }
        let language = element.text(of: "language") ?? element["xml:lang"] ?? element.text(of: "dc:language")
        let outer = Section(root, base: documentBase, isAtom: isAtom, language: language)
        let channel = isAtom ? outer : outer.section(element)
        // RSS 1.0, and a channel that is closed too early, put items beside the channel.
        let elements = element.children(isAtom ? "entry" : "item") + root.children("item")
        let isYouTube = (element.child("yt:channelid") ?? element.child("yt:playlistid")) != nil

        var details = ShowDetails()
        details.websiteURL = channel.pageURL
        details.language = language
        details.genre = FeedValues.title(element.child("itunes:category")?["text"])
        details.serial = element.text(of: "itunes:type")?.lowercased() == "serial" ? true : nil

        var item = Item(
            kind: isYouTube ? .channel : .show, title: channel.title ?? documentBase?.host.nonEmpty ?? "Untitled")
        item.creators = channel.creators
        item.url = documentBase?.text
        item.imageURL = channel.imageURL
        item.guid = element.text(of: "podcast:guid")
        item.details = .show(details)
        return Feed(
            item: item, notes: channel.notes, entries: elements.compactMap { channel.section($0).entry },
            newURL: FeedValues.link(element.text(of: "itunes:new-feed-url"), base: channel.base),
            nextPageURL: channel.link(rel: "next"))
    }
}

/// A channel or an entry, with the base that its relative links need.
private struct Section {
    let element: Element
    let base: WebAddress?
    let isAtom: Bool
    let language: String?

    init(_ element: Element, base: WebAddress?, isAtom: Bool, language: String?) {
        self.element = element
        self.base = element["xml:base"].map { base?.resolving($0) ?? WebAddress($0) } ?? base
        self.isAtom = isAtom
        self.language = language
    }

    func section(_ child: Element) -> Section {
        Section(child, base: base, isAtom: isAtom, language: language)
    }

    var entry: Feed.Entry? {
        let videoID = element.text(of: "yt:videoid")
        let enclosure = videoID == nil ? enclosure : nil
        guard videoID != nil || enclosure != nil else { return nil }
        let notes = notes
        var item = Item(
            kind: videoID == nil ? .episode : .video,
            title: title ?? FeedValues.standInTitle(notes: notes, mediaURL: enclosure?.url))
        item.guid = element.text(of: "guid") ?? element.text(of: "id") ?? element.text(of: "atom:id")
        item.creators = creators
        item.url = pageURL ?? videoID.map { "https://www.youtube.com/watch?v=\($0.escapedForURL)" }
        item.mediaURL = enclosure?.url
        item.mediaType = enclosure?.type
        item.imageURL = imageURL
        item.published = ["pubdate", "published", "atom:published", "dc:date", "updated", "atom:updated"]
            .firstValue { element.text(of: $0).flatMap { Timestamp.parse($0, language: language)?.wholeSeconds } }
        item.durationSeconds =
            FeedValues.duration(element.text(of: "itunes:duration").flatMap(FeedValues.seconds)) ?? enclosure?.duration
        item.details = videoID.map { .video(videoDetails($0)) } ?? .episode(episodeDetails)
        return Feed.Entry(item: item, notes: notes, mediaLength: enclosure?.length)
    }

    private func videoDetails(_ id: String) -> VideoDetails {
        var details = VideoDetails(videoID: id)
        details.channelID = element.text(of: "yt:channelid")
        details.short = pageURL?.contains("/shorts/") == true ? true : nil
        return details
    }

    var title: String? {
        if isAtom, let title = element.child("title"), title["type"] == "html" {
            return FeedValues.title(HTMLText.plainText(of: title.innerHTML(escapingText: false)))
        }
        return ["title", "itunes:title", "media:title", "dc:title", "atom:title"]
            .firstValue { FeedValues.title(element.text(of: $0)) }
    }

    var creators: [String] {
        if let author = FeedValues.title(element.text(of: "itunes:author")) { return [author] }
        return element.children.compactMap { child in
            switch child.name {
            case "dc:creator", "googleplay:author": FeedValues.title(child.text)
            case "author": FeedValues.title(child.text(of: "name"))
            default: nil
            }
        }.withoutRepeats()
    }

    var pageURL: String? {
        FeedValues.link(isAtom ? nil : element.text(of: "link"), base: base) ?? link(rel: "alternate")
    }

    var imageURL: String? {
        let own = ["itunes:image", "googleplay:image"].map { element.child($0).flatMap { $0["href"] ?? $0.text } }
        let url =
            own.firstValue(still) ?? podcastArtwork ?? still(element.child("image")?.text(of: "url"))
            ?? mediaElements("media:thumbnail").firstValue { still($0["url"]) }
            ?? element.text(of: "logo") ?? element.text(of: "icon")
        return FeedValues.link(url, base: base)
    }

    /// `podcast:image` also names banners, portraits and looping videos. One with no purpose is taken for artwork.
    private var podcastArtwork: String? {
        let stills = element.children("podcast:image").filter { $0["type"]?.lowercased().hasPrefix("image") ?? true }
        let artwork = stills.filter { $0["purpose"]?.lowercased().split(separator: " ").contains("artwork") == true }
        return (artwork + stills.filter { $0["purpose"] == nil }).firstValue { still($0["href"] ?? $0.text) }
    }

    /// Nil if its extension says that it is audio or video.
    private func still(_ url: String?) -> String? {
        url.flatMap { Enclosure.fileExtensions.contains(WebAddress($0).pathExtension ?? "") ? nil : $0 }
    }

    var notes: String? {
        let names =
            isAtom
            ? ["content", "summary", "subtitle", "itunes:summary"]
            : ["content:encoded", "description", "itunes:summary", "itunes:subtitle"]
        return names.firstValue { element.child($0).flatMap(html) }
            ?? mediaElements("media:description").first?.text.map(Entities.escape)
    }

    func link(rel: String) -> String? {
        links(rel: rel).firstValue { FeedValues.link($0["href"], base: section($0).base) }
    }

    private func html(of field: Element) -> String? {
        let isPlainText = isAtom && !field.hasChildren && (field["type"] ?? "text") == "text"
        return field.innerHTML(escapingText: isPlainText || field["type"] == "xhtml").trimmed.nonEmpty
    }

    private func links(rel: String) -> [Element] {
        element.children("link", or: "atom:link").filter {
            $0["rel"]?.lowercased().trimmingPrefix("http://www.iana.org/assignments/relation/") ?? "alternate"
                == rel
        }
    }

    private func mediaElements(_ name: String) -> [Element] {
        element.children(name, or: "media:group").flatMap { $0.name == name ? [$0] : $0.children(name) }
    }

    private var enclosure: Enclosure? {
        element.children("enclosure").firstValue(enclosure) ?? links(rel: "enclosure").firstValue(enclosure)
            ?? mediaElements("media:content").firstValue(enclosure)
    }

    private func enclosure(_ field: Element) -> Enclosure? {
        Enclosure(
            url: field["url"] ?? field["href"], type: field["type"], medium: field["medium"],
            length: (field["length"] ?? field["filesize"]).flatMap { Int($0) },
            duration: FeedValues.duration(field["duration"].flatMap(FeedValues.seconds)), base: section(field).base)
    }

    private var episodeDetails: EpisodeDetails {
        var details = EpisodeDetails()
        details.season = ["itunes:season", "podcast:season"].firstValue(ordinal)
        details.number = ["itunes:episode", "podcast:episode"].firstValue(ordinal)
        details.chaptersURL = FeedValues.link(
            element.child("podcast:chapters").flatMap { $0["url"] ?? $0["href"] }, base: base)
        details.chapters =
            element.child("psc:chapters")?.children("psc:chapter").compactMap { chapter in
                guard let start = chapter["start"].flatMap(FeedValues.seconds) else { return nil }
                return Chapter(
                    startSeconds: start, title: FeedValues.title(chapter["title"]) ?? "", url: chapter["href"],
                    imageURL: FeedValues.link(chapter["image"], base: base))
            }.sorted { $0.startSeconds < $1.startSeconds }.nonEmpty
        details.transcripts =
            element.children("podcast:transcript").compactMap { field in
                FeedValues.link(field["url"], base: base).map {
                    Transcript(url: $0, type: field["type"], language: field["language"])
                }
            }.nonEmpty
        return details
    }

    private func ordinal(_ name: String) -> Int? {
        element.text(of: name).flatMap { UInt32($0) }.map(Int.init)
    }
}
