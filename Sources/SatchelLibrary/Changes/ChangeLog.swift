import SQLite

/// Parts of queries on the log, as `change c`.
enum ChangeLog {
    /// What is left of a change whose content has been erased. Its id stays, so that it is not applied a second time.
    static let erasedAction = "{}"

    /// Assignments that leave nothing of a change but its id and its times.
    static var erasure: SQL { "item_id = \(noItem), field = '', action = \(erasedAction), applied = 0" }

    /// The `item_id` of a change that is about no item.
    static let noItem: ItemKey = 0

    /// It sent something to another user, and so must never be applied a second time.
    static let isShare: SQL = "field GLOB 'share:*'"

    /// It sets a preference that no later change has set.
    static let holdsPreference: SQL = """
        c.field = 'preferences' AND EXISTS (SELECT 1 FROM json_each(c.action) f WHERE NOT EXISTS (
            SELECT 1 FROM change later WHERE (later.user_id, later.item_id, later.field) = (c.user_id, c.item_id, c.field)
                AND (later.at, later.id) > (c.at, c.id) AND later.action -> f.key IS NOT NULL))
        """

    /// Each of these counts, or holds a part of a playlist, whatever came later.
    static let isCumulative: SQL = "(c.field = 'listened' OR c.field GLOB 'playlist:*')"

    /// It is a position in an item for which no player has reported what was heard, so the history is worked out from it.
    static let isOnlySignOfListening: SQL = """
        c.field = 'position' AND NOT EXISTS (SELECT 1 FROM change report
            WHERE (report.user_id, report.item_id, report.field) = (c.user_id, c.item_id, 'listened'))
        """

    /// It is about a playlist that has been deleted.
    static let isOfDeletedPlaylist: SQL = """
        EXISTS (SELECT 1 FROM playlist p WHERE p.user_id = c.user_id AND p.is_deleted AND p.id = c.action ->> 'playlist')
        """

    /// No later change has been made to the same field.
    static let isLatest: SQL = """
        NOT EXISTS (SELECT 1 FROM change later
            WHERE (later.user_id, later.item_id, later.field) = (c.user_id, c.item_id, c.field)
                AND (later.at, later.id) > (c.at, c.id))
        """

    /// It is a version of a note that has not been deleted.
    static let isOfStandingNote: SQL = """
        c.field GLOB 'note:*' AND 'note' = (SELECT action ->> 'type' FROM change latest
            WHERE (latest.user_id, latest.item_id, latest.field) = (c.user_id, c.item_id, c.field)
            ORDER BY latest.at DESC, latest.id DESC LIMIT 1)
        """
}
