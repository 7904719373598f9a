import SQLite
import SatchelBase
import SatchelModel

/// Pages through a user's items by key, so that a page costs the same however large the library is.
struct ItemListing {
    /// On `item i`, text that sorts as a serial is heard. A trailer or a bonus has no number, and ends its season, or
    /// with no season the show.
    private static let episodeKey: SQL = """
        printf('%010d.%010d.%020d',
            coalesce(i.details ->> 'season', iif(i.details ->> 'number' IS NULL, 9999999999, 1)),
            coalesce(i.details ->> 'number', 9999999999), max(i.published, 0))
        """

    /// What follows `FROM`, and the columns that it is sorted by.
    private typealias Source = (columns: SQL, table: SQL)

    private static let byParent: Source = ("u.sort_key, u.item_id", "user_item u INDEXED BY user_item_by_parent")

    /// SQLite chooses the index, which is the one by kind when a query names a kind.
    private static let byKind: Source = ("u.sort_key, u.item_id", "user_item u")
    /// A kind with fewer items than this is read whole sooner than a large tag is.
    private static let fewItems = 1000

    private let reader: ItemReader
    private let query: ItemQuery
    private let furtherColumns: [SQL]

    /// - Parameter furtherColumns: Of `user_item u`, for `statement` to select after its own two.
    init(_ reader: ItemReader, _ query: ItemQuery, selecting furtherColumns: [SQL] = []) {
        self.reader = reader
        self.query = query
        self.furtherColumns = furtherColumns
    }

    private var isRanked: Bool { query.rankedList != nil }

    private var isAscending: Bool {
        switch query.order {
        case .title, .author, .rating, .series, .episode, .name: true
        case .latest, .unplayed: false
        case .newest: isRanked
        case .oldest: !isRanked
        }
    }

    private var isSortedByText: Bool { query.order.isForBooks || query.order == .episode }

    func page() throws -> (keys: [ItemKey], next: String?) {
        let rows = try reader.db.all(statement()) { row in
            let sortKey =
                try isSortedByText
                ? row.next(String.self)
                : isRanked ? String(row.next(Double.self)) : String(row.next(Int64.self))
            return (sortKey: sortKey, key: try row.next(ItemKey.self))
        }
        let shown = rows.prefix(query.pageSize)
        return (shown.map(\.key), rows.count > shown.count ? shown.last.map { "\($0.sortKey)_\($0.key)" } : nil)
    }

    /// Selects the sort key and the key of each item, one more than the limit.
    func statement(limit: Int? = nil) throws -> SQL {
        guard query.order != .episode || query.parent != nil && query.shelf == nil else {
            throw LibraryError.invalid(Message("the order \"episode\" needs a parent, and takes no shelf"))
        }
        guard query.after == nil || query.order == .episode else {
            throw LibraryError.invalid(Message("after needs the order \"episode\""))
        }
        guard query.order != .series || query.books.narrowest != nil else {
            throw LibraryError.invalid(Message("the order \"series\" needs a series, an author or a narrator"))
        }
        let order: SQL = isAscending ? "1, 2" : "1 DESC, 2 DESC"
        let ending: SQL = "ORDER BY \(order) LIMIT \((limit ?? query.pageSize) + 1)"
        if let ranges = try rangesOfRule() {
            let firstPages: [SQL] = ranges.map { "SELECT * FROM (\($0) \(ending))" }
            return "\(firstPages.joined(separator: " UNION ")) \(ending)"
        }
        // Without a narrower index, SQLite merges one range of the index by kind for each kind.
        let isBroad = try query.kind == nil && narrowSource(for: query) == nil
        let all = Item.Kind.allCases.filter { kind in
            query.places == PlaceFilter() ? query.books == BookFilter() || kind.isShelved : kind == .place
        }
        let kinds: [Item.Kind?] = isBroad ? all : [query.kind]
        let ranges = try kinds.map { kind in
            var narrowed = query
            narrowed.kind = kind
            return try select(narrowed, from: narrowSource(for: narrowed) ?? Self.byKind)
        }
        return "\(ranges.joined(separator: " UNION ALL ")) \(ending)"
    }

    private func hasFewItems(of kind: Item.Kind) throws -> Bool {
        let ofKind = try reader.conditions(of: ItemQuery(kind: kind))
        return try !reader.db.exists("SELECT 1 FROM user_item u WHERE \(ofKind) LIMIT 1 OFFSET \(Self.fewItems)")
    }

