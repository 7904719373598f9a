import SQLite
import SatchelModel

/// A video that is in a channel and in a playlist is an item of each. They are listed once, and watched together.
struct VideoCopies {
    let db: Connection

    /// A condition on `user_item u`: the user has no earlier copy of it.
    static let isFirst: SQL = """
        NOT EXISTS (SELECT 1 FROM video_copy c CROSS JOIN user_item o ON o.item_id = c.copy_id AND o.user_id = u.user_id
            WHERE c.item_id = u.item_id AND c.copy_id < c.item_id AND o.removed = 0)
        """

    /// Call for each new video.
    func note(_ key: ItemKey, guid: String?) throws {
        let others: [ItemKey] = try db.values(
            "SELECT id FROM item WHERE guid = \(guid) AND kind IN ('video', 'photo') AND id != \(key)")
        for other in others { try db.run("INSERT INTO video_copy VALUES (\(key), \(other)), (\(other), \(key))") }
    }

    /// The other copies that a user has. There are none of anything but a video.
    func others(of key: ItemKey, for user: User) throws -> [ItemKey] {
        try db.values(
            """
            SELECT c.copy_id FROM video_copy c CROSS JOIN user_item u ON u.item_id = c.copy_id AND u.user_id = \(user.id)
            WHERE c.item_id = \(key)
            """)
    }
}
