import Foundation
import SQLite
import SatchelModel

/// Why a user does not see an item that they have. It is back once no reason is left.
struct Removal: OptionSet, Sendable, SQLConvertible {
    /// They removed the item itself.
    static let itself = Removal(rawValue: 1)
    /// They removed its show or channel.
    static let withParent = Removal(rawValue: 2)
    /// It is a Short, of a channel whose Shorts they hide.
    static let asShort = Removal(rawValue: 4)
    /// It is another's book, which they have stopped sharing.
    static let takenBack = Removal(rawValue: 8)

    let rawValue: Int
}

/// Writes one user's rows of `user_item`, inside a transaction. Nothing else writes to that table, but for erasure.
///
/// What a person does must come through `ChangeWriter`, which calls this.
struct UserItemStore {
    /// How an item arrives in a library.
    struct Arrival {
        var parent: ItemKey?
        var removal: Removal = []
        var isInInbox = false
        /// It was saved on its own, and so stays when its channel goes.
        var isSaved = false
        /// For a kind that is listed by title.
        var titleKey: String?
    }

    let db: Connection
    let userID: Int64

    // MARK: Giving items

    /// Returns false, and changes nothing, if the user has or once had the item.
    @discardableResult
    func add(_ key: ItemKey, kind: Item.Kind, sortedAt date: Date, _ arrival: Arrival = Arrival()) throws -> Bool {
        try db.run(
            """
            INSERT OR IGNORE INTO user_item (item_id, user_id, kind, parent_id, sort_key, removed, inbox, saved, title_key)
            VALUES (\(key), \(userID), \(kind), \(arrival.parent), \(date), \(arrival.removal), \(arrival.isInInbox),
                \(arrival.isSaved), \(arrival.titleKey))
            """) > 0
    }

    /// Adds the rows of `item` that meet a condition, under their own parents. One with no date is sorted at `now`.
    func addItems(where condition: SQL, removal: Removal = [], now: Date) throws {
        try db.run(
            """
            INSERT OR IGNORE INTO user_item (item_id, user_id, kind, parent_id, sort_key, removed)
            SELECT id, \(userID), kind, parent_id, coalesce(published, \(now)), \(removal) FROM item WHERE \(condition)
            """)
    }

    /// Keeps an item on its own: it leaves a channel that the user no longer follows, and is not left out as a Short.
    func save(_ key: ItemKey, now: Date) throws {
        try db.run(
            """
            INSERT INTO user_item (item_id, user_id, kind, sort_key, saved)
            SELECT id, \(userID), kind, coalesce(published, \(now)), 1 FROM item WHERE id = \(key)
            ON CONFLICT DO UPDATE SET saved = 1, parent_id = iif(removed & \(Removal.withParent), NULL, parent_id),
                removed = removed & \(Removal.itself)
            """)
    }

    // MARK: State

    func setPosition(_ seconds: Double, at time: Int64, of key: ItemKey) throws {
        try set("position = \(seconds), position_at = \(time)", of: key)
    }

    func setLocation(_ location: BookLocation, at time: Int64, of key: ItemKey) throws {
        try set("location = \(try PackedColumn.encode(location)), location_at = \(time)", of: key)
    }

    /// Gives a position or a location that was set at one time another.
    func replaceTime(_ old: Int64, with new: Int64, of key: ItemKey) throws {
        for column: SQL in ["position_at", "location_at", "put_away_at"] {
            try update("\(column) = \(new)", where: "item_id = \(key) AND \(column) = \(old)")
        }
    }

    func setPutAway(at time: Int64?, _ key: ItemKey) throws {
        try set("put_away_at = \(time)", of: key)
    }

    func setPlayed(_ isPlayed: Bool, _ key: ItemKey) throws {
        try set("played = \(isPlayed)", of: key)
    }

    func setInInbox(_ isInInbox: Bool, _ key: ItemKey) throws {
        try set("inbox = \(isInInbox)", of: key)
    }

    func setRules(_ rules: DownloadRules, of key: ItemKey) throws {
        try set("fetch_newest = \(rules.fetchNewest), delete_played = \(rules.deleteAfterPlaying)", of: key)
    }

    func setPreferences(_ json: String?, of key: ItemKey) throws {
        try set("preferences = \(json)", of: key)
    }

    func setEdits(_ edits: BookEdits, of key: ItemKey) throws {
        let title = try edits.title ?? db.value("SELECT title FROM item WHERE id = \(key)") ?? ""
        let language = try edits.language ?? db.value("SELECT details ->> 'language' FROM item WHERE id = \(key)")
        try set("edits = \(try PackedColumn.encode(edits))", of: key)
        try setTitleKey(TitleKey.of(title, in: language), of: key)
        try FacetIndex.invalidate(key, in: db)
    }

