import SatchelBase
import SatchelFormats

/// Subscribes to every feed in an OPML file, or in YouTube's list from Google Takeout.
struct SubscriptionListImporter: FormatImporter {
    private static let feedLimit = 10_000

    func add(_ document: DocumentToImport, with importer: Importer, progress: BatchProgress?) async throws
        -> AddReport?
    {
        guard case .subscriptions(let list) = document.content else { return nil }
        let byURL = Dictionary(grouping: list.subscriptions, by: \.feedURL)
        guard byURL.count <= Self.feedLimit else {
            throw LibraryError.invalid(
                Message("the list has too many feeds (the limit is {limit})", ["limit": Self.feedLimit]),
                code: .limitExceeded)
        }
        // A feed may be listed in several folders.
        let merged = list.subscriptions.map(\.feedURL).withoutRepeats().compactMap { url in
            var subscription = byURL[url]?.first
            subscription?.folders = byURL[url]?.flatMap(\.folders) ?? []
            return subscription
        }
        let reports = try await merged.addEach(host: { WebAddress($0.feedURL).host }, progress: progress) {
            try await importer.feeds.subscribe(toListed: $0)
        }
        return AddReport(merging: reports)
    }
}
