import Foundation
import SQLite

/// Deletes items for good, with every row that refers to them.
struct ItemEraser {
    /// The tables with an `item_id`, other than the log. Tags go before `user_item`, whose triggers count them.
    private static let tables: [SQL] = [
        "item_tag", "user_item", "item_notes", "search_backlog", "passage", "companion", "job", "listening",
        "fetched_by_rule", "rendition_request",
        "file", "left_with_folder", "list_entry", "book", "api_video", "feed", "sync_feed", "sync_password",
        "former_address",
        "episode_action", "place",
        "place_identity", "place_correction", "pending_erasure", "facet", "facet_backlog", "koreader_document",
        "transcript", "transcript_piece", "alignment_point", "video_supplement", "video_copy", "share",
    ]

    let db: Connection
    let now: Date

    /// Erases the items that no user has or can bring back, such as a removed user's books and private feeds.
    func eraseUnheld() throws -> Eraser.Leftovers {
        let keys: [ItemKey] = try db.values(
            """
            SELECT id FROM item
            WHERE NOT EXISTS (SELECT 1 FROM user_item WHERE item_id = id AND NOT removed & \(Removal.takenBack))
                AND id NOT IN (SELECT old_id FROM item_redirect)
            """)
        let chosen = try Self.list(keys)
        let files: [String] = try db.values(
            """
            SELECT path FROM file WHERE item_id IN \(chosen) AND origin != 'folder'
            EXCEPT SELECT path FROM file WHERE item_id NOT IN \(chosen)
            """)
        let images: [String] = try db.values(
            """
            SELECT image_url FROM item WHERE id IN \(chosen) AND image_url IS NOT NULL
            UNION SELECT \(Artwork.coverPrefix) || hash FROM book WHERE item_id IN \(chosen) AND hash IS NOT NULL
            """)
        try erase(keys)
        return Eraser.Leftovers(files: files, images: images)
    }

    /// A place must have been marked as deleted first, which takes it off the map.
    func erase(_ keys: [ItemKey]) throws {
        guard !keys.isEmpty else { return }
        let chosen = try Self.list(keys)
        // A video that someone else has saved outlives its channel.
        let survivors: [ItemKey] = try db.values(
            "SELECT id FROM item WHERE parent_id IN \(chosen) AND id NOT IN \(chosen)")
        for key in keys + survivors { try SearchIndex.invalidate(key, in: db) }
        try db.run("UPDATE item SET parent_id = NULL WHERE parent_id IN \(chosen)")

        try TextIndex.items.scheduleRebuild(at: now, in: db)
        if try db.exists("SELECT 1 FROM passage WHERE item_id IN \(chosen)") {
            try TextIndex.passages.scheduleRebuild(at: now, in: db)
        }
        if try db.exists("SELECT 1 FROM transcript_piece WHERE item_id IN \(chosen)") {
            try TextIndex.speech.scheduleRebuild(at: now, in: db)
        }
        try db.run("DELETE FROM video_copy WHERE copy_id IN \(chosen)")
        try db.run("DELETE FROM alignment_point WHERE audiobook_id IN \(chosen)")
        try db.run(
            """
            UPDATE change SET \(ChangeLog.erasure)
            WHERE user_id IN (SELECT id FROM user) AND item_id IN \(chosen)
            """)
        try db.run("DELETE FROM unplayed_count WHERE parent_id IN \(chosen)")
        try db.run("DELETE FROM feed_address WHERE feed_id IN \(chosen)")
        for table in Self.tables { try db.run("DELETE FROM \(table) WHERE item_id IN \(chosen)") }
        try db.run(
            "DELETE FROM tag_count WHERE count = 0 AND NOT EXISTS (SELECT 1 FROM item_tag t WHERE t.user_id = tag_count.user_id AND t.tag = tag_count.tag)"
        )
        try db.run("DELETE FROM item WHERE id IN \(chosen)")
    }

    private static func list(_ keys: [ItemKey]) throws -> SQL {
        "(SELECT value FROM json_each(\(try PackedColumn.encode(keys))))"
    }
}
