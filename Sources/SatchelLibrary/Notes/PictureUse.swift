import Foundation
import SQLite

/// Which pictures a note, a cover or a check-in still shows, inside a transaction.
struct PictureUse {
    let db: Connection
    let now: Date

    /// From now on it is kept only while something shows it.
    func noteAttached(_ id: String, by user: User) throws {
        try db.run("UPDATE picture SET review_at = \(now) WHERE user_id = \(user.id) AND id = \(id)")
    }

    /// A user's pictures that something shows, or that are waiting to be attached.
    func ids(of user: User) throws -> [String] {
        try db.values(
            """
            SELECT id FROM picture WHERE user_id = \(user.id)
            AND (review_at > \(now) OR (user_id, id) IN (\(Self.shown(countingUndo: false)))) ORDER BY id
            """)
    }

    /// Returns the files of the pictures that it forgot, relative to the library's folder.
    func forgetUnused() throws -> [String] {
        let files = try db.all(
            """
            DELETE FROM picture WHERE coalesce(review_at, 0) <= \(now)
            AND (user_id, id) NOT IN (\(Self.shown(countingUndo: true))) RETURNING id, user_id
            """
        ) { Pictures.file(try $0.next(), ofUser: try $0.next()) }
        try db.run("UPDATE picture SET review_at = NULL WHERE review_at <= \(now)")
        return files
    }

    /// Pairs of a user and a picture.
    ///
    /// - Parameter countingUndo: Whether to count what has been deleted and not yet erased.
    private static func shown(countingUndo: Bool) -> SQL {
        """
        SELECT user_id, picture FROM (
            SELECT user_id, action ->> 'picture' AS picture FROM change c INDEXED BY change_of_notes
            WHERE field GLOB 'note:*' AND (\(ChangeLog.isLatest)
                OR \(countingUndo) AND (item_id, user_id, field) IN (SELECT item_id, user_id, field FROM pending_erasure))
                AND (\(countingUndo) OR NOT EXISTS (SELECT 1 FROM place WHERE item_id = c.item_id AND is_deleted))
            UNION ALL SELECT user_id, edits ->> 'cover' FROM book CROSS JOIN user_item USING (item_id)
            UNION ALL SELECT picture_user_id, details ->> 'picture' FROM place CROSS JOIN item ON id = item_id
            WHERE \(countingUndo) OR NOT is_deleted)
        WHERE user_id IS NOT NULL AND picture IS NOT NULL
        """
    }
}
