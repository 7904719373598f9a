import SatchelFeeds
import SatchelKit

/// Finds the feed or list behind whatever a person gave: the thing itself, an Apple link, or a page that advertises it.
struct SourceReader: Sendable {
    private static let candidateLimit = 4

    let client: HTTPClient
    var country = ApplePodcasts.Country.unitedStates
    var patience = Patience()

    func fetcher(for source: Source) -> FeedFetcher {
        FeedFetcher(client: client, patience: patience, credentials: source.credentials)
    }

    /// The feed's address in place of an Apple link; any other source as it is.
    func resolvingDirectoryLink(_ source: Source) async throws -> Source {
        guard let link = ApplePodcasts.Link(source.address) else { return source }
        guard let show = try await ApplePodcasts(client: client, country: country).show(at: link) else {
            throw LibraryError.unknownAtApple(source.address)
        }
        guard show.show?.hasFeed == true, let url = show.url else { throw LibraryError.noPublicFeed(title: show.title) }
        return try source.leading(to: url)
    }

    /// - Returns: The document, and the source that it really came from.
    func read(_ given: Source) async throws -> (source: Source, loaded: FeedFetcher.Loaded) {
        let source = try await resolvingDirectoryLink(given)
        let loaded = try await fetcher(for: source).load(source.address)
        guard case .webPage(let links) = loaded.document else { return (source, loaded) }

        // A site often advertises its blog before its podcast, so a feed with episodes is preferred.
        var fallback: (Source, FeedFetcher.Loaded)?
        var firstError: (any Error)?
        for link in links.prefix(Self.candidateLimit) {
            do {
                let candidate = try source.leading(to: link)
                let loaded = try await fetcher(for: candidate).load(candidate.address)
                guard case .feed(let feed) = loaded.document else { continue }
                if !feed.entries.isEmpty { return (candidate, loaded) }
                fallback = fallback ?? (candidate, loaded)
            } catch let error where !(error is CancellationError) {
                firstError = firstError ?? error
            }
        }
        // The feed that failed may well be the podcast.
        guard let fallback, firstError == nil else { throw firstError ?? LibraryError.noFeedAdvertised(source.address) }
        return fallback
    }
}
