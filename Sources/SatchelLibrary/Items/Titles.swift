import SQLite
import SatchelModel

extension Items {
    private static let titleLimit = 20_000

    /// The newest of each kind, as a JSON array of `id`, `kind`, `title` and `from`, for searching with no connection.
    package func titles() async throws -> String {
        try await read { reader in
            let lists: [String] = try Item.Kind.allCases.compactMap { kind in
                try reader.db.value(
                    """
                    SELECT group_concat(json_object('id', i.public_id, 'kind', i.kind, 'title', coalesce(iif(i.kind IN ('book', 'audiobook'), u.edits ->> 'title', NULL), i.title),
                        'from', coalesce(p.title, replace(i.creators, char(31), ', '), '')))
                    FROM (SELECT item_id, parent_id, edits FROM user_item u WHERE \(try reader.conditions(of: ItemQuery(kind: kind)))
                        ORDER BY sort_key DESC, item_id DESC LIMIT \(Self.titleLimit)) u
                    CROSS JOIN item i ON i.id = u.item_id LEFT JOIN item p ON p.id = u.parent_id
                    """)
            }
            return "[\(lists.joined(separator: ","))]"
        }
    }
}
