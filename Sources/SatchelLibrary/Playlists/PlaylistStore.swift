import Foundation
import SQLite
import SatchelBase
import SatchelModel

package struct Playlist: Equatable, Encodable, Sendable {
    package let id: ListID
    package let name: String
    /// Nil if it is made by hand.
    package let rule: EpisodeRule?

    /// It cannot be edited or deleted, and is among a user's playlists from their first video on.
    static var watchLater: Playlist { Playlist(id: .watchLater, name: Message("Watch later").translated, rule: nil) }
}

/// Reads and writes one user's playlists, inside a transaction. `ListStore` has the items of those that are made by hand.
struct PlaylistStore {
    let db: Connection
    let userID: Int64

    /// In no order.
    func all() throws -> [Playlist] {
        try playlists(where: "NOT is_deleted").map { $0.id == .watchLater ? .watchLater : $0 }
    }

    func playlist(_ id: ListID, evenIfDeleted: Bool = false) throws -> Playlist {
        if id == .watchLater { return .watchLater }
        guard let playlist = try playlists(where: "id = \(id) AND (NOT is_deleted OR \(evenIfDeleted))").first else {
            throw LibraryError.notFound(Message("there is no playlist with the id \"{id}\"", ["id": id.rawValue]))
        }
        return playlist
    }

    /// An item's rank in each playlist that has it, by the playlist's id.
    func ranks(of key: ItemKey) throws -> [String: Double] {
        let ranks = try db.all(
            """
            SELECT p.id, e.rank FROM list_entry e CROSS JOIN playlist p ON p.user_id = e.user_id AND p.id = e.list
            WHERE e.item_id = \(key) AND e.user_id = \(userID) AND NOT p.is_deleted AND p.rule IS NULL
            """
        ) { (try $0.next(String.self), try $0.next(Double.self)) }
        return Dictionary(ranks) { first, _ in first }
    }

    func create(_ id: ListID, named name: String?) throws {
        guard let name else { throw LibraryError.invalid(Message("{field} is missing", ["field": "name"])) }
        try db.run("INSERT OR IGNORE INTO playlist (user_id, id, name) VALUES (\(userID), \(id), \(name))")
    }

    func edit(_ id: ListID, with edit: PlaylistEdit) throws {
        if let name = edit.name { try set("name = \(name)", of: id) }
        if edit.fields.contains(.rule) { try set("rule = \(try edit.rule.map(PackedColumn.encode))", of: id) }
    }

    func setDeleted(_ isDeleted: Bool, _ id: ListID) throws {
        try set("is_deleted = \(isDeleted)", of: id)
    }

    /// Leaves only the ids of its changes, so that those are not applied a second time.
    func eraseIfDeleted(_ id: ListID) throws {
        guard try db.run("DELETE FROM playlist WHERE user_id = \(userID) AND id = \(id) AND is_deleted") > 0 else {
            return
        }
        try db.run("DELETE FROM list_entry WHERE user_id = \(userID) AND list = \(id)")
        try db.run("DELETE FROM token WHERE user_id = \(userID) AND playlist = \(id)")
        try db.run(
            """
            UPDATE change SET \(ChangeLog.erasure) WHERE user_id = \(userID) AND field GLOB '*:' || \(id)
                AND action ->> 'playlist' = \(id)
            """)
    }

    private func set(_ assignments: SQL, of id: ListID) throws {
        try db.run("UPDATE playlist SET \(assignments) WHERE user_id = \(userID) AND id = \(id)")
    }

    private func playlists(where condition: SQL) throws -> [Playlist] {
        try db.all("SELECT id, name, rule FROM playlist WHERE user_id = \(userID) AND \(condition)") {
            Playlist(
                id: try $0.next(), name: try $0.next(), rule: try $0.optional(String.self).map(PackedColumn.decode))
        }
    }
}
