import SQLite
import SatchelBase
import SatchelModel

/// Finds the items for which some of a query's words are in their tags, and the others in their text.
///
/// Tags are each user's own and change often, so they are not in the index that all users share.
struct TagSearch {
    /// One word of the query.
    struct Term {
        let word: String
        let isUnfinished: Bool
        /// What the text index is asked for.
        let expression: String
    }

    let reader: ItemReader
    let query: ItemQuery
    /// An expression that keeps the text index to the query's show or kind.
    let scope: String?

    func keys(for terms: [Term], atLeast count: Int) throws -> [ItemKey] {
        let tags = try reader.db.values(
            "SELECT tag FROM tag_count WHERE user_id = \(reader.user.id) AND count > 0", as: Tag.self
        ).map { (tag: $0, words: Self.words(of: $0)) }
        let matches = terms.map { term in
            (term: term, tags: tags.filter { $0.words.contains(where: term.matches) }.map(\.tag))
        }
        let tagged = matches.filter { !$0.tags.isEmpty }
        guard !tagged.isEmpty else { return [] }

        // Only one copy of a video has the tag.
        var query = query
        query.includesCopies = true
        let conditions = try (tagged.map(isMet) + [reader.conditions(of: query)]).joined(separator: " AND ")
        let inTextAlone = matches.filter(\.tags.isEmpty).map(\.term.expression)
        guard inTextAlone.isEmpty else {
            return try keys(matching: inTextAlone, withAnyOf: tagged.flatMap(\.tags), where: conditions, atLeast: count)
        }
        var keys: [ItemKey] = []
        for tag in tagged.flatMap(\.tags).withoutRepeats() where keys.count < count {
            let found: [ItemKey] = try reader.db.values(
                """
                SELECT u.item_id FROM item_tag t CROSS JOIN user_item u USING (item_id, user_id)
                WHERE t.user_id = \(reader.user.id) AND t.tag = \(tag) AND \(conditions)
                ORDER BY t.sort_key DESC, t.item_id DESC LIMIT \(count)
                """)
            keys = (keys + found).withoutRepeats()
        }
        return keys
    }

    /// Reads through the text's matches, so it gives the index every means of passing over those that cannot be tagged.
    private func keys(
        matching expressions: [String], withAnyOf tags: [Tag], where conditions: SQL, atLeast count: Int
    ) throws -> [ItemKey] {
        let candidates = items(withAnyOf: tags)
        // Most tags are on shows and books alone, which the index keeps apart from the far more numerous episodes.
        let isAnyAChild = try reader.db.exists(
            "SELECT 1 FROM (\(candidates)) CROSS JOIN item ON id = item_id WHERE parent_id IS NOT NULL")
        let expression = ([scope].compactMap(\.self) + expressions).joined(separator: " AND ")
        return try reader.db.values(
            """
            SELECT u.item_id FROM text_search s
            CROSS JOIN user_item u ON u.item_id = s.rowid % \(SearchIndex.topLevelOffset)
            WHERE text_search MATCH \(expression) AND s.rowid >= \(isAnyAChild ? 0 : SearchIndex.topLevelOffset)
                AND +(s.rowid % \(SearchIndex.topLevelOffset)) IN (\(candidates)) AND \(conditions)
            ORDER BY s.rowid DESC LIMIT \(count)
            """)
    }

    private static func words(of tag: Tag) -> [Substring.UTF8View] {
        SearchWords.indexed(Array(tag.key.utf8))[...].utf8.split { $0 < 0x80 && !$0.isASCIIAlphanumeric }
    }

    private func items(withAnyOf tags: [Tag]) -> SQL {
        "SELECT item_id FROM item_tag WHERE user_id = \(reader.user.id) AND tag IN (\(Self.list(tags)))"
    }

    private static func list(_ tags: [Tag]) -> SQL {
        tags.map { "\($0)" as SQL }.joined(separator: ", ")
    }

    /// A condition on `user_item u`: it has the word in a tag, or else in its text.
    private func isMet(_ term: Term, by tags: [Tag]) -> SQL {
        """
        (EXISTS (SELECT 1 FROM item_tag WHERE item_id = u.item_id AND user_id = u.user_id AND +tag IN (\(Self.list(tags))))
        OR EXISTS (SELECT 1 FROM text_search WHERE text_search MATCH \(term.expression) AND rowid = (
            SELECT id + iif(parent_id IS NULL, \(SearchIndex.topLevelOffset), 0) FROM item WHERE id = u.item_id)))
        """
    }
}

extension TagSearch.Term {
    fileprivate func matches(_ candidate: Substring.UTF8View) -> Bool {
        isUnfinished ? candidate.starts(with: word.utf8) : candidate.elementsEqual(word.utf8)
    }
}
