import Foundation
import SQLite
import SatchelBase
import SatchelKit
import SatchelModel

extension Exporter {
    /// All that is the user's own, but for their books' files, passed to `write` in pieces.
    ///
    /// `items`, `notes` and `playlists` say how things stand. `changes` say the same with their times, so that reading them back into
    /// a library that has moved on replaces nothing newer.
    package func json(to write: (Data) async throws -> Void) async throws {
        func field(_ name: String, _ json: String) async throws { try await write(Data(",\n\"\(name)\":\(json)".utf8)) }
        let items = library.items(of: user)
        try await write(Data((ExportedLibrary.opening + #","version":1"#).utf8))
        try await field("user", PackedColumn.encode(user.name))
        try await field("profile", PackedColumn.encode(await library.profiles.of(user)))
        try await field("exported", PackedColumn.encode(library.now()))
        try await field("items", "")
        var everything = ItemQuery()
        everything.includesCopies = true
        try await items.writeJSONArray(of: everything, to: write, adjusting: \.withoutLocalPaths)
        try await field("notes", PackedColumn.encode(await library.notes(of: user).all().flatMap(\.notes)))
        try await field("playlists", PackedColumn.encode(await library.playlists(of: user).all()))
        try await field("removed", PackedColumn.encode(await items.read(removedEpisodes)))
        try await field("history", PackedColumn.encode(await items.read(history)))
        try await field("books", PackedColumn.encode(await items.read(books)))
        let listening = try await library.database.read { try ListeningDay.all(of: user, in: $0) }
        try await field("listening", PackedColumn.encode(listening))
        let waiting = try await library.database.read { try WaitingHistory(db: $0, now: library.now()).all(of: user) }
        try await field("waiting", PackedColumn.encode(waiting))
        try await field("shares", PackedColumn.encode(await library.shares(of: user).all()))
        try await field("changes", "[")
        var sequence: Int64 = 0
        var separator = "\n"
        while let page = try await changes(after: sequence).nonEmpty {
            try await write(Data(page.map { exchange(&separator, with: ",\n") + $0.json }.joined().utf8))
            sequence = page.last?.sequence ?? .max
        }
        try await write(Data("],\n\"pictures\":{".utf8))
        let pictures = library.pictures(of: user)
        for (index, id) in try await pictures.ids().enumerated() {
            let bytes = try await File.contents(of: pictures.path(of: id), limit: ImageCache.imageByteLimit)
            try await write(Data("\(index > 0 ? "," : "")\n\"\(id)\":\"\(Data(bytes).base64EncodedString())\"".utf8))
        }
        try await write(Data("}}\n".utf8))
    }

    /// Their feeds still have them, and would bring them back.
    @Sendable private func removedEpisodes(_ reader: ItemReader) throws -> [LibraryItem] {
        try reader.db.values(
            "SELECT item_id FROM user_item WHERE user_id = \(user.id) AND parent_id IS NOT NULL AND removed = \(Removal.itself)"
        )
        .map { try reader.item($0).withoutLocalPaths }
    }

    /// What has left the library but would come back with its tags, positions and notes, and the shows that it was in.
    @Sendable private func history(_ reader: ItemReader) throws -> [LibraryItem] {
        try reader.db.values(
            """
            WITH kept AS (
                SELECT item_id, parent_id FROM user_item u WHERE user_id = \(user.id) AND \(Self.isInHistory))
            SELECT item_id FROM kept
            UNION SELECT item_id FROM user_item WHERE user_id = \(user.id) AND removed AND item_id IN (SELECT parent_id FROM kept)
            """
        )
        .map { try reader.item($0).withoutLocalPaths }
    }

    /// On `user_item u`. A removed place is deleted, and a photo cannot be made again without asking Unsplash.
    private static let isInHistory: SQL = """
        u.removed AND NOT (u.removed = \(Removal.itself) AND u.parent_id IS NOT NULL) AND u.kind NOT IN ('place', 'photo')
        AND EXISTS (SELECT 1 FROM change h WHERE h.user_id = u.user_id AND h.item_id = u.item_id
            AND (h.field != 'removed' OR u.parent_id IS NOT NULL))
        """

    /// What `ExportedLibrary.Book` reads.
    private struct Book: Encodable, Sendable {
        let hash, listing: String?
        var unedited: LibraryItem?
    }

    @Sendable private func books(_ reader: ItemReader) throws -> [String: Book] {
        var reader = reader
        reader.appliesEdits = false
        let rows = try reader.db.all(
            """
            SELECT public_id, hash, iif(listing LIKE '%file:%', NULL, listing),
                iif(u.edits IS NULL AND u.rating IS NULL, NULL, item_id)
            FROM book CROSS JOIN user_item u USING (item_id)
            JOIN item ON id = item_id WHERE user_id = \(user.id) AND (removed = 0 OR \(Self.isInHistory))
            """
        ) { row in
            let id: String = try row.next()
            let book = Book(hash: row.optional(), listing: row.optional())
            return (id: id, book: book, editedKey: row.optional(ItemKey.self))
        }
        var books: [String: Book] = [:]
        for (id, book, editedKey) in rows {
            books[id] = book
            guard let editedKey else { continue }
            books[id]?.unedited = LibraryItem(id: id, metadata: try reader.item(editedKey).metadata.withoutLocalPaths)
        }
        return books
    }

    /// The latest for each field and each preference, all listening, and every version of a note or a playlist that has not
    /// been deleted. A place is exported as it stands.
    private func changes(after sequence: Int64) async throws -> [(sequence: Int64, json: String)] {
        try await library.database.read { db in
            try db.all(
                """
                SELECT c.sequence, json_patch(c.action, json_object('id', c.id, 'item', i.public_id, 'at',
                    strftime('%Y-%m-%dT%H:%M:%S', max(c.at, 0) / 1000000, 'unixepoch') || printf('.%06dZ', max(c.at, 0) % 1000000)))
                FROM change c NOT INDEXED LEFT JOIN user_item u USING (item_id, user_id) LEFT JOIN item i ON i.id = c.item_id
                WHERE c.sequence > \(sequence) AND c.user_id = \(user.id) AND c.field NOT IN ('checkin', 'place', '')
                    AND (c.item_id = \(ChangeLog.noItem) OR u.removed = 0 OR u.kind NOT IN ('place', 'photo'))
                    AND (c.field != 'removed' OR u.removed AND u.parent_id IS NOT NULL)
                    AND (\(ChangeLog.isCumulative) OR \(ChangeLog.isOfStandingNote) OR \(ChangeLog.holdsPreference)
                        OR \(ChangeLog.isLatest) OR \(ChangeLog.isOnlySignOfListening))
                    AND NOT \(ChangeLog.isOfDeletedPlaylist) AND NOT \(ChangeLog.isShare)
                ORDER BY c.sequence LIMIT 1000
                """
            ) { (try $0.next(), try $0.next()) }
        }
    }
}
