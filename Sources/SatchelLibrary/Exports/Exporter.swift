import Foundation
import SQLite
import SatchelBase
import SatchelFormats

/// Writes a user's library in forms that other programs read. No export holds a password.
package struct Exporter: Sendable {
    let library: Library
    let user: User

    /// Each feed lies inside one nested folder for each of its tags, so that an import restores them all.
    ///
    /// - Parameter keepingLocalFeeds: Whether to list feeds on disk, whose addresses are this computer's paths.
    package func opml(keepingLocalFeeds: Bool = true) async throws -> String {
        let items = library.items(of: user)
        let shows = try await items.all(ItemQuery(kind: .show)) + items.all(ItemQuery(kind: .channel))
        let subscriptions = shows.sorted { $0.title.folded < $1.title.folded }.compactMap { show in
            (keepingLocalFeeds ? show : show.withoutLocalPaths).url.map {
                OPML.Subscription(
                    title: show.title, feedURL: $0, websiteURL: show.show?.websiteURL, folders: show.tags.map(\.name))
            }
        }
        return OPML(title: "Satchel subscriptions", subscriptions: subscriptions).xml
    }

    /// Every place that the user sees, passed to `write` in pieces. Returns how many the format could not hold.
    @discardableResult
    package func places(as format: PlaceFormat, to write: (Data) async throws -> Void) async throws -> Int {
        var (separator, leftOut) = ("", 0)
        try await write(Data(format.frame.opening.utf8))
        try await library.items(of: user).forEachPage(ItemQuery(kind: .place)) { places in
            let entries = try places.map(\.asListed).compactMap(format.entry)
            leftOut += places.count - entries.count
            try await write(Data(entries.map { exchange(&separator, with: format.frame.separator) + $0 }.joined().utf8))
        }
        try await write(Data(format.frame.closing.utf8))
        return leftOut
    }
}

package typealias PlaceFormat = SatchelFormats.PlaceFormat
