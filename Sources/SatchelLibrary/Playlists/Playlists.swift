import SatchelBase
import SatchelModel

/// A playlist, with how much it holds.
package struct PlaylistSummary: Encodable, Sendable {
    package let playlist: Playlist
    package let totals: ItemTotals

    package func encode(to encoder: any Encoder) throws {
        try playlist.encode(to: encoder)
        try totals.encode(to: encoder)
    }
}

/// Reads one user's playlists. They are made and edited by changes.
package struct Playlists: Sendable {
    let library: Library
    let user: User

    /// From A to Z.
    package func all() async throws -> [Playlist] {
        let playlists = try await library.database.read { try PlaylistStore(db: $0, userID: user.id).all() }
        return playlists.sorted { (TitleKey.of($0.name), $0.id.rawValue) < (TitleKey.of($1.name), $1.id.rawValue) }
    }

    package func summaries() async throws -> [PlaylistSummary] {
        var summaries: [PlaylistSummary] = []
        for playlist in try await all() {
            let totals = try await library.items(of: user).totals(of: ItemQuery(playlist: playlist.id))
            summaries.append(PlaylistSummary(playlist: playlist, totals: totals))
        }
        return summaries
    }

    package func playlist(_ id: ListID) async throws -> Playlist {
        try await library.database.read { try PlaylistStore(db: $0, userID: user.id).playlist(id) }
    }

    /// - Parameter name: In any case, or else the playlist's id.
    package func playlist(named name: String) async throws -> Playlist {
        let wanted = name.trimmed.lowercased()
        let found = try await all().filter { $0.name.lowercased() == wanted || $0.id.rawValue == wanted }
        guard let playlist = found.first else {
            throw LibraryError.notFound(Message("there is no playlist named \"{name}\"", ["name": name]))
        }
        guard found.count == 1 else {
            let ids = found.map(\.id.rawValue).joined(separator: ", ")
            throw LibraryError.invalid(
                Message(
                    "several playlists are named \"{name}\"; give one of their ids: {ids}", ["name": name, "ids": ids]))
        }
        return playlist
    }
}
