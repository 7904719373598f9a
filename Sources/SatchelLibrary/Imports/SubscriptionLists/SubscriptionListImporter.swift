import SatchelBase
import SatchelFormats
import SatchelModel

/// Subscribes to every feed in an OPML file, or in a list of YouTube channels.
struct SubscriptionListImporter: FormatImporter {
    private static let feedLimit = 10_000

    static func checkCount(ofFeeds count: Int) throws {
        guard count > feedLimit else { return }
        throw LibraryError.invalid(
            Message("the list has too many feeds (the limit is {limit})", ["limit": feedLimit]), code: .limitExceeded)
    }

    func plan(for document: DocumentToImport) -> ImportPlan? {
        guard case .subscriptions(let list) = document.content else { return nil }
        var plan = ImportPlan(list, from: document.label)
        plan.title = list.title
        plan.omissions = list.omissions
        return plan
    }
}

extension OPML: ImportPart {
    var items: [Item] { subscriptions.map(\.show) }

    var contents: [Message] {
        let kinds = merged.map(\.show.kind)
        return kinds.withoutRepeats().map { kind in kind.counted(kinds.count { $0 == kind }) }
    }

    func add(with importer: Importer, progress: BatchProgress?) async throws -> AddReport {
        let feeds = merged
        try SubscriptionListImporter.checkCount(ofFeeds: feeds.count)
        let reports = try await feeds.addEach(host: { WebAddress($0.feedURL).host }, progress: progress) {
            try await importer.feeds.subscribe(toListed: $0)
        }
        return AddReport(merging: reports)
    }
}
