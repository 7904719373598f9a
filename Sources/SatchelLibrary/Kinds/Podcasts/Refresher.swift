import Foundation
import SatchelBase

/// What a refresh found for one feed.
package struct RefreshResult: Sendable {
    package let id: String
    package let title: String
    package var newEpisodes = 0
    package var error: (any Error)?
}

extension RefreshResult: Encodable {
    private enum CodingKeys: CodingKey {
        case id, title, newEpisodes, error, code
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(id, forKey: .id)
        try fields.encode(title, forKey: .title)
        try fields.encode(newEpisodes, forKey: .newEpisodes)
        let record = error.map { ErrorRecord($0) }
        try fields.encodeIfPresent(record, forKey: .error)
        try fields.encodeIfPresent(record?.errorCode, forKey: .code)
    }
}

/// Checks feeds for news, and records how each check went.
struct Refresher: Sendable {
    let library: Library
    /// Reads each feed in full, whatever its validators and `Retry-After` say.
    let isForced: Bool

    private let services: Services
    private let backoff: HostBackoff

    init(library: Library, isForced: Bool = false, backoff: HostBackoff = HostBackoff()) async throws {
        self.backoff = backoff
        self.library = library
        services = try await library.services()
        self.isForced = isForced
    }

    func refresh(_ feeds: [FeedRecord], progress: BatchProgress?) async throws -> [RefreshResult] {
        let results = try await feeds.politeMap(
            atOnce: FeedFetcher.feedsAtOnce, perHost: FeedFetcher.feedsPerHost, host: \.address.host,
            progress: { progress?($0, feeds.count) }, refresh)
        try await library.searchIndex.catchUp()
        return results
    }

    func refresh(_ feed: FeedRecord) async -> RefreshResult {
        var result = RefreshResult(id: feed.id, title: feed.title)
        if !isForced, let wait = feed.notBefore?.timeIntervalSince(library.now()), wait > 0 {
            result.error = LibraryError.askedToWait(feed.address, .seconds(wait))
            return result
        }
        do {
            result.newEpisodes = try await check(feed)
        } catch {
            result.error = error
            guard !(error is CancellationError) else { return result }
            // If this write fails too, the first error is still the one to report.
            try? await library.writeFeeds { try $0.recordFailure(error, of: feed.key) }
        }
        return result
    }

    private func check(_ feed: FeedRecord) async throws -> Int {
        let fetcher = FeedFetcher(
            client: library.client, backoff: backoff, credentials: feed.credentials, videos: services.videos)
        let known = isForced ? Validators() : feed.validators
        guard let loaded = try await load(feed, unless: known, with: fetcher) else {
            try await library.writeFeeds { try $0.recordSuccess(of: feed.key) }
            return 0
        }
        let fetched = try await fetcher.complete(loaded, allPages: isForced || !feed.hasAllPages, unless: known)
        let prepared = try PreparedFeed(fetched)
        return try await library.writeFeeds { try $0.save(prepared, to: feed.key).newCount }
    }

    /// Nil if it is unchanged. An address kept from an import may still turn out to be a page or an Apple link.
    private func load(_ feed: FeedRecord, unless known: Validators, with fetcher: FeedFetcher) async throws
        -> FeedFetcher.Loaded?
    {
        guard !feed.hasBeenRead else {
            return try await fetcher.load(feed.address, unless: known)
        }
        var source = try Source(link: feed.address.text)
        source.credentials = feed.credentials
        return try await SourceReader(client: library.client, services: services, backoff: backoff).read(source)
            .loaded
    }
}
