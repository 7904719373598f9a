import Foundation
import SatchelBase
import SatchelFormats
import SatchelKit
import SatchelModel

/// YouTube.
struct VideoService: OutsideService {
    private static let keyAdvice = KeyAdvice(
        service: YouTube.name, setting: .youtubeKey,
        address: "https://console.cloud.google.com/apis/library/youtube.googleapis.com",
        steps: Message("enable the API and create an API key"))

    private static let searchesADay = 100
    /// YouTube allows 5,000 videos in a playlist.
    private static let playlistPageLimit = 5000 / YouTube.pageSize

    /// YouTube requires that it is named and its terms are linked, and copies of its images would have to expire.
    static let profile = ServiceProfile(
        source: "videos", name: YouTube.name, pace: .onSubmit, groupLimit: 5,
        page: .init(
            kind: .video, tab: Message("Videos"), icon: "video",
            beforeSearch: .advice(Message("To follow a channel or a playlist, paste its link or @handle under All."))),
        filters: [YouTube.Order.filter, YouTube.Length.filter], key: keyAdvice,
        keylessAdvice: Message("Paste the link of a video to save it, or of a playlist or a channel to follow it."),
        credit: .init(
            homeURL: "https://www.youtube.com/",
            legalLinks: [
                (Message("Terms"), "https://www.youtube.com/t/terms"),
                (Message("Privacy"), "https://policies.google.com/privacy"),
            ]),
        domain: "youtube.com", hotlinkedDomains: ["ytimg.com", "ggpht.com"], playerOrigin: YouTube.embedOrigin)

    private let library: Library
    private let youTube: YouTube?
    private let oEmbed: YouTubeOEmbed
    private let cache: AnswerCache<YouTube.Hit>
    private let meter: AllowanceMeter

    init(library: Library, settings: Settings.Values) {
        self.library = library
        let key = settings[.youtubeKey]
        let meter = AllowanceMeter(
            library: library, account: Self.keyAdvice.account(of: key), period: .day, usualLimit: Self.searchesADay,
            timeZone: TimeZone(identifier: "America/Los_Angeles") ?? .gmt)
        self.meter = meter
        // 0.1.0 has stored bare videos under the account itself.
        cache = AnswerCache(library: library, account: meter.account + "hit:", lifetime: 86_400)
        oEmbed = YouTubeOEmbed(client: library.client, retryPolicy: library.retryPolicy)
        youTube = key.map {
            YouTube(key: $0, client: library.client, retryPolicy: library.retryPolicy, onSearch: meter.countRequest)
        }
    }

    var missingKey: KeyAdvice? { youTube == nil ? Self.keyAdvice : nil }

    func testKey() async throws {
        try await youTube?.testKey()
    }

    func allowance() async throws -> Allowance? {
        youTube == nil ? nil : try await meter.current()
    }

    /// Channels are always asked for, so that one answer serves those who want them and those who do not.
    func page(for request: SearchRequest) async throws -> Page<AnyItem> {
        let order: YouTube.Order? = request.choice(for: YouTube.Order.filter)
        let length: YouTube.Length? = request.choice(for: YouTube.Length.filter)
        let (page, fetched) = try await call {
            try await cache.page(
                of: $0.hits(for: request.text, includingChannels: true, order: order, length: length),
                terms: [request.cacheText, order?.rawValue, length?.rawValue], at: request.cursor)
        }
        let hits = page.items.filter { request.includesChannels || $0.video != nil }
        return Page(items: hits.map { .found(Item($0, fetched: fetched)) }, next: page.next)
    }

    func lookUp(_ id: String, among items: Items) async throws -> AnyItem {
        if let own = try await items.saved(guid: VideoDetails(videoID: id).guid) { return .kept(own) }
        return .found(try await video(id))
    }

    func add(link: WebAddress, for user: User) async throws -> AddReport? {
        guard case .video(let id)? = YouTube.Link(link.text) else { return nil }
        let guid = VideoDetails(videoID: id).guid
        return AddReport(try await Saver(library: library, user: user).save(guid: guid) { try await video(id) })
    }

    /// YouTube's terms forbid reading its pages.
    static func feed(behind source: Source, client: HTTPClient, services: Services?) async throws -> Source? {
        let isAtYouTube = ["youtube.com", "youtu.be"].contains(where: source.address.isUnder)
        guard isAtYouTube, source.address["user"] == nil else { return nil }
        guard let link = YouTube.Link(source.address.text),
            let url = try await services?.videos.feedURL(of: link) ?? link.feedURL
        else { throw LibraryError.noFeedAtYouTube(source.address) }
        return try Source(link: url)
    }

