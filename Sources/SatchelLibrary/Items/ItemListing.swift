import SQLite
import SatchelKit

/// Pages through a user's items by key, so that a page costs the same however large the library is.
struct ItemListing {
    private let reader: ItemReader
    private let query: ItemQuery

    init(_ reader: ItemReader, _ query: ItemQuery) {
        self.reader = reader
        self.query = query
    }

    func page() throws -> (keys: [ItemKey], next: String?) {
        let rows = try reader.db.all(statement()) { (sortKey: try $0.next(Int64.self), key: try $0.next(ItemKey.self)) }
        let shown = rows.prefix(query.pageSize)
        return (shown.map(\.key), rows.count > shown.count ? shown.last.map { "\($0.sortKey)_\($0.key)" } : nil)
    }

    func statement() throws -> SQL {
        // Without a narrower index, SQLite merges one range of the index by kind for each kind.
        let isBroad = query.kind == nil && query.parent == nil && query.tag == nil
        let kinds: [Item.Kind?] = isBroad ? Item.Kind.allCases : [query.kind]
        return
            "\(try kinds.map(select).joined(separator: " UNION ALL ")) ORDER BY 1 DESC, 2 DESC LIMIT \(query.pageSize + 1)"
    }

    private func select(kind: Item.Kind?) throws -> SQL {
        var narrowed = query
        narrowed.kind = kind
        var (columns, source): (SQL, SQL) = ("u.sort_key, u.item_id", "user_item u")
        if query.parent != nil {
            source = "user_item u INDEXED BY user_item_by_parent"
        } else if let tag = query.tag {
            columns = "t.sort_key, t.item_id"
            source = """
                item_tag t CROSS JOIN user_item u ON u.item_id = t.item_id AND t.user_id = \(reader.user.id) AND t.tag = \(tag)
                """
            narrowed.tag = nil
        }
        var sql: SQL = "SELECT \(columns) FROM \(source) WHERE \(try reader.conditions(of: narrowed))"
        if let cursor = query.cursor {
            let parts = cursor.split(separator: "_").map { Int64($0) }
            guard parts.count == 2, let sortKey = parts[0], let key = parts[1] else { throw LibraryError.badCursor }
            sql += " AND (\(columns)) < (\(sortKey), \(key))"
        }
        return sql
    }
}
