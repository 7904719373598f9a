import SatchelBase

/// The YouTube Data API, version 3.
///
/// A key allows 100 searches a day, and each page of results is one; the other calls share 10,000. YouTube's terms
/// require that whatever you store from it is refreshed or deleted within 30 days.
///
/// Its calls throw `ServiceError`, or `CancellationError`.
public struct YouTube: Sendable {
    package static let name = "YouTube"
    /// The most that one call returns or asks about.
    package static let pageSize = 50

    private let connection: ServiceConnection

    /// Makes a client. The key is sent in a header, never in an address.
    ///
    /// - Parameters:
    ///   - key: An API key from the Google Cloud console.
    ///   - client: What sends the requests.
    ///   - retryPolicy: When a request that failed is sent again.
    ///   - onSearch: Called for each search that YouTube answers, refusals and retries too, since each one counts.
    public init(
        key: String, client: HTTPClient, retryPolicy: RetryPolicy = RetryPolicy(),
        onSearch: (@Sendable () async -> Void)? = nil
    ) {
        connection = ServiceConnection(
            service: Self.name, origin: "https://youtube.googleapis.com/youtube/v3/", client: client,
            retryPolicy: retryPolicy, key: ("X-Goog-Api-Key", "", key), explain: Self.explain,
            observe: { if $0.address.path.hasSuffix("/search") { await onSearch?() } })
    }

    /// Videos, best first, up to 50 a page.
    public func search(_ query: String) -> Pages<Video> {
        Pages { cursor in
            let page = try await hits(for: query, includingChannels: false).page(at: cursor)
            return Page(items: page.items.compactMap(\.video), next: page.next)
        }
    }

    /// YouTube gives no channels where a length is asked for.
    package func hits(for query: String, includingChannels: Bool, order: Order? = nil, length: Length? = nil)
        -> Pages<Hit>
    {
        Pages { cursor in
            let list: List<SearchHit> = try await connection.get(
                "search",
                [
                    "part": "snippet", "type": includingChannels && length == nil ? "video,channel" : "video",
                    "q": query, "maxResults": "\(Self.pageSize)", "pageToken": cursor, "order": order?.rawValue,
                    "videoDuration": length?.rawValue,
                ])
            let hits = list.elements.compactMap(\.hit).withoutRepeats(of: \.id)
            let videos = try await detailed(hits.compactMap(\.video))
            let items = hits.map { hit in videos.first { $0.id == hit.id }.map(Hit.video) ?? hit }
            return Page(items: items, next: list.nextPageToken)
        }
    }

    /// Makes the cheapest call that needs the key. It costs one unit of the quota, and no search.
    package func testKey() async throws {
        let _: JSONFields = try await connection.get("videos", ["part": "id", "id": "00000000000"])
    }

    /// The videos of a playlist, in its order, without the private and deleted ones.
    public func videos(inPlaylist id: String) -> Pages<Video> {
        Pages { cursor in
            let list: List<PlaylistEntry> = try await connection.get(
                "playlistItems",
                [
                    "part": "snippet,contentDetails", "playlistId": id, "maxResults": "\(Self.pageSize)",
                    "pageToken": cursor,
                ])
            return Page(items: try await detailed(list.elements.compactMap(\.video)), next: list.nextPageToken)
        }
    }

    /// How many entries a playlist has, private and deleted ones included. It costs one unit of the quota.
    package func length(ofPlaylist id: String) async throws -> Int? {
        let answer: JSONFields = try await connection.get(
            "playlistItems", ["part": "id", "playlistId": id, "maxResults": "1"])
        return answer["pageInfo"]?.count("totalResults")
    }

    /// The videos with these ids, in that order. Private, deleted and unknown ones are left out.
    public func videos(ids: [String]) async throws -> [Video] {
        var found: [String: Video] = [:]
        for start in stride(from: 0, to: ids.count, by: Self.pageSize) {
            let batch = ids[start...].prefix(Self.pageSize).joined(separator: ",")
            let list: List<VideoResource> = try await connection.get(
                "videos", ["part": "snippet,contentDetails,statistics,status", "id": batch])
            for resource in list.elements { found[resource.video.id] = resource.video }
        }
        return ids.compactMap { found[$0] }
    }

    /// The channel with an id such as `UC…`, or nil if there is none.
    public func channel(id: String) async throws -> Channel? {
        try await channel(where: "id", is: id)
    }

    /// The channel with a handle, with or without its `@`, or nil if there is none.
    public func channel(handle: String) async throws -> Channel? {
        try await channel(where: "forHandle", is: handle)
    }

    /// The channel of an old `youtube.com/user/NAME` link, or nil if there is none.
    public func channel(username: String) async throws -> Channel? {
        try await channel(where: "forUsername", is: username)
    }

    /// Those that exist of up to `pageSize` channels.
    package func channels(ids: [String]) async throws -> [Channel] {
        let list: List<ChannelResource> = try await connection.get(
            "channels", ["part": "snippet", "id": ids.joined(separator: ","), "maxResults": "\(Self.pageSize)"])
        return list.elements.map(\.channel)
    }

    private func channel(where name: String, is value: String) async throws -> Channel? {
        let list: List<ChannelResource> = try await connection.get(
            "channels", ["part": "snippet,contentDetails", name: value])
        return list.elements.first?.channel
    }

    /// Lists give no durations. If that second call fails, the page is still worth the search that it cost.
    private func detailed(_ listed: [Video]) async throws -> [Video] {
        let listed = listed.withoutRepeats(of: \.id)
        let details = (try? await videos(ids: listed.map(\.id))) ?? []
        try Task.checkCancellation()
        return listed.map { video in details.first { $0.id == video.id } ?? video }
    }
}
