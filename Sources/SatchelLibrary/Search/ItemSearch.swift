import SQLite
import SatchelBase

/// Ranks what matches a query: titles before tags before notes, whole words before beginnings, shows before episodes, then newest.
struct ItemSearch {
    /// Only this many matches of a common word are ranked; the rest follow, last stored first.
    private static let rankedLimit = 250
    private static let wordLimit = 128
    /// A shorter beginning matches too much of the notes to be useful or fast.
    private static let shortestPrefixInNotes = 3

    private let reader: ItemReader
    private let query: ItemQuery

    init(_ reader: ItemReader, _ query: ItemQuery) {
        self.reader = reader
        self.query = query
    }

    func page() throws -> (keys: [ItemKey], next: String?) {
        guard let offset = UInt32(query.cursor ?? "0").map(Int.init) else { throw LibraryError.badCursor }
        let end = offset + query.pageSize
        let words = SearchWords.query(query.text ?? "")
        guard words.count <= Self.wordLimit else {
            throw LibraryError.invalid(
                Message("the search has too many words (the limit is {limit})", ["limit": Self.wordLimit]),
                code: .limitExceeded)
        }
        let scope = try scope()
        var keys: [ItemKey] = []
        keys = try adding(matchesOf: words, in: .titles, scope: scope, to: keys, atLeast: end + 1)
        if keys.count <= end {
            let tagSearch = TagSearch(reader: reader, query: query, scope: scope)
            let tagged = try tagSearch.keys(for: tagTerms(for: words), atLeast: end + 1)
            keys = (keys + tagged).withoutRepeats()
        }
        keys = try adding(matchesOf: words, in: .text, scope: scope, to: keys, atLeast: end + 1)
        for (index, expression) in passageTiers(for: words) where keys.count <= end {
            keys = (keys + (try holders(in: index, expression, atLeast: end + 1))).withoutRepeats()
        }
        let speech = SpeechSearch(db: reader.db, query: query.text ?? "")
        for tier in SpeechSearch.Tier.allCases where keys.count <= end {
            keys = (keys + (try speech.holders(in: tier, where: reader.conditions(of: query), atLeast: end + 1)))
                .withoutRepeats()
        }
        return (Array(keys.prefix(end).dropFirst(offset)), keys.count > end ? String(end) : nil)
    }

    private func adding(
        matchesOf words: [String], in index: WordIndex, scope: String?, to keys: [ItemKey], atLeast count: Int
    ) throws -> [ItemKey] {
        var keys = keys
        for isUnfinished in [false, true] where keys.count < count {
            guard let terms = try terms(for: words, in: index, isUnfinished: isUnfinished) else { continue }
            let expression = ([scope].compactMap { $0 } + terms).joined(separator: " AND ")
            keys = (keys + (try matches(in: index, expression, atLeast: count))).withoutRepeats()
        }
        return keys
    }

    private func tagTerms(for words: [String]) throws -> [TagSearch.Term] {
        var expressions = try terms(for: words, in: .text, isUnfinished: false) ?? []
        if let last = expressions.last, let completions = try terms(for: words, in: .text, isUnfinished: true)?.last {
            expressions[words.count - 1] = "(\(last) OR \(completions))"
        }
        return words.indices.map { index in
            let isUnfinished = index == words.count - 1 || expressions[index].hasSuffix("*")
            return TagSearch.Term(
                word: words[index].lowercased(), isUnfinished: isUnfinished, expression: expressions[index])
        }
    }

    /// Nil if nothing more can match.
    ///
    /// - Parameter isUnfinished: Whether the last word is taken as the beginning of others.
    private func terms(for words: [String], in index: WordIndex, isUnfinished: Bool) throws -> [String]? {
        guard let last = words.last else { return nil }
        var terms = words.map { word in
            let isLoneCharacter =
                word.unicodeScalars.count == 1 && word.unicodeScalars.allSatisfy(SearchWords.isUnspaced)
            return "\"\(word)\"" + (isLoneCharacter ? "*" : "")
        }
        if isUnfinished {
            guard index == .titles || last.count >= Self.shortestPrefixInNotes,
                let completions = try index.completions(of: last, in: reader.db)
            else { return nil }
            terms[terms.count - 1] = completions
        }
        return terms
    }

    /// An expression that lets the index pass over other shows and kinds, however common the words are.
    private func scope() throws -> String? {
        guard let parent = try query.parent.map({ try reader.key(of: $0) }) else {
            return query.kind.flatMap(IndexedWords.label(kind:)).map { "\"\($0)\"" }
        }
        // Episodes that a merged show has brought along are indexed under that show.
        let merged: [ItemKey] = try reader.db.values(
            "SELECT old_id FROM item_redirect WHERE user_id = \(reader.user.id) AND new_id = \(parent)")
        return "(\(([parent] + merged).map { "\"\(IndexedWords.label(parent: $0))\"" }.joined(separator: " OR ")))"
    }

    /// The words as a phrase, and then anywhere in one passage.
    static func passageExpressions(for words: [String]) -> [String] {
        guard let last = words.last else { return [] }
        let end =
            last.count >= shortestPrefixInNotes || last.unicodeScalars.allSatisfy(SearchWords.isUnspaced) ? "*" : ""
        return [" + ", " "].map { words.map { "\"\($0)\"" }.joined(separator: $0) + end }.withoutRepeats()
    }

    /// The text of books, and the user's own notes and edits.
    private func passageTiers(for words: [String]) -> [(index: SQL, expression: String)] {
        let expressions = Self.passageExpressions(for: words)
        return expressions.map { ("passage_search", $0) } + expressions.dropFirst().map { ("book_search", $0) }
    }

    private func holders(in index: SQL, _ expression: String, atLeast count: Int) throws -> [ItemKey] {
        try reader.db.values(
            """
            SELECT DISTINCT u.item_id FROM \(index) s CROSS JOIN passage p ON p.id = s.rowid
            CROSS JOIN user_item u ON u.item_id = p.item_id AND u.user_id = coalesce(p.user_id, u.user_id)
            WHERE \(index) MATCH \(expression) AND \(try reader.conditions(of: query)) ORDER BY s.rowid DESC LIMIT \(count)
            """)
    }

    private func matches(in index: WordIndex, _ expression: String, atLeast count: Int) throws -> [ItemKey] {
        let key: SQL = "s.rowid % \(SearchIndex.topLevelOffset)"
        let isExact: SQL =
            index == .titles
            ? "(SELECT title FROM item WHERE id = u.item_id) = \(query.text?.trimmed) COLLATE NOCASE" : "0"
        // A set of the tagged items turns the others away sooner than looking each one up would.
        let isTagged: SQL? = query.tag.map {
            "+(\(key)) IN (SELECT item_id FROM item_tag WHERE user_id = \(reader.user.id) AND tag = \($0))"
        }
        let found = try reader.db.all(
            """
            SELECT u.item_id, u.parent_id IS NULL, \(isExact), u.sort_key
            FROM \(index.table) s CROSS JOIN user_item u ON u.item_id = \(key)
            WHERE \(index.table) MATCH \(expression) AND \(isTagged ?? "1") AND \(try reader.conditions(of: query))
            ORDER BY s.rowid DESC LIMIT \(max(count, Self.rankedLimit))
            """
        ) { row -> (key: ItemKey, rank: (Int, Int, Int64)) in
            (try row.next(), (try row.next(), try row.next(), try row.next()))
        }
        return (found.prefix(Self.rankedLimit).sorted { $0.rank > $1.rank } + found.dropFirst(Self.rankedLimit)).map(
            \.key)
    }
}
