import Foundation
import SQLite
import SatchelFeeds
import SatchelKit

/// What came of adding some things.
package struct AddReport: Sendable {
    package struct Entry: Sendable {
        package let item: Item
        package let isNew: Bool
    }

    package var entries: [Entry] = []
    package var failures: [Failure] = []

    /// An item that several sources led to is listed once.
    init(merging reports: [AddReport]) {
        let all = reports.flatMap(\.entries)
        let byID = Dictionary(grouping: all, by: \.item.id)
        entries = all.map(\.item.id).withoutRepeats().compactMap { id in
            byID[id]?.last.map { Entry(item: $0.item, isNew: byID[id]?.contains(where: \.isNew) == true) }
        }
        failures = reports.flatMap(\.failures)
    }

    init(_ entry: Entry? = nil, failure: Failure? = nil) {
        entries = entry.map { [$0] } ?? []
        failures = failure.map { [$0] } ?? []
    }
}

/// Adds things to a user's library, recognising them by their content.
package struct Importer: Sendable {
    private static let listLimit = 10_000

    let library: Library
    let user: User
    private let reader: SourceReader
    private let saver: Saver

    init(library: Library, user: User, services: Services) {
        self.library = library
        self.user = user
        reader = SourceReader(client: library.client, services: services)
        saver = Saver(library: library, user: user, services: services)
    }

    /// One source that fails does not stop the others.
    package func add(_ sources: [Source], progress: BatchProgress? = nil) async throws -> AddReport {
        try await completing {
            try await batch(sources, host: \.address.host, progress: sources.count > 1 ? progress : nil) { source in
                if let saved = try await saver.save(source.address) { return saved }
                return try await add(source) { try await add($0, progress: progress) }
            }
        }
    }

    /// Adds an uploaded list of subscriptions. It cannot name local files.
    package func add(upload bytes: [UInt8]) async throws -> AddReport {
        let document: FeedDocument
        do { document = try FeedDocument(bytes) } catch { throw LibraryError.invalid("the uploaded file: \(error)") }
        guard case .subscriptions(let list) = document else {
            throw LibraryError.invalid(
                "the uploaded file is not a list of subscriptions (OPML or Takeout CSV); add a feed by its address")
        }
        return try await completing { try await add(list, progress: nil) }
    }

    /// Writes the sample show's files into the library's folder, and subscribes to the `feed.xml` among them.
    package func add(samples files: [(name: String, bytes: [UInt8])]) async throws -> AddReport {
        let folder = library.folder.samples
        try await blocking {
            try File.createFolder(folder)
            for (name, bytes) in files {
                try bytes.withUnsafeBytes(
                    { try File("\(folder)/\(name)", flags: O_WRONLY | O_CREAT | O_TRUNC).write($0, at: 0) })
            }
        }
        return try await add([Source(path: folder + "/feed.xml")])
    }

    /// Returns when what `work` added is searchable and on disk.
    private func completing(_ work: () async throws -> AddReport) async throws -> AddReport {
        let report = try await library.searchIndex.following(work)
        try await library.database.synchronize()
        return report
    }

    /// Subscribes to every feed in a list. Folders become tags, and a feed that is dead is kept for a later try.
    private func add(_ list: OPML, progress: BatchProgress?) async throws -> AddReport {
        guard list.subscriptions.count <= Self.listLimit else {
            throw LibraryError.invalid("the list has too many feeds (the limit is \(Self.listLimit))")
        }
        let byURL = Dictionary(grouping: list.subscriptions, by: \.feedURL)
        let merged = list.subscriptions.map(\.feedURL).withoutRepeats().compactMap { url in
            var subscription = byURL[url]?.first
            subscription?.folders = byURL[url]?.flatMap(\.folders) ?? []
            return subscription
        }
        return try await batch(merged, host: { WebAddress($0.feedURL).host }, progress: progress) {
            try await add(listed: $0)
        }
    }

    private func add(listed subscription: OPML.Subscription) async throws -> AddReport {
        let show = subscription.show
        let subscriber = Subscriber(library: library, user: user, tags: show.tags)
        let address = WebAddress(subscription.feedURL)
        if address.filePath != nil, let entry = try await subscriber.existing(at: address, credentials: nil) {
            return AddReport(entry)
        }
        let source = try Source(link: YouTube.Link(subscription.feedURL)?.feedURL ?? subscription.feedURL)
        do {
            return try await add(source, with: subscriber) { _ in
                throw LibraryError.unreadable(source.address, .notAFeed("a list of subscriptions (OPML)"))
            }
        } catch let error where !(error is CancellationError || error is DatabaseError) {
            let entry = try await subscriber.keep(show, at: source, failingWith: error)
            return AddReport(entry, failure: Failure(title: subscription.title, error, outcome: "kept for a later try"))
        }
    }

    private func add(
        _ given: Source, with subscriber: Subscriber? = nil, ifList addList: (OPML) async throws -> AddReport
    ) async throws -> AddReport {
        let subscriber = subscriber ?? Subscriber(library: library, user: user, tags: [])
        let resolved = try await reader.resolvingDirectoryLink(given)
        if let entry = try await subscriber.existing(at: resolved.address, credentials: resolved.credentials) {
            return AddReport(entry)
        }
        let (source, loaded) = try await reader.read(resolved)
        if case .subscriptions(let list) = loaded.document { return try await addList(list) }
        let fetched = try await reader.fetcher(for: source).complete(loaded, allPages: true)
        let entry = try await subscriber.subscribe(
            to: PreparedFeed(fetched), from: source, listedAs: resolved.address)
        let failure = fetched.pagingError.map {
            Failure(
                title: entry.item.title, $0,
                outcome: "older episodes are missing; a forced refresh looks for them again")
        }
        return AddReport(entry, failure: failure)
    }

    private func batch<Element: Sendable>(
        _ elements: [Element], host: (Element) -> String, progress: BatchProgress?,
        _ add: @escaping @Sendable (Element) async throws -> AddReport
    ) async throws -> AddReport {
        let reports = try await elements.politeMap(
            atOnce: FeedFetcher.feedsAtOnce, perHost: FeedFetcher.feedsPerHost, host: host,
            progress: { progress?($0, elements.count) },
            { element in
                do { return try await add(element) } catch { return AddReport(failure: Failure(error)) }
            })
        return AddReport(merging: reports)
    }
}
