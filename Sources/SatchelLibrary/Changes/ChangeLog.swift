import SQLite

/// Parts of queries on the log, as `change c`.
enum ChangeLog {
    /// What is left of a change whose content has been erased. Its id stays, so that it is not applied a second time.
    static let erasedAction = "{}"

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
