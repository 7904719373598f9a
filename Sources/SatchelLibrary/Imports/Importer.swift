import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelKit

/// Adds things to a user's library, recognising them by their content.
package struct Importer: Sendable {
    private static let listLimit = 10_000
    private static let exportLimit = 1 << 30
    /// A list is whole in memory while it is parsed.
    private static let listParsing = Limiter(atOnce: 1)

    let library: Library
    let user: User
    private let reader: SourceReader
    private let saver: Saver
    private var books: BookImporter { BookImporter(library: library, user: user) }
    /// Whether a folder's books go to every user.
    package var sharesFolders = false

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
                if let path = source.address.filePath, File.size(path) != nil,
                    try File(path).read(upTo: 64).starts(with: ExportedLibrary.opening.utf8)
                {
                    return try await add(
                        export: File.contents(of: path, limit: Self.exportLimit), named: path, progress: progress)
                }
                if let added = try await addBooks(at: source.address, progress: progress) { return added }
                return try await add(source) { try await add($0, from: source.address, progress: progress) }
            }
        }
    }

    /// Adds an uploaded book, or a list of books, places or subscriptions. It cannot name local files.
    package func add(upload: Upload) async throws -> AddReport {
        try await completing {
            try await upload.withSavedFile(in: library) { file, name in
                let label = name.nonEmpty ?? t("the uploaded file")
                guard let document = try await parseList(in: file, named: label) else {
                    return try await books.add(file, name: name)
                }
                guard let report = try await add(document, from: nil, named: label, progress: nil) else {
                    throw LibraryError.invalid(
                        Message(
                            "{name} is not a book, or a list of books, places or subscriptions; add a feed by its address",
                            ["name": label]), code: .unknownFormat)
                }
                return report
            }
        }
    }

    /// Nil for a book, and for an unreadable file that is named as one.
    private func parseList(in file: IncomingFile, named name: String) async throws -> FeedDocument? {
        guard !file.mayBeBook else { return nil }
        do {
            // Any other binary format is refused by its first bytes.
            guard file.format == nil else { return try FeedDocument(file.opening) }
            return try await Self.listParsing.run {
                try await blocking { try FeedDocument(File(file.path).read(upTo: file.size)) }
            }
        } catch let error as FeedError {
            guard name.lowercased().contains(/\.(pdf|epub)$/) else { throw error.about(name) }
            return nil
        }
    }

    /// Nil unless the address is a folder, a book's file, a book at Project Gutenberg or a catalog that is known.
    private func addBooks(at address: WebAddress, progress: BatchProgress?) async throws -> AddReport? {
        if let id = Gutendex.bookID(in: address) { return try await books.add(listed: [saver.services.books.book(id)]) }
        guard let path = address.filePath else { return try await books.known(catalog: address) }
        guard File.isFolder(path) else { return File.size(path) == nil ? nil : try await books.add(fileAt: path) }
        return try await library.folders.add(path, shared: sharesFolders, as: user, progress: progress)
    }

    /// Nil for a feed or a web page.
    private func add(
        _ document: FeedDocument, from address: WebAddress?, named name: String = "", progress: BatchProgress?
    ) async throws
        -> AddReport?
    {
        switch document {
        case .subscriptions(let list): try await add(list, progress: progress)
        case .catalog(let catalog): try await books.add(catalog, from: address)
        case .places(let list):
            try await PlaceImporter(library: library, user: user).add(
                list, from: address?.displayName ?? name, progress: progress)
        case .book(let bytes, _):
            try await books.add(
                Upload(bytes, name: address?.path.split(separator: "/").last.map { String($0).percentDecoded } ?? ""))
        case .export(let bytes): try await add(export: bytes, named: address?.displayName ?? name, progress: progress)
        case .feed, .webPage: nil
        }
    }

    private func add(export bytes: [UInt8], named name: String, progress: BatchProgress?) async throws -> AddReport {
        try await ExportReader(bytes, named: name, library: library, user: user).add { items in
            try await each(items, host: { WebAddress($0.url ?? "").host }, progress: progress) { item in
                guard let url = item.url else {
                    throw LibraryError.invalid(
                        Message(
                            "{title}: it was a file on the other computer, so it is left out", ["title": item.title]))
                }
                if !item.kind.isSubscription, let saved = try await saver.save(WebAddress(url)) { return saved }
                return try await add(listed: OPML.Subscription(title: item.title, feedURL: url))
            }
        }
    }

    /// Writes the sample show's files into the library's folder, and subscribes to the `feed.xml` among them.
    package func add(samples files: [(name: String, bytes: [UInt8])]) async throws -> AddReport {
        try await add([library.samples.write(files)])
    }

    /// Returns when what `work` added is searchable and on disk.
    private func completing(_ work: () async throws -> AddReport) async throws -> AddReport {
        let report = try await work()
        try await library.searchIndex.catchUp()
        try await library.database.synchronize()
        return report
    }

    /// Subscribes to every feed in a list. Folders become tags, and a feed that is dead is kept for a later try.
    private func add(_ list: OPML, progress: BatchProgress?) async throws -> AddReport {
        let byURL = Dictionary(grouping: list.subscriptions, by: \.feedURL)
        guard byURL.count <= Self.listLimit else {
            throw LibraryError.invalid(
                Message("the list has too many feeds (the limit is {limit})", ["limit": Self.listLimit]),
                code: .limitExceeded)
        }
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
        let subscriber = Subscriber(library: library, user: user, tags: show.listedTags)
        let address = WebAddress(subscription.feedURL)
        if address.filePath != nil, let entry = try await subscriber.existing(at: address, credentials: nil) {
            return AddReport(entry)
        }
        let source = try Source(link: YouTube.Link(subscription.feedURL)?.feedURL ?? subscription.feedURL)
        do {
            return try await add(source, with: subscriber) { _ in nil }
        } catch let error where !(error is CancellationError || error is DatabaseError) {
            let entry = try await subscriber.keep(show, at: source, failingWith: error)
            return AddReport(
                entry, failure: Failure(title: subscription.title, error, outcome: Message("kept for a later try")))
        }
    }

    private func add(
        _ given: Source, with subscriber: Subscriber? = nil,
        unlessFeed addOther: (FeedDocument) async throws -> AddReport?
    ) async throws -> AddReport {
        let subscriber = subscriber ?? Subscriber(library: library, user: user, tags: [])
        let resolved = try await reader.resolvingDirectoryLink(given)
        if let entry = try await subscriber.existing(at: resolved.address, credentials: resolved.credentials) {
            return AddReport(entry)
        }
        let (source, loaded) = try await reader.read(resolved)
        if let report = try await addOther(loaded.document) { return report }
        let fetched = try await reader.fetcher(for: source).complete(loaded, allPages: true)
        let entry = try await subscriber.subscribe(
            to: PreparedFeed(fetched), from: source, listedAs: resolved.address)
        let failure = fetched.pagingError.map {
            Failure(
                title: entry.item.title, $0,
                outcome: Message("older episodes are missing; a forced refresh looks for them again"))
        }
        return AddReport(entry, failure: failure)
    }

    private func batch<Element: Sendable>(
        _ elements: [Element], host: (Element) -> String, progress: BatchProgress?,
        _ add: @escaping @Sendable (Element) async throws -> AddReport
    ) async throws -> AddReport {
        AddReport(merging: try await each(elements, host: host, progress: progress, add))
    }

    /// A report for each, in order.
    private func each<Element: Sendable>(
        _ elements: [Element], host: (Element) -> String, progress: BatchProgress?,
        _ add: @escaping @Sendable (Element) async throws -> AddReport
    ) async throws -> [AddReport] {
        try await elements.politeMap(
            atOnce: FeedFetcher.feedsAtOnce, perHost: FeedFetcher.feedsPerHost, host: host,
            progress: { progress?($0, elements.count) },
            { element in
                do { return try await add(element) } catch { return AddReport(failure: Failure(error)) }
            })

    }
}
