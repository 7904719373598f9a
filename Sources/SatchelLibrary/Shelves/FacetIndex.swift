import SQLite
import SatchelBase
import SatchelModel

/// Files each user's books under their authors, series and so on. It works behind the write, and a read catches up first.
struct FacetIndex: Sendable {
    private typealias Entry = (facet: Facet, name: String, sortKey: String)

    private static let batchSize = 300

    let library: Library

    /// Call when a book, or what a user has made of it, has changed.
    static func invalidate(_ key: ItemKey, in db: Connection) throws {
        try db.run("INSERT OR IGNORE INTO facet_backlog VALUES (\(key))")
    }

    /// The name under which a book and its audiobook meet. Nil if it has no author.
    static func work(of item: Item) -> String? {
        // An audiobook's title often ends in `(Unabridged)`.
        let title = TitleKey.of(String(item.title.prefix { $0 != "(" && $0 != "[" }).trimmed)
        return item.creators.first.map { "\(title)\n\(Facet.author.key(of: $0))" }
    }

    /// - Parameter batchLimit: For a caller that would sooner be a little behind than wait for a whole library.
    func catchUp(batchLimit: Int = .max) async throws {
        do {
            for _ in 0..<batchLimit {
                guard try await library.database.read({ try $0.exists("SELECT 1 FROM facet_backlog") }) else { return }
                try await library.database.writeInBulk { db in
                    let batch: SQL = "SELECT item_id FROM facet_backlog LIMIT \(Self.batchSize)"
                    for key: ItemKey in try db.values(batch) { try refile(key, in: db) }
                }
            }
        } catch  where error.isStorageTrouble {
            // Browsing must go on working when the disk is full.
        }
    }

    private func refile(_ key: ItemKey, in db: Connection) throws {
        try db.run("DELETE FROM facet_backlog WHERE item_id = \(key)")
        try db.run("DELETE FROM facet WHERE item_id = \(key)")
        for user in try db.holders(of: key) {
            let item = try ItemReader(db: db, user: user, folder: library.folder).itemForFetching(key)
            try UserItemStore(db: db, userID: user.id).setTitleKey(TitleKey.ofBook(item.metadata), of: key)
            for (facet, name, sortKey) in Self.entries(for: item.metadata) {
                try db.run(
                    "INSERT OR IGNORE INTO facet VALUES (\(user.id), \(facet), \(facet.key(of: name)), \(sortKey), \(key), \(name))"
                )
            }
        }
    }

    private static func entries(for item: Item) -> [Entry] {
        guard let book = item.book else { return [] }
        let title = TitleKey.ofBook(item)
        // Thousandths, shifted so that all have as many digits. One with no number comes last.
        let number = String(book.seriesIndex.map { Int($0 * 1000) + 3_000_000_000 } ?? 9_000_000_000)
        let inSeries = book.series.map { "\(Facet.series.key(of: $0))\u{1}\(number)\u{1}\(title)" } ?? title
        let author = item.creators.first.map(Facet.author.key) ?? "\u{10FFFF}"
        let names: [(Facet, [String?])] = [
            (.author, item.creators.nonEmpty ?? ["Unknown"]), (.narrator, book.narrators ?? []),
            (.series, [book.series]),
            (.language, [book.language]), (.format, book.formats?.map(\.rawValue) ?? []), (.work, [work(of: item)]),
        ]
        let filed = names.flatMap { facet, names in
            names.compactMap { $0 }.map { (facet, $0, [.author, .narrator, .series].contains(facet) ? inSeries : "") }
        }
        return filed + [
            (.byAuthor, "", "\(author)\u{1}\(inSeries)"),
            (.byRating, "", "\(Facet.rank(ofRating: book.rating)) \(title)"),
        ]
    }
}
