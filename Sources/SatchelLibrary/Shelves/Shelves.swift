import SQLite
import SatchelBase
import SatchelModel

/// Browsing one user's books and audiobooks by who made them, and by series.
package struct Shelves: Sendable {
    package struct Heading: Encodable, Sendable {
        package let name: String
        /// Of the books under it.
        package let count: Int
    }

    package struct Headings: Encodable, Sendable {
        package let items: [Heading]
        /// The cursor of the following page, if there is one.
        package let next: String?
    }

    let library: Library
    let user: User

    private var items: Items { library.items(of: user) }

    package func count(of kind: Item.Kind) async throws -> Int {
        try await items.read { reader in
            try reader.db.value(
                "SELECT count(*) FROM user_item u WHERE \(reader.conditions(of: ItemQuery(kind: kind)))")
                ?? 0
        }
    }

    /// The authors, series or narrators, from A to Z.
    ///
    /// - Parameter cursor: They start after it, so a letter leads to the names that begin with it.
    package func headings(of facet: Facet, kind: Item.Kind?, after cursor: String?, limit: Int) async throws -> Headings
    {
        try await library.facetIndex.catchUp()
        let limit = min(limit, ItemQuery.pageLimit)
        let rows = try await items.read { reader in
            try reader.db.all(
                """
                SELECT key, min(name), count(*) FROM facet f CROSS JOIN user_item u USING (item_id, user_id)
                WHERE f.user_id = \(user.id) AND facet = \(facet) AND key > \(cursor ?? "")
                    AND \(try reader.conditions(of: ItemQuery(kind: kind)))
                GROUP BY key ORDER BY key LIMIT \(limit + 1)
                """
            ) { (key: try $0.next(String.self), heading: Heading(name: try $0.next(), count: try $0.next())) }
        }
        let shown = rows.prefix(limit)
        return Headings(items: shown.map(\.heading), next: rows.count > limit ? shown.last?.key : nil)
    }

    /// The languages or the formats that there are, as filters take them. It looks at one book of each.
    package func choices(of facet: Facet) async throws -> [String] {
        if !library.folderScans.isAnyRunning { try await library.facetIndex.catchUp(batchLimit: 1) }
        let mine: SQL = "facet WHERE user_id = \(user.id) AND facet = \(facet)"
        return try await library.database.read { db in
            try db.values(
                """
                WITH RECURSIVE choice (name) AS (
                    SELECT min(key) FROM \(mine)
                    UNION ALL SELECT (SELECT min(key) FROM \(mine) AND key > choice.name) FROM choice WHERE name NOT NULL)
                SELECT name FROM choice WHERE name != ''
                """)
        }
    }

    /// The ids of the books under each tag, and of those with none under nil, in the order of their titles.
    package func byTag(kind: Item.Kind) async throws -> [Tag?: [String]] {
        try await library.database.read { db in
            var sections: [Tag?: [String]] = [:]
            try db.scan(
                """
                SELECT public_id, tag FROM user_item u INDEXED BY user_item_by_title JOIN item i ON i.id = u.item_id
                LEFT JOIN item_tag t ON t.item_id = u.item_id AND t.user_id = u.user_id
                WHERE u.user_id = \(user.id) AND u.kind = \(kind) AND removed = 0 AND title_key IS NOT NULL
                ORDER BY title_key, u.item_id
                """
            ) { row in
                let id: String = try row.next()
                sections[row.optional(Tag.self), default: []].append(id)
                return true
            }
            return sections
        }
    }

    /// The audiobooks of a book, or the books of an audiobook.
    package func counterparts(of item: LibraryItem) async throws -> [LibraryItem] {
        guard let work = FacetIndex.work(of: item.metadata) else { return [] }
        var query = ItemQuery(kind: item.kind == .book ? .audiobook : .book, limit: 5)
        query.books.names[.work] = work
        return try await items.page(query).items
    }

    /// The one of its kind that follows it in its series.
    package func successor(of item: LibraryItem) async throws -> LibraryItem? {
        guard let series = item.book?.series else { return nil }
        var query = ItemQuery(kind: item.kind, limit: ItemQuery.pageLimit)
        query.books.names[.series] = series
        query.order = .series
        try await library.facetIndex.catchUp()
        return try await items.read { [query] reader in
            let own = try reader.key(of: item.id)
            return try ItemListing(reader, query).page().keys.drop { $0 != own }.dropFirst().first.map {
                try reader.item($0)
            }
        }
    }

    /// The first in a series that has been finished neither as a book nor as an audiobook, after the last that has.
    package func nextToRead(in series: String) async throws -> LibraryItem? {
        var query = ItemQuery(limit: ItemQuery.pageLimit)
        query.books.names[.series] = series
        let all = try await items.page(query).items
        let finished = Set(all.filter(\.isPlayed).compactMap { $0.book?.seriesIndex })
        let isDone = { (item: LibraryItem) in item.isPlayed || item.book?.seriesIndex.map(finished.contains) == true }
        let later = all[(all.lastIndex(where: isDone) ?? 0)...]
        let isBegun = { (item: LibraryItem) in item.location != nil || item.positionSeconds ?? 0 > 0 }
        return later.first { !isDone($0) && isBegun($0) } ?? later.first { !isDone($0) } ?? all.first { !isDone($0) }
    }

    /// A book as its file or catalog describes it, without the user's edits.
    package func unedited(_ id: String) async throws -> Item {
        try await items.read { reader in
            let stored = try BookStore(db: reader.db, user: user, now: library.now()).stored(reader.key(of: id))
            guard let stored else { throw LibraryError.noSuchItem(id) }
            return stored
        }
    }
}
