import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// Finds the books that another server names: by their paths below its folder, else by their titles and lengths.
struct BookMatching {
    private struct Book: Hashable {
        let key: ItemKey
        let isAudiobook: Bool
        let title: String
        let durationSeconds: Double?
    }

    let db: Connection
    let user: User

    /// For each entry, its book. Nil if there is none, or if it could be either of two.
    func match(_ entries: [AppHistory.Entry]) throws -> [ItemKey?] {
        let locations = Set(entries.compactMap(\.location).map(Self.components))
        var byLocation: [[Substring]: Set<Book>] = [:]
        var byTitle: [String: Set<Book>] = [:]
        try db.scan(
            """
            SELECT i.id, i.kind, i.title, i.duration, f.path FROM user_item u CROSS JOIN item i ON i.id = u.item_id
            LEFT JOIN file f ON f.item_id = i.id AND f.origin = 'folder'
            WHERE u.user_id = \(user.id) AND u.kind IN (\(Item.Kind.audiobook), \(Item.Kind.book)) AND u.removed = 0
            """
        ) { row in
            let book = Book(
                key: try row.next(), isAudiobook: try row.next() == Item.Kind.audiobook,
                title: try row.next(String.self).folded, durationSeconds: row.optional())
            byTitle[book.title, default: []].insert(book)
            for location in Self.locations(ofFile: row.optional() ?? "") where locations.contains(location) {
                byLocation[location, default: []].insert(book)
            }
            return true
        }
        return entries.map { entry in
            let isHeard = entry.durationSeconds != nil || entry.marks.contains { !$0.action.applies(to: .book) }
            let title = entry.title.folded
            let inFolder =
                entry.location.flatMap { byLocation[Self.components($0)] }?.filter { $0.isAudiobook == isHeard } ?? []
            let namesakes = byTitle[title]?.filter { $0.isAudiobook == isHeard && Self.isAsLong($0, as: entry) } ?? []
            return [inFolder, inFolder.filter { $0.title == title }, namesakes].first { $0.count == 1 }?.first?.key
        }
    }

    /// Every ending of the file's path, of its folder's, and of the folder above that, in case it lies on a disc.
    private static func locations(ofFile path: String) -> [[Substring]] {
        let parts = components(path)
        return (0...2).flatMap { height in
            let folder = parts.dropLast(height)
            return folder.indices.map { Array(folder[$0...]) }
        }
    }

    private static func components(_ path: String) -> [Substring] { path.split { $0 == "/" || $0 == "\\" } }

    /// Another reading of the same book has the same title, and a position in one means nothing in the other.
    private static func isAsLong(_ book: Book, as entry: AppHistory.Entry) -> Bool {
        guard book.isAudiobook else { return true }
        guard let length = book.durationSeconds, let expected = entry.durationSeconds else { return false }
        return abs(length - expected) <= max(expected / 200, 2)
    }
}
