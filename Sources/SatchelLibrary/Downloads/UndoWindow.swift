import Foundation
import SQLite

/// Which removals can still be undone, and so keep their files and passwords.
struct UndoWindow {
    /// A removal that arrived later can.
    let start: Date
    /// The exceptions: what one user has removed in a way that offers no Undo.
    var final: (user: User, ids: [String])?

    /// A condition on a table with an `item_id`: everyone who had the item has removed it for good.
    func isUnwanted(_ table: SQL) throws -> SQL {
        let finalIDs = try PackedColumn.encode(final?.ids ?? [])
        return """
            NOT EXISTS (
                SELECT 1 FROM user_item u WHERE u.item_id = \(table).item_id AND (u.removed = 0 OR EXISTS (
                    SELECT 1 FROM change c WHERE c.user_id = u.user_id AND c.item_id IN (u.item_id, u.parent_id)
                    AND c.field = 'removed' AND c.arrived_at > \(start)
                ) AND NOT EXISTS (
                    SELECT 1 FROM item WHERE u.user_id = \(final?.user.id) AND id IN (u.item_id, u.parent_id)
                    AND public_id IN (SELECT value FROM json_each(\(finalIDs))))))
            """
    }
}
