import SatchelFeeds
import SatchelKit

package struct Inspection: Encodable, Sendable {
    package let title: String?
    package let items: [Item]
}

/// Reads a feed or an OPML file and stores nothing, so it needs no library.
package struct Inspector: Sendable {
    private let client: HTTPClient

    package init(client: HTTPClient) {
        self.client = client
    }

    package func inspect(_ source: Source) async throws -> Inspection {
        switch try await SourceReader(client: client).read(source).loaded.document {
        case .feed(let feed):
            return Inspection(title: feed.item.title, items: feed.entries.map(\.item))
        case .subscriptions(let list):
            return Inspection(title: list.title, items: list.subscriptions.map(\.show))
        case .webPage:
            throw LibraryError.noFeedAdvertised(source.address)
        }
    }
}

extension OPML.Subscription {
    /// The show as far as the list describes it.
    var show: Item {
        var details = ShowDetails()
        details.websiteURL = websiteURL
        var item = Item(kind: .show, title: title ?? WebAddress(feedURL).displayName)
        item.url = WebAddress.removingPassword(from: feedURL)
        item.tags = folders.compactMap { Tag($0) }.withoutRepeats().sorted()
        item.details = .show(details)
        return item
    }
}
