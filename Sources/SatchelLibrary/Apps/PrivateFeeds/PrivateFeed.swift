import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// The episodes and audiobooks that one feed's token opens: Up next, a playlist, or those with a tag and those of shows with it.
package struct PrivateFeed: Sendable {
    package struct Entry: Sendable {
        package let episode: LibraryItem
        /// Never in the future, which apps drop.
        package let date: Date
        package let bytes: Int?
        /// Inert HTML.
        package let notes: String?
        /// The extension of each part of an audiobook. It is empty for an episode.
        package let partExtensions: [String]
    }

    private static let entryLimit = 300

    let library: Library
    let grant: Grant

    package func title() async throws -> String {
        guard let playlist = grant.playlist else { return grant.tag?.name ?? "Up next" }
        return try await library.playlists(of: grant.user).playlist(playlist).name
    }

    /// In the order of its list, or newest first.
    package func entries() async throws -> [Entry] {
        try await library.items(of: grant.user).read { reader in
            var query = try query.resolved(by: reader, now: library.now())
            query.limit = Self.entryLimit
            return try ItemListing(reader, query).page().keys.map { key in
                let date: Date =
                    try reader.db.value(
                        "SELECT sort_key FROM user_item WHERE item_id = \(key) AND user_id = \(grant.user.id)")
                    ?? library.now()
                let episode = try reader.item(key)
                return Entry(
                    episode: episode, date: min(date, library.now()),
                    bytes: try episode.fileBytes ?? reader.db.value("SELECT media_length FROM item WHERE id = \(key)"),
                    notes: try reader.notes(key).map { Sanitizer.clean($0, seekingWithin: nil) },
                    partExtensions: episode.kind == .audiobook
                        ? try FileStore(db: reader.db, viewer: grant.user).files(of: key).map(\.path.fileExtension) : []
                )
            }
        }
    }

    /// Throws unless the episode is in the feed now.
    package func episode(_ id: String) async throws -> LibraryItem {
        try await library.items(of: grant.user).read { reader in
            let key = try reader.key(of: id)
            let isMember = try reader.conditions(of: query.resolved(by: reader, now: library.now()))
            guard try reader.db.exists("SELECT 1 FROM user_item u WHERE u.item_id = \(key) AND \(isMember)") else {
                throw LibraryError.noSuchItem(id)
            }
            return try reader.item(key)
        }
    }

    /// Whether it is the address of a private feed of any Satchel.
    static func isOwnAddress(_ url: String) -> Bool {
        url.hasSuffix("/satchel.xml") && WebAddress(url).path.hasPrefix("/feeds/")
    }

    private var query: ItemQuery {
        var query = ItemQuery(playlist: grant.playlist)
        query.isPlayable = true
        guard grant.playlist == nil else { return query }
        guard let tag = grant.tag else {
            query.shelf = .queue
            return query
        }
        query.rule = EpisodeRule()
        query.rule?.tags = [tag]
        return query
    }
}
