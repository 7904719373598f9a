import SQLite
import SatchelBase
import SatchelModel

/// Pages through a user's shows or channels in an order that no index has. They are few enough to sort at each request.
struct SubscriptionListing {
    private struct Entry {
        let key: ItemKey
        let title: String
        let language: String?
        let newest: Int64
        let unplayedCount: Int64
    }

    let reader: ItemReader
    let query: ItemQuery

    func page() throws -> (keys: [ItemKey], next: String?) {
        guard query.kind?.isSubscription == true else {
            throw LibraryError.invalid(
                Message("the order \"{order}\" needs the kind show or channel", ["order": query.order.rawValue]))
        }
        guard let start = UInt32(query.cursor ?? "0").map(Int.init) else { throw LibraryError.badCursor }
        let keys = try sorted(entries())
        let shown = keys.dropFirst(start).prefix(query.pageSize)
        return (Array(shown), shown.endIndex < keys.count ? String(shown.endIndex) : nil)
    }

    private func entries() throws -> [Entry] {
        let needsTitles = query.order == .name || query.named != nil
        let entries = try reader.db.all(
            """
            SELECT u.item_id, iif(\(needsTitles), (SELECT title FROM item WHERE id = u.item_id), ''),
                iif(\(query.order == .name), (SELECT details ->> 'language' FROM item WHERE id = u.item_id), NULL),
                (SELECT newest_at FROM feed WHERE item_id = u.item_id),
                iif(\(query.order == .unplayed), (SELECT count FROM unplayed_count WHERE user_id = u.user_id AND parent_id = u.item_id), 0)
            FROM user_item u WHERE \(try reader.conditions(of: query))
            """
        ) {
            Entry(
                key: try $0.next(), title: try $0.next(), language: $0.optional(), newest: $0.optional() ?? 0,
                unplayedCount: $0.optional() ?? 0)
        }
        guard let words = query.named.map({ SearchWords.query($0.lowercased()) }) else { return entries }
        return entries.filter { entry in
            let title = SearchWords.query(entry.title.lowercased()).joined(separator: " ")
            return words.allSatisfy { title.contains($0) }
        }
    }

    private func sorted(_ entries: [Entry]) -> [ItemKey] {
        guard query.order == .name else {
            let ordered = entries.sorted {
                ($0.unplayedCount, $0.newest, $0.key) > ($1.unplayedCount, $1.newest, $1.key)
            }
            return ordered.map(\.key)
        }
        return entries.map { (title: TitleKey.of($0.title, in: $0.language), key: $0.key) }.sorted(by: <).map(\.key)
    }
}