    /// Does nothing for a kind that is not listed by title.
    func setTitleKey(_ titleKey: String, of key: ItemKey) throws {
        try update("title_key = \(titleKey)", where: "item_id = \(key) AND title_key != \(titleKey)")
    }

    func setRating(_ rating: Double?, of key: ItemKey) throws {
        try set("rating = \(rating)", of: key)
        try FacetIndex.invalidate(key, in: db)
    }

    func setPair(_ audiobook: String?, of key: ItemKey) throws {
        try set("paired_with = \(audiobook)", of: key)
    }

    // MARK: Removal

    func setRemoved(_ isRemoved: Bool, _ key: ItemKey) throws {
        try mark(.itself, isRemoved, where: "item_id = \(key)")
    }

    func setTakenBack(_ isTakenBack: Bool, _ key: ItemKey) throws {
        try mark(.takenBack, isTakenBack, where: "item_id = \(key)")
    }

    /// A saved video does not go with its channel: it leaves it, and joins it again when the channel returns.
    func setChildrenRemoved(_ isRemoved: Bool, of key: ItemKey) throws {
        try update(
            "parent_id = \(isRemoved ? nil : key)",
            where: "saved AND item_id IN (SELECT id FROM item WHERE parent_id = \(key))")
        try mark(.withParent, isRemoved, where: "parent_id = \(key)")
    }

    func setHidesShorts(_ isHidden: Bool, of channel: ItemKey) throws {
        try set("hides_shorts = \(isHidden)", of: channel)
        let isShort: SQL = "(SELECT details ->> 'short' FROM item WHERE id = item_id)"
        try mark(.asShort, isHidden, where: "parent_id = \(channel) AND NOT saved AND \(isShort)")
    }

    // MARK: Moving between feeds

    func setParent(_ parent: ItemKey, of key: ItemKey) throws {
        try set("parent_id = \(parent)", of: key)
    }

    func moveChildren(of source: ItemKey, to target: ItemKey) throws {
        try update("parent_id = \(target)", where: "parent_id = \(source)")
    }

    func isInInbox(_ key: ItemKey) throws -> Bool {
        try db.exists("SELECT 1 FROM user_item WHERE item_id = \(key) AND user_id = \(userID) AND inbox")
    }

    /// Takes an item from the user altogether, once another has taken its place. Its id then leads to that one.
    func forget(_ key: ItemKey, inFavorOf successor: ItemKey) throws {
        try db.run("UPDATE item_redirect SET new_id = \(successor) WHERE user_id = \(userID) AND new_id = \(key)")
        try db.run("INSERT OR REPLACE INTO item_redirect VALUES (\(userID), \(key), \(successor))")
        // Tags go before `user_item`, whose triggers count them.
        for table: SQL in ["item_tag", "list_entry", "user_item", "passage", "facet"] {
            try db.run("DELETE FROM \(table) WHERE item_id = \(key) AND user_id = \(userID)")
        }
    }

    private func set(_ assignments: SQL, of key: ItemKey) throws {
        try update(assignments, where: "item_id = \(key)")
    }

    private func mark(_ reason: Removal, _ applies: Bool, where condition: SQL) throws {
        let wanted: Removal = applies ? reason : []
        try update(
            "removed = (removed & ~\(reason)) | \(wanted)", where: "\(condition) AND removed & \(reason) != \(wanted)")
    }

    private func update(_ assignments: SQL, where condition: SQL) throws {
        try db.run("UPDATE user_item SET \(assignments) WHERE user_id = \(userID) AND \(condition)")
    }
}

/// Every user's row repeats a few of an item's fields, so that a page of a list is one range of an index.
extension UserItemStore {
    static func follow(kind: Item.Kind, published: Date?, of key: ItemKey, in db: Connection) throws {
        try db.run("UPDATE user_item SET kind = \(kind) WHERE item_id = \(key) AND kind != \(kind)")
        guard let published else { return }
        for table: SQL in ["user_item", "item_tag"] {
            try db.run(
                "UPDATE \(table) SET sort_key = \(published) WHERE item_id = \(key) AND sort_key != \(published)")
        }
    }

    /// - Parameter expression: Of the column `location`.
    static func rewriteLocations(of key: ItemKey, as expression: SQL, in db: Connection) throws {
        try db.run("UPDATE user_item SET location = \(expression) WHERE item_id = \(key) AND location NOT NULL")
    }

    /// A title that a user has edited stays.
    static func follow(titleKey: String, of key: ItemKey, in db: Connection) throws {
        try db.run(
            "UPDATE user_item SET title_key = \(titleKey) WHERE item_id = \(key) AND edits ->> 'title' IS NULL"
        )
    }
}
