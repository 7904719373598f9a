import Foundation
import SatchelBase
import SatchelFormats
import SatchelKit

/// How to tell that a feed has not changed since it was last read.
struct Validators: Equatable, Sendable {
    var etag: String?
    var lastModified: String?
    var bodyDigest: Int64?
}

/// A feed as read from its current address, with the entries of all the pages that were asked for.
struct FetchedFeed: Sendable {
    var feed: Feed
    var address: WebAddress
    var validators: Validators
    /// False when there are older pages that were not read.
    var listsEverything: Bool
    /// Why paging stopped early.
    var pagingError: (any Error)?
}

/// Reads feeds from the web or from disk. It knows nothing of the database.
struct FeedFetcher: Sendable {
    struct Loaded: Sendable {
        let document: FeedDocument
        let requested: WebAddress
        /// The address to keep: the one asked for, or the target of a permanent redirect.
        let address: WebAddress
        /// The end of all redirects.
        let answeredAt: WebAddress
        let validators: Validators
        let byteCount: Int
    }

    static let sizeLimit = 64 << 20
    static let pageLimit = 100
    static let feedsAtOnce = 16
    static let feedsPerHost = 4
    private static let moveLimit = 5
    private static let parsers = Limiter(atOnce: ProcessInfo.processInfo.activeProcessorCount)

    let client: HTTPClient
    let backoff: HostBackoff
    var credentials: Credentials?
    var videos: VideoService?

    func load(_ address: WebAddress) async throws -> Loaded {
        guard let loaded = try await load(address, unless: Validators()) else {
            throw FetchError(address, .status(304, retryAfter: nil))
        }
        return loaded
    }

    /// Nil if it is unchanged.
    func load(_ address: WebAddress, unless known: Validators) async throws -> Loaded? {
        if let path = address.filePath {
            let bytes = try await File.contents(of: path, limit: Self.sizeLimit)
            let response = HTTPResponse(head: HTTPResponseHead(status: 200), address: address, body: bytes)
            return try await parse(response, from: address, unless: known)
        }
        let response = try await get(address, unless: known)
        if response.head.status == 304, known.etag != nil || known.lastModified != nil {
            // A new address is kept only once it has been seen to hold a feed.
            return response.movedTo == nil ? nil : try await load(address, unless: Validators())
        }
        guard response.head.isSuccess else { return try await standIn(for: address, after: response) }
        return try await parse(response, from: address, unless: response.movedTo == nil ? known : Validators())
    }

    /// Throws the feed's own failure unless YouTube's API can answer in its place.
    private func standIn(for address: WebAddress, after response: HTTPResponse) async throws -> Loaded {
        guard response.head.status == 404 || response.head.status >= 500, let link = YouTube.Link(address.text),
            let feed = try? await videos?.standInFeed(for: link)
        else { throw response.failure }
        return Loaded(
            document: .feed(feed), requested: address, address: address, answeredAt: address, validators: Validators(),
            byteCount: 0)
    }

    /// Follows the feed's announced move, if any, and then its older pages, if they are wanted.
    ///
    /// - Parameter known: What `load` was given.
    func complete(_ loaded: Loaded, allPages: Bool, unless known: Validators = Validators()) async throws -> FetchedFeed
    {
        let start = try FetchedFeed(loaded)
        if start.feed.item.kind == .channel, start.address.text.hasPrefix(YouTube.Link.feedPrefix) {
            return try await start.completingPlaylist(with: videos, unless: known)
        }
        var fetched = try await followMoves(from: start) ?? start
        // After a move, only all of the pages tell which episodes the new address still lists.
        guard allPages || fetched.address != loaded.requested, fetched.address.isHTTP else { return fetched }
        var (visited, byteCount) = (Set([fetched.address]), loaded.byteCount)
        while let next = fetched.feed.nextPageURL.map({ WebAddress($0) }), next.isHTTP, visited.insert(next).inserted {
            do {
                guard visited.count <= Self.pageLimit, byteCount <= Self.sizeLimit * 2 else {
                    throw LibraryError.unreadable(fetched.address, .tooMany(.pages, limit: visited.count - 1))
                }
                let page = try await load(next)
                let older = try FetchedFeed(page).feed
                fetched.feed.entries += older.entries
                fetched.feed.nextPageURL = older.nextPageURL
                byteCount += page.byteCount
            } catch let error where !(error is CancellationError) {
                fetched.pagingError = error
                return fetched
            }
        }
        fetched.listsEverything = true
        return fetched
    }

    /// Nil when the feed stays where it is.
    private func followMoves(from start: FetchedFeed) async throws -> FetchedFeed? {
        var (current, visited) = (start, Set([start.address]))
        while start.address.isHTTP, let target = current.feed.newURL.map({ WebAddress($0).withoutUserInfo }),
            target.isHTTP, target != current.address
        {
            guard visited.count <= Self.moveLimit, !visited.contains(target) else { return nil }
            do {
                let loaded = try await load(target)
                if loaded.answeredAt == current.address { break }
                let next = try FetchedFeed(loaded)
                guard visited.insert(next.address).inserted else { return nil }
                current = next
            } catch let error where !(error is CancellationError) {
                // Without validators the next refresh sees the announcement again, and tries the move again.
                current.validators = Validators()
                break
            }
        }
        return current
    }

    private func get(_ address: WebAddress, unless known: Validators) async throws -> HTTPResponse {
        try backoff.checkNotThrottled(by: address)
        var request = HTTPRequest(address, credentials: credentials)
        request.headers["Accept"] = "application/rss+xml, application/atom+xml, application/xml;q=0.9, */*;q=0.8"
        request.headers["If-None-Match"] = known.etag
        request.headers["If-Modified-Since"] = known.lastModified
        var response = try await client.fetch(request, limit: Self.sizeLimit)
        if [429, 503].contains(response.head.status), let pause = response.head.retryAfter, pause <= .seconds(5),
            try await backoff.pause(for: pause)
        {
            response = try await client.fetch(request, limit: Self.sizeLimit)
        }
        if response.head.status == 429 { backoff.noteRefusal(response.failure, by: address) }
        return response
    }

    private func parse(_ response: HTTPResponse, from address: WebAddress, unless known: Validators) async throws
        -> Loaded?
    {
        let headers = response.head.headers
        let validators = Validators(
            etag: headers["ETag"], lastModified: headers["Last-Modified"], bodyDigest: Digest.of(response.body))
        if validators == known { return nil }
        do {
            return Loaded(
                document: try await document(in: response), requested: address, address: response.movedTo ?? address,
                answeredAt: response.address, validators: validators, byteCount: response.body.count)
        } catch let error as FeedError {
            throw LibraryError.unreadable(address, error)
        }
    }

    private func document(in response: HTTPResponse) async throws -> FeedDocument {
        try await Self.parsers.run {
            try await CrashGuard.parsing {
                try await blocking {
                    try FeedDocument(response.body, from: response.address, charset: response.head.charset)
                }
            }
        }
    }
}

extension FetchedFeed {
    fileprivate init(_ loaded: FeedFetcher.Loaded) throws {
        do {
            let feed = try loaded.document.feed()
            self.init(
                feed: feed, address: loaded.address, validators: loaded.validators,
                listsEverything: feed.nextPageURL == nil)
        } catch {
            throw LibraryError.unreadable(loaded.address, error)
        }
    }
}
