import SatchelBase
import SatchelFormats
import SatchelKit
import SatchelModel

package struct Inspection: Encodable, Sendable {
    private enum CodingKeys: CodingKey {
        case title, items
    }

    package let title: String?
    package let items: [Item]
    /// The entries that were left out.
    package var failures: [Failure] = []
}

/// Reads a feed or a list and stores nothing, so it needs no library.
package struct Inspector: Sendable {
    private let client: HTTPClient

    package init(client: HTTPClient) {
        self.client = client
    }

    /// A show as it would be if it were added, with descriptions, and its episodes newest first.
    ///
    /// - Parameter isDescribed: Which episodes get their notes as a description.
    package func preview(_ given: Source, describing isDescribed: (Item) -> Bool = { _ in false }) async throws -> (
        show: Item, episodes: [Item]
    ) {
        let (source, loaded) = try await SourceReader(client: client).read(given)
        let feed: Feed
        do { feed = try loaded.document.feed() } catch { throw LibraryError.unreadable(source.address, error) }
        var show = feed.item
        show.url = loaded.address.text
        show.description = feed.notes.map(HTMLText.plainText)
        let episodes = feed.entries.map { entry in
            var episode = entry.item
            (episode.parentTitle, episode.imageURL) = (show.title, episode.imageURL ?? show.imageURL)
            episode = episode.withoutLocalPaths.withoutPasswords
            if isDescribed(episode) {
                episode.description = entry.notes.map { HTMLText.plainText(of: $0.withoutPasswords) }
            }
            return episode
        }
        let newestFirst = episodes.sorted { $0.published ?? .distantPast > $1.published ?? .distantPast }
        return (show.withoutLocalPaths.withoutPasswords, newestFirst)
    }

    package func inspect(_ source: Source) async throws -> Inspection {
        switch try await SourceReader(client: client).read(source).loaded.document {
        case .feed(let feed):
            return Inspection(title: feed.item.title, items: feed.entries.map(\.item.withoutPasswords))
        case .subscriptions(let list):
            return Inspection(title: list.title, items: list.subscriptions.map(\.show))
        case .catalog(let catalog):
            return Inspection(title: nil, items: catalog.books.map(\.withoutPasswords))
        case .places(let list):
            return Inspection(
                title: list.title, items: list.places, failures: list.failures(in: source.address.displayName))
        case .book(_, let format):
            throw LibraryError.unreadable(source.address, .binary(format))
        case .export:
            throw LibraryError.unreadable(
                source.address, .notAFeed(Message("this is an export of a library, not a feed")))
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
        var item = Item(
            kind: YouTube.Link(feedURL) == nil ? .show : .channel, title: title ?? WebAddress(feedURL).displayName)
        item.url = feedURL
        item.listedTags = folders.compactMap { Tag($0) }.withoutRepeats().sorted()
        item.details = .show(details)
        return item.withoutPasswords
    }
}
