import SQLite
import SatchelModel

/// Reads and writes one user's preferences for listening, inside a transaction.
struct PreferenceStore {
    let db: Connection
    let userID: Int64

    func defaults() throws -> Preferences {
        try read("SELECT preferences FROM user WHERE id = \(userID)")
    }

    /// What holds for a show: its own preferences, and otherwise the defaults.
    func effective(for show: ItemKey?) throws -> Preferences {
        try own(of: show).falling(backOn: defaults())
    }

    func editDefaults(_ edit: PreferencesEdit) throws {
        let column = try Self.column(edit.applied(to: defaults()))
        try db.run("UPDATE user SET preferences = \(column) WHERE id = \(userID)")
    }

    func edit(_ show: ItemKey, with edit: PreferencesEdit) throws {
        try UserItemStore(db: db, userID: userID).setPreferences(Self.column(edit.applied(to: own(of: show))), of: show)
    }

    private func own(of show: ItemKey?) throws -> Preferences {
        try read("SELECT preferences FROM user_item WHERE item_id = \(show) AND user_id = \(userID)")
    }

    private func read(_ query: SQL) throws -> Preferences {
        try db.value(query, as: String.self).map(PackedColumn.decode) ?? Preferences()
    }

    private static func column(_ preferences: Preferences) throws -> String? {
        preferences == Preferences() ? nil : try PackedColumn.encode(preferences)
    }
}
