import SQLite
import SatchelModel

extension Items {
    private static let titleLimit = 20_000

    /// The newest of each kind, as a JSON array, for finding and tagging them with no connection.
    ///
    /// Each has `id`, `kind`, `title` and `from`, and where it has them `tags`, a place's position, category and town,
    /// and the licence and attribution of a photo that may be kept.
    package func titles() async throws -> String {
        try await read { reader in
            let lists: [String] = try Item.Kind.allCases.compactMap { kind in
                let details = Self.titleDetails(of: kind).map { ", \($0), i.details -> \($0)" as SQL }
                // A patch leaves out the fields that are null.
                return try reader.db.value(
                    """
                    SELECT group_concat(json_patch('{}', json_object('id', i.public_id, 'kind', i.kind,
                        'title', coalesce(iif(i.kind IN ('book', 'audiobook'), u.edits ->> 'title', NULL), i.title),
                        'from', coalesce(p.title, replace(i.creators, char(31), ', '), ''),
                        'tags', (SELECT iif(count(*), json_group_array(tag), NULL) FROM item_tag
                            WHERE item_id = i.id AND user_id = \(user.id)) -> '$'
                        \(details.joined(separator: "")))))
                    FROM (SELECT item_id, parent_id, edits FROM user_item u WHERE \(try reader.conditions(of: ItemQuery(kind: kind)))
                        ORDER BY sort_key DESC, item_id DESC LIMIT \(Self.titleLimit)) u
                    CROSS JOIN item i ON i.id = u.item_id LEFT JOIN item p ON p.id = u.parent_id
                    """)
            }
            return "[\(lists.joined(separator: ","))]"
        }
    }

    private static func titleDetails(of kind: Item.Kind) -> [String] {
        switch kind {
        case .place: ["latitude", "longitude", "category", "town", "region", "country", "nearTown", "private"]
        case .photo: ["license", "licenseName", "attribution"]
        case .show, .episode, .channel, .video, .book, .audiobook: []
        }
    }
}
