import Foundation
import SatchelBase
import SatchelFormats
import SatchelKit
import SatchelModel

/// YouTube.
package struct VideoService: SearchService {
    package static let keyAdvice = KeyAdvice(
        service: YouTube.name, setting: .youtubeKey,
        address: "https://console.cloud.google.com/apis/library/youtube.googleapis.com",
        steps: Message("enable the API and create an API key"))

    /// YouTube allows 5,000 videos in a playlist.
    private static let playlistPageLimit = 5000 / YouTube.pageSize

    package let source = "videos"
    package let name = YouTube.name
    package let pace = SearchPace.onSubmit

    private let youTube: YouTube?
    private let cache: AnswerCache<YouTube.Video>
    private let meter: AllowanceMeter

    init(library: Library, key: String?) {
        let meter = AllowanceMeter(library: library, account: Self.keyAdvice.account(of: key))
        self.meter = meter
        cache = AnswerCache(library: library, account: meter.account, lifetime: 86_400)
        youTube = key.map {
            YouTube(key: $0, client: library.client, retryPolicy: library.retryPolicy, onSearch: meter.countSearch)
        }
    }

    package var missingKey: KeyAdvice? { youTube == nil ? Self.keyAdvice : nil }

    package func allowance() async throws -> Allowance? {
        youTube == nil ? nil : try await meter.current(.day)
    }

    package func page(for request: SearchRequest) async throws -> Page<AnyItem> {
        let (page, fetched) = try await call {
            try await cache.page(of: $0.search(request.text), terms: [request.cacheText], at: request.cursor)
        }
        return Page(items: page.items.map { .found(Item($0, fetched: fetched)) }, next: page.next)
    }

    package func video(_ id: String) async throws -> Item {
        let (video, fetched) = try await call { youTube in
            try await cache.result(id) {
                guard let video = try await youTube.videos(ids: [id]).first else {
                    throw ServiceError(
                        service: name, .notFound, Message("the video {id} was not found; it may be private", ["id": id])
                    )
                }
                return video
            }
        }
        return Item(video, fetched: fetched)
    }

    /// Never from the cache.
    func videos(_ ids: [String]) async throws -> [Item] {
        try await call { try await $0.videos(ids: ids) }.map { Item($0, fetched: cache.library.now()) }
    }

    /// Differs when a playlist has grown or shrunk, and from day to day in case one video has taken another's place.
    func version(ofPlaylist id: String) async throws -> String {
        let length = try await call { try await $0.length(ofPlaylist: id) }
        return "\(length ?? 0) \(Readable.day(cache.library.now()))"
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
        return videos.map { Item($0, fetched: cache.library.now()) }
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
        return Feed(standingIn: channel, entries: videos.map { Item($0, fetched: cache.library.now()) })
    }

    private func feedURL(of name: String, lookUp: (YouTube) async throws -> YouTube.Channel?) async throws -> String? {
        guard youTube != nil else {
            let advice = Message("{reason}; a link with /channel/UC… needs no key", ["reason": Self.keyAdvice.message])
            throw LibraryError.invalid(advice.about(name), code: .missingKey)
        }
        guard let channel = try await call(lookUp) else {
            throw ServiceError(
                service: self.name, .notFound, Message("the channel {name} was not found", ["name": name]))
        }
        return YouTube.Link.channel(channel.id).feedURL
    }

    private func call<Value>(_ body: (YouTube) async throws -> Value) async throws -> Value {
        try await Self.keyAdvice.call(youTube, body)
    }
}