    /// A rule's shows and each of its tags are read from their own indexes, so a rare one costs no more than a common one.
    private func rangesOfRule() throws -> [SQL]? {
        guard let rule = query.rule, try narrowSource(for: query) == nil else { return nil }
        let conditions = RuleConditions(rule: rule, reader: reader)
        guard conditions.isNarrow else { return nil }
        var rest = query
        rest.rule?.shows = []
        rest.rule?.tags = []
        let ofShows: SQL = "\(try select(rest, from: Self.byParent)) AND \(try conditions.hasParent())"
        return try [ofShows] + rule.tags.map { try select(rest, from: source(for: $0)) }
    }

    private func select(_ narrowed: ItemQuery, from source: Source) throws -> SQL {
        let (columns, table) = source
        let selected = ([columns] + furtherColumns).joined(separator: ", ")
        var sql: SQL = "SELECT \(selected) FROM \(table) WHERE \(try reader.conditions(of: narrowed))"
        if let cursor = query.cursor {
            let head = String(Substring(cursor.utf8[..<(cursor.utf8.lastIndex { $0 == "_" } ?? cursor.endIndex)]))
            guard let key = Int64(Substring(cursor.utf8.dropFirst(head.utf8.count + 1))),
                let sortKey = isSortedByText ? head.sqlValue : Int64(head)?.sqlValue ?? Double(head)?.sqlValue
            else { throw LibraryError.badCursor }
            sql += " AND (\(columns)) \(isAscending ? ">" : "<" as SQL) (\(sortKey), \(key))"
        }
        if let after = query.after {
            sql +=
                " AND (\(columns)) > (SELECT \(Self.episodeKey), i.id FROM item i WHERE i.id = \(try reader.key(of: after)))"
        }
        return sql
    }

    private func source(for tag: Tag) -> Source {
        let join: SQL = "u.item_id = t.item_id AND t.user_id = \(reader.user.id) AND t.tag = \(tag)"
        return ("t.sort_key, t.item_id", "item_tag t CROSS JOIN user_item u ON \(join)")
    }

    private func sourceOfBooks(for query: ItemQuery) -> Source? {
        func filed(under facet: Facet, _ name: String = "") -> SQL {
            """
            facet f CROSS JOIN user_item u ON f.user_id = \(reader.user.id) AND f.facet = \(facet)
                AND f.key = \(facet.key(of: name)) AND u.item_id = f.item_id AND u.user_id = f.user_id
            """
        }
        let few = query.books.narrowest.map { filed(under: $0, query.books.names[$0] ?? "") }
        let asFiled: SQL = "f.sort_key, f.item_id"
        switch query.order {
        case .title: return ("u.title_key, u.item_id", few ?? "user_item u INDEXED BY user_item_by_title")
        case .author: return (asFiled, filed(under: .byAuthor))
        case .rating: return (asFiled, filed(under: .byRating))
        case .series: return few.map { (asFiled, $0) }
        case .newest, .oldest:
            return query.shelf == nil && query.playlist == nil ? few.map { ("u.sort_key, u.item_id", $0) } : nil
        case .episode, .latest, .name, .unplayed: return nil
        }
    }

    /// The narrowest index that serves the query. Nil if it names nothing narrower than a kind.
    private func narrowSource(for query: ItemQuery) throws -> Source? {
        let byDate: SQL = "u.sort_key, u.item_id"
        if let ofBooks = sourceOfBooks(for: query) { return ofBooks }
        if query.order == .episode {
            let table: SQL = "user_item u INDEXED BY user_item_by_parent CROSS JOIN item i ON i.id = u.item_id"
            return ("\(Self.episodeKey), u.item_id", table)
        }
        if let list = query.rankedList { return ("e.rank, e.item_id", ListStore.entries(of: list, user: reader.user)) }
        switch query.shelf {
        case .recent: return ("u.location_at, u.item_id", "user_item u INDEXED BY user_item_recent")
        case .started where query.parent != nil: return ("u.position_at, u.item_id", Self.byParent.table)
        case .started: return ("u.position_at, u.item_id", "user_item u INDEXED BY user_item_started")
        case .inbox: return (byDate, "user_item u INDEXED BY user_item_inbox")
        case .queue, nil: break
        }
        if query.parent != nil { return Self.byParent }
        if let tag = query.tag {
            // The few places or videos among ten thousand favorites are found from their own side.
            if let kind = query.kind, try hasFewItems(of: kind) { return Self.byKind }
            return source(for: tag)
        }
        // Files are few beside items, so sorting them all is quicker than looking for them in date order.
        if query.filter == .downloaded {
            let downloaded: SQL = "(SELECT DISTINCT item_id FROM downloaded_file) f"
            return (byDate, "\(downloaded) CROSS JOIN user_item u ON u.item_id = f.item_id")
        }
        if query.filter == .played, query.kind != nil { return (byDate, "user_item u INDEXED BY user_item_played") }
        return nil
    }
}
