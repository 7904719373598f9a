import SQLite
import SatchelBase
import SatchelFormats
import SatchelKit

/// Subscribes a user to feeds, fetching those that the library does not have.
struct FeedImporter: Sendable {
    private let library: Library
    private let user: User
    private let reader: SourceReader

    init(library: Library, user: User, services: Services) {
        self.library = library
        self.user = user
        reader = SourceReader(client: library.client, services: services)
    }

    /// - Parameter addOther: Is offered what the source holds first, and returns nil to have it read as a feed.
    func subscribe(to source: Source, unless addOther: (FeedDocument) async throws -> AddReport?) async throws
        -> AddReport
    {
        try await subscribe(Subscriber(library: library, user: user, tags: []), to: source, unless: addOther)
    }

    /// Its folders become tags, and a feed that is dead is kept for a later try.
    func subscribe(toListed subscription: OPML.Subscription, username: String? = nil, password: String? = nil)
        async throws -> AddReport
    {
        let show = subscription.show
        let subscriber = Subscriber(library: library, user: user, tags: show.listedTags)
        let address = WebAddress(subscription.feedURL)
        if address.filePath != nil, let entry = try await subscriber.existing(at: address, credentials: nil) {
            return AddReport(entry)
        }
        let link = YouTube.Link(subscription.feedURL)?.feedURL ?? subscription.feedURL
        let source = try Source(link: link, username: username, password: password)
        do {
            return try await subscribe(subscriber, to: source) { _ in nil }
        } catch let error where !(error is CancellationError || error is DatabaseError) {
            let entry = try await subscriber.keep(show, at: source, failingWith: error)
            return AddReport(
                entry, failure: Failure(title: subscription.title, error, outcome: Message("kept for a later try")))
        }
    }

    private func subscribe(
        _ subscriber: Subscriber, to given: Source, unless addOther: (FeedDocument) async throws -> AddReport?
    ) async throws -> AddReport {
        let resolved = try await reader.resolvingDirectoryLink(given)
        if let entry = try await subscriber.existing(at: resolved.address, credentials: resolved.credentials) {
            return AddReport(entry)
        }
        let (source, loaded) = try await reader.read(resolved)
        if let report = try await addOther(loaded.document) { return report }
        let fetched = try await reader.fetcher(for: source).complete(loaded, allPages: true)
        let entry = try await subscriber.subscribe(to: PreparedFeed(fetched), from: source, listedAs: resolved.address)
        let outcome = Message("older episodes are missing; a forced refresh looks for them again")
        return AddReport(
            entry, failure: fetched.pagingError.map { Failure(title: entry.item.title, $0, outcome: outcome) })
    }
}
