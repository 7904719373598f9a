import SQLite
import SatchelModel

/// A rule as conditions on `user_item u`.
struct RuleConditions {
    let rule: EpisodeRule
    let reader: ItemReader

    /// Whether it names any shows or tags.
    var isNarrow: Bool { !rule.shows.isEmpty || !rule.tags.isEmpty }

    /// The item is of a show that the rule names, or that has one of its tags.
    func hasParent() throws -> SQL {
        let named = try rule.shows.compactMap { try reader.db.locate($0, for: reader.user)?.key }
        // Shows are few, and a tag may be on any number of episodes.
        let tagged: [ItemKey] =
            try rule.tags.isEmpty
            ? []
            : reader.db.values(
                """
                SELECT u.item_id FROM user_item u WHERE u.user_id = \(reader.user.id) AND u.removed = 0
                    AND u.kind IN (\(Item.Kind.show), \(Item.Kind.channel)) AND \(hasTag)
                """)
        return "u.parent_id IN (SELECT value FROM json_each(\(try PackedColumn.encode(named + tagged))))"
    }

    /// Those about its shows and tags.
    func origin() throws -> SQL {
        isNarrow ? "(\(try hasParent()) OR \(hasTag))" : "1"
    }

    /// Those about played state and length. Its age depends on the time, so it is the query's `since`.
    var bounds: SQL {
        var sql: SQL = rule.unplayed ? "u.played = 0" : "1"
        if rule.minSeconds != nil || rule.maxSeconds != nil {
            sql += """
                 AND (SELECT duration FROM item WHERE id = u.item_id) BETWEEN \(rule.minSeconds ?? 0) AND \(rule.maxSeconds ?? .max)
                """
        }
        return sql
    }

    private var hasTag: SQL {
        let tags = rule.tags.map { "\($0)" as SQL }.joined(separator: ", ")
        return "EXISTS (SELECT 1 FROM item_tag WHERE item_id = u.item_id AND user_id = u.user_id AND tag IN (\(tags)))"
    }
}
