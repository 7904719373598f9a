import SQLite
import SatchelModel

extension ListID: SQLConvertible {}

/// Writes one user's ordered lists, inside a transaction. A list is in ascending order of rank.
///
/// An item that is removed from the library keeps its entries, so that it has its places again when it is restored.
struct ListStore {
    let db: Connection
    let userID: Int64

    /// The rank of what is added with none. The time puts it last, in the same order whenever the change arrives.
    static func lastRank(atMicroseconds time: Int64) -> Double { Double(time) / 1e6 }

    /// A condition: the item of a row of `user_item`, which has this alias, is in its user's list.
    static func contains(_ alias: SQL, in list: ListID) -> SQL {
        """
        EXISTS (SELECT 1 FROM list_entry
            WHERE item_id = \(alias).item_id AND user_id = \(alias).user_id AND list = \(list))
        """
    }

    /// For `FROM`: a list as `list_entry e`, joined to `user_item u`.
    static func entries(of list: ListID, user: User) -> SQL {
        """
        list_entry e CROSS JOIN user_item u
        ON e.user_id = \(user.id) AND e.list = \(list) AND u.item_id = e.item_id AND u.user_id = e.user_id
        """
    }

    func rank(of key: ItemKey, in list: ListID) throws -> Double? {
        try db.value("SELECT rank FROM list_entry WHERE item_id = \(key) AND user_id = \(userID) AND list = \(list)")
    }

    /// Nil if the list is empty.
    func firstRank(in list: ListID) throws -> Double? {
        try db.value("SELECT min(rank) FROM list_entry WHERE user_id = \(userID) AND list = \(list)")
    }

    /// Adds an item, or moves it. With no rank it leaves the list.
    func setRank(_ rank: Double?, of key: ItemKey, in list: ListID) throws {
        if let rank {
            try db.run("REPLACE INTO list_entry VALUES (\(key), \(userID), \(list), \(rank))")
        } else {
            try db.run("DELETE FROM list_entry WHERE item_id = \(key) AND user_id = \(userID) AND list = \(list)")
        }
    }

    /// Moves an item in each list where it has this rank.
    func replaceRank(_ old: Double, with new: Double, of key: ItemKey) throws {
        try db.run(
            "UPDATE list_entry SET rank = \(new) WHERE item_id = \(key) AND user_id = \(userID) AND rank = \(old)")
    }
}
