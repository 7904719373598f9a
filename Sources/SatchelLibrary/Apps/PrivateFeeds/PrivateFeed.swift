import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// The episodes that one feed's token opens: Up next, or those with a tag and those of shows with it.
package struct PrivateFeed: Sendable {
    package struct Entry: Sendable {
        package let episode: LibraryItem
        /// Never in the future, which apps drop.
        package let date: Date
        package let bytes: Int?
        /// Inert HTML.
        package let notes: String?
    }

    private static let entryLimit = 300

    let library: Library
    let grant: Grant

    package var title: String { grant.tag?.name ?? "Up next" }

    /// In the order of Up next, or newest first.
    package func entries() async throws -> [Entry] {
        try await library.items(of: grant.user).read { reader in
            let order: SQL = grant.tag == nil ? "e.rank, e.item_id" : "u.sort_key DESC, u.item_id DESC"
            let rows = try reader.db.all(
                "SELECT u.item_id, u.sort_key FROM \(members) ORDER BY \(order) LIMIT \(Self.entryLimit)"
            ) {
                (try $0.next(ItemKey.self), try $0.next(Date.self))
            }
            return try rows.map { key, date in
                let episode = try reader.item(key)
                return Entry(
                    episode: episode, date: min(date, library.now()),
                    bytes: try episode.fileBytes ?? reader.db.value("SELECT media_length FROM item WHERE id = \(key)"),
                    notes: try reader.notes(key).map { Sanitizer.clean($0, seekingWithin: nil) })
            }
        }
    }

    /// Throws unless the episode is in the feed now.
    package func episode(_ id: String) async throws -> LibraryItem {
        try await library.items(of: grant.user).read { reader in
            let key = try reader.key(of: id)
            guard try reader.db.exists("SELECT 1 FROM \(members) AND u.item_id = \(key)") else {
                throw LibraryError.noSuchItem(id)
            }
            return try reader.item(key)
        }
    }

    /// Whether it is the address of a private feed of any Satchel.
    static func isOwnAddress(_ url: String) -> Bool {
        url.hasSuffix("/satchel.xml") && WebAddress(url).path.hasPrefix("/feeds/")
    }

    private var members: SQL {
        let mine: SQL = "u.user_id = \(grant.user.id) AND u.removed = 0 AND +u.kind = 'episode'"
        guard let tag = grant.tag else { return "\(ListStore.entries(of: .upNext, user: grant.user)) WHERE \(mine)" }
        let tagged: SQL = "SELECT item_id FROM item_tag WHERE user_id = \(grant.user.id) AND tag = \(tag)"
        let children: SQL =
            "SELECT item_id FROM user_item WHERE user_id = \(grant.user.id) AND parent_id IN (\(tagged))"
        return "(\(tagged) UNION \(children)) t CROSS JOIN user_item u ON u.item_id = t.item_id WHERE \(mine)"
    }
}
