import SQLite
import SatchelFiles
import SatchelModel

/// All that a player must know before it plays anything, small enough for a device to keep.
package struct PlaybackSettings: Encodable, Sendable {
    package let defaults: Preferences
    /// By id, for the shows and audiobooks that have any of their own.
    package var shows: [String: Preferences] = [:]
    /// The ids of the shows that are serials.
    package var serials: [String] = []
    /// Whether the server can shorten silences and even out voices.
    package let canRender = FFmpeg.isInstalled
}

extension Playback {
    package func defaults() async throws -> Preferences {
        try await library.database.read { try PreferenceStore(db: $0, userID: user.id).defaults() }
    }

    package func settings() async throws -> PlaybackSettings {
        try await library.database.read { db in
            var settings = PlaybackSettings(defaults: try PreferenceStore(db: db, userID: user.id).defaults())
            let shows = try db.all(
                """
                SELECT i.public_id, u.preferences, i.details ->> 'serial' IS TRUE FROM user_item u CROSS JOIN item i ON i.id = u.item_id
                WHERE u.user_id = \(user.id) AND u.removed = 0 AND u.kind IN (\(Item.Kind.show), \(Item.Kind.audiobook))
                """
            ) { (id: try $0.next(String.self), json: $0.optional(String.self), isSerial: try $0.next(Bool.self)) }
            for show in shows {
                settings.shows[show.id] = try show.json.map(PackedColumn.decode)
                if show.isSerial { settings.serials.append(show.id) }
            }
            return settings
        }
    }

    /// The order in which a show's page lists its episodes, unless another is asked for.
    package func order(of show: LibraryItem) async throws -> ItemQuery.Order {
        guard show.kind.traits.changes.contains(.preferences) else { return .newest }
        let own = show.preferences?.order
        if show.show?.serial == true { return own == .newest ? .newest : .episode }
        let usual = try await defaults().order
        return own ?? usual == .oldest ? .oldest : .newest
    }

    /// What a show's first button plays: the episode that was begun last, and otherwise the first unplayed one in its order.
    package func episodeToPlay(in show: LibraryItem) async throws -> LibraryItem? {
        let items = library.items(of: user)
        if let begun = try await items.page(ItemQuery(parent: show.id, shelf: .started, limit: 1)).items.first {
            return begun
        }
        var query = ItemQuery(parent: show.id, filter: .unplayed, limit: 1)
        query.order = try await order(of: show)
        return try await items.page(query).items.first
    }
}