    /// What the API lacks is asked of oEmbed, which needs no key and says why a video is missing.
    private func video(_ id: String) async throws -> Item {
        if youTube != nil, let described = try await describedVideo(id) { return described }
        return Item(videoID: id, summary: try await oEmbed.summary(ofVideo: id))
    }

    private func describedVideo(_ id: String) async throws -> Item? {
        struct Missing: Error {}
        do {
            let (hit, fetched) = try await call { youTube in
                try await cache.result(id) {
                    guard let video = try await youTube.videos(ids: [id]).first else { throw Missing() }
                    return .video(video)
                }
            }
            return hit.video.map { Item($0, fetched: fetched) }
        } catch is Missing {
            return nil
        }
    }

    /// The address of each channel's picture, by the channel's id.
    func pictures(ofChannels ids: [String]) async throws -> [String: URL] {
        guard !ids.isEmpty else { return [:] }
        let channels = try await call { try await $0.channels(ids: ids) }
        return channels.reduce(into: [:]) { $0[$1.id] = $1.thumbnails.largest }
    }

    /// Never from the cache.
    func videos(_ ids: [String]) async throws -> [Item] {
        try await call { try await $0.videos(ids: ids) }.map { Item($0, fetched: library.now()) }
    }

    /// Differs when a playlist has grown or shrunk, and from day to day in case one video has taken another's place.
    func version(ofPlaylist id: String) async throws -> String {
        let length = try await call { try await $0.length(ofPlaylist: id) }
        return "\(length ?? 0) \(Readable.day(library.now()))"
    }

    /// Every video of a playlist, never from the cache.
    func videos(inPlaylist id: String) async throws -> [Item] {
        var videos: [YouTube.Video] = []
        var cursor: String?
        // A page can be empty, if all its videos are private, and still have others after it.
        for _ in 0..<Self.playlistPageLimit {
            let page = try await call { try await $0.videos(inPlaylist: id).page(at: cursor) }
            videos += page.items
            cursor = page.next
            if cursor == nil { break }
        }
        return videos.map { Item($0, fetched: library.now()) }
    }

    /// The feed of a channel or playlist. Only a handle or a user name needs the key.
    func feedURL(of link: YouTube.Link) async throws -> String? {
        switch link {
        case .handle(let handle): try await feedURL(of: "@" + handle) { try await $0.channel(handle: "@" + handle) }
        case .username(let name): try await feedURL(of: name) { try await $0.channel(username: name) }
        case .video, .channel, .playlist: link.feedURL
        }
    }

    /// What the API knows, in place of a feed that YouTube fails to serve, as it does for hours or days.
    func standInFeed(for link: YouTube.Link) async throws -> Feed? {
        guard let youTube, let feedURL = link.feedURL else { return nil }
        var (title, playlist) = ("YouTube playlist", String?.none)
        if case .playlist(let id) = link { playlist = id }
        if case .channel(let id) = link, let channel = try await youTube.channel(id: id) {
            (title, playlist) = (channel.title, channel.uploadsPlaylistID)
        }
        guard let playlist else { return nil }
        let videos = try await youTube.videos(inPlaylist: playlist).page().items
        var channel = Item(kind: .channel, title: title)
        (channel.url, channel.details) = (feedURL, .show(ShowDetails()))
        return Feed(standingIn: channel, entries: videos.map { Item($0, fetched: library.now()) })
    }

    private func feedURL(of name: String, lookUp: (YouTube) async throws -> YouTube.Channel?) async throws -> String? {
        guard youTube != nil else {
            let advice = Message("{reason}; a link with /channel/UC… needs no key", ["reason": Self.keyAdvice.message])
            throw LibraryError.invalid(advice.about(name), code: .missingKey)
        }
        guard let channel = try await call(lookUp) else {
            throw ServiceError(
                service: YouTube.name, .notFound, Message("the channel {name} was not found", ["name": name]))
        }
        return YouTube.Link.channel(channel.id).feedURL
    }

    private func call<Value>(_ body: (YouTube) async throws -> Value) async throws -> Value {
        try await Self.keyAdvice.call(youTube, body)
    }
}

extension Services {
    var videos: VideoService { VideoService(library: library, settings: settings) }

    /// Without a key, a playlist has only the videos that its feed lists.
    package var listsWholePlaylists: Bool { videos.missingKey == nil }
}
