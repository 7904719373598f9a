import SQLite
import SatchelBase
import SatchelModel

/// Pages through a user's items by key, so that a page costs the same however large the library is.
struct ItemListing {
    private let reader: ItemReader
    private let query: ItemQuery

    init(_ reader: ItemReader, _ query: ItemQuery) {
        self.reader = reader
        self.query = query
    }

    private var isAscending: Bool {
        let isRanked = query.shelf == .queue
        return switch query.order {
        case .title: true
        case .newest: isRanked
        case .oldest: !isRanked
        }
    }

    func page() throws -> (keys: [ItemKey], next: String?) {
        let rows = try reader.db.all(statement()) { row in
            let sortKey =
                try query.order == .title
                ? row.next(String.self)
                : query.shelf == .queue ? String(row.next(Double.self)) : String(row.next(Int64.self))
            return (sortKey: sortKey, key: try row.next(ItemKey.self))
        }
        let shown = rows.prefix(query.pageSize)
        return (shown.map(\.key), rows.count > shown.count ? shown.last.map { "\($0.sortKey)_\($0.key)" } : nil)
    }

    func statement() throws -> SQL {
        // Without a narrower index, SQLite merges one range of the index by kind for each kind.
        let isBroad = query.kind == nil && source(for: query).table.text == "user_item u"
        let all: [Item.Kind] = query.places == PlaceFilter() ? Item.Kind.allCases : [.place]
        let kinds: [Item.Kind?] = isBroad ? all : [query.kind]
        let order: SQL = isAscending ? "1, 2" : "1 DESC, 2 DESC"
        return "\(try kinds.map(select).joined(separator: " UNION ALL ")) ORDER BY \(order) LIMIT \(query.pageSize + 1)"
    }

    private func select(kind: Item.Kind?) throws -> SQL {
        var narrowed = query
        narrowed.kind = kind
        let (columns, table) = source(for: narrowed)
        var sql: SQL = "SELECT \(columns) FROM \(table) WHERE \(try reader.conditions(of: narrowed))"
        if let cursor = query.cursor {
            let head = String(Substring(cursor.utf8[..<(cursor.utf8.lastIndex { $0 == "_" } ?? cursor.endIndex)]))
            guard let key = Int64(Substring(cursor.utf8.dropFirst(head.utf8.count + 1))),
                let sortKey = query.order == .title ? head.sqlValue : Int64(head)?.sqlValue ?? Double(head)?.sqlValue
            else { throw LibraryError.badCursor }
            sql += " AND (\(columns)) \(isAscending ? ">" : "<" as SQL) (\(sortKey), \(key))"
        }
        return sql
    }

    /// The narrowest index that serves the query, and the columns that it is sorted by.
    private func source(for query: ItemQuery) -> (columns: SQL, table: SQL) {
        let byDate: SQL = "u.sort_key, u.item_id"
        if query.order == .title { return ("u.title_key, u.item_id", "user_item u INDEXED BY user_item_by_title") }
        switch query.shelf {
        case .recent: return ("u.location_at, u.item_id", "user_item u INDEXED BY user_item_recent")
        case .started: return ("u.position_at, u.item_id", "user_item u INDEXED BY user_item_started")
        case .inbox: return (byDate, "user_item u INDEXED BY user_item_inbox")
        case .queue: return ("e.rank, e.item_id", ListStore.entries(of: .upNext, user: reader.user))
        case nil: break
        }
        if query.parent != nil { return (byDate, "user_item u INDEXED BY user_item_by_parent") }
        if let tag = query.tag {
            let join: SQL = "u.item_id = t.item_id AND t.user_id = \(reader.user.id) AND t.tag = \(tag)"
            return ("t.sort_key, t.item_id", "item_tag t CROSS JOIN user_item u ON \(join)")
        }
        // Files are few beside items, so sorting them all is quicker than looking for them in date order.
        if query.filter == .downloaded {
            let downloaded: SQL = "(SELECT DISTINCT item_id FROM downloaded_file) f"
            return (byDate, "\(downloaded) CROSS JOIN user_item u ON u.item_id = f.item_id")
        }
        if query.filter == .played, query.kind != nil { return (byDate, "user_item u INDEXED BY user_item_played") }
        return (byDate, "user_item u")
    }
}
