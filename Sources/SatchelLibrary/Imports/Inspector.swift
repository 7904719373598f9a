import Foundation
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
    /// What `add` would make of a list or a history, such as `242 played marks`.
    package var contents: [Message] = []
    package var omissions: [Message] = []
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

    /// - Parameter account: Whose history to look at, in a file that holds several users.
    package func inspect(_ source: Source, account: String? = nil) async throws -> Inspection {
        let address = source.address
        if let file = try address.filePath.flatMap({ try FileToImport(path: $0) }),
            let plan = try await ImportPlan.reading(file, scratch: NSTemporaryDirectory())
        {
            return try Inspection(plan, account: account)
        }
        return try await ImportError.explainingFile(at: address) {
            let document = try await SourceReader(client: client).read(source).loaded.document
            if let plan = ImportPlan(DocumentToImport(content: document, address: address, label: address.displayName))
            {
                return try Inspection(plan, account: account)
            }
            if case .catalog(let catalog) = document {
                return Inspection(title: nil, items: catalog.books.map(\.withoutPasswords))
            }
            if case .book(_, let format) = document {
                throw LibraryError.invalid(FeedError.binary(format).message.about(address), code: .unknownFormat)
            }
            do {
                let feed = try document.feed()
                return Inspection(title: feed.item.title, items: feed.entries.map(\.item.withoutPasswords))
            } catch let error as FeedError {
                throw LibraryError.unreadable(address, error)
            }
        }
    }
}

extension Inspection {
    fileprivate init(_ plan: ImportPlan, account: String?) throws {
        self.init(
            title: plan.title, items: try plan.parts(for: account).flatMap(\.content.items), failures: plan.failures,
            contents: try plan.contents(for: account), omissions: plan.omissions)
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
