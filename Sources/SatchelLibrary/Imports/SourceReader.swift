import SatchelFormats
import SatchelKit

/// Finds the feed or list behind whatever a person gave: the thing itself, a service's page for it, or a page
/// that advertises it.
struct SourceReader: Sendable {
    private static let candidateLimit = 4

    let client: HTTPClient
    /// Nil where there is no library to have settings.
    var services: Services?
    var backoff = HostBackoff()

    func fetcher(for source: Source) -> FeedFetcher {
        FeedFetcher(client: client, backoff: backoff, credentials: source.credentials, videos: services?.videos)
    }

    /// The feed's address in place of a link to a service's page; any other source as it is.
    func resolvingDirectoryLink(_ source: Source) async throws -> Source {
        for service in Features.services {
            if let feed = try await service.feed(behind: source, client: client, services: services) { return feed }
        }
        return source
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
