import SQLite
import SatchelBase

/// Two full-text indexes: a small one of titles, which ranks first, and one of all text.
///
/// Items wait in a stored backlog, so that they can be listed before they are indexed, and are indexed in batches,
/// which FTS5 does twice as fast as feed by feed. A search catches up first, so nobody sees the lag.
struct SearchIndex: Sendable {
    private typealias Text = (title: String, creators: String?, notes: String?, labels: [String])

    private struct Entry<Content: Sendable>: Sendable {
        let key: ItemKey
        let digest: Int64
        let rowID: Int64
        let content: Content
    }

    /// Added to the row id of an item that has no parent, so that a backward scan meets shows before episodes.
    static let topLevelOffset: Int64 = 1 << 40
    private static let batchSize = 3000
    private static let batchByteLimit = 6 << 20
    /// So few pages are merged in one write that nobody is kept waiting.
    private static let pagesPerMerge = 100

    let database: Database
    /// Searches that arrive together do not each do the same work.
    private let oneAtATime = Limiter(atOnce: 1)

    init(database: Database) {
        self.database = database
    }

    static func enqueue(_ key: ItemKey, in db: Connection) throws {
        try db.run("INSERT INTO search_backlog VALUES (\(key))")
    }

    /// Call before an item's text, kind or parent changes: a contentless index forgets only words that it is told.
    static func invalidate(_ key: ItemKey, in db: Connection) throws {
        try invalidate([key], in: db)
    }

    static func invalidate(_ keys: [ItemKey], in db: Connection) throws {
        let indexed = try keys.filter { try !db.exists("SELECT 1 FROM search_backlog WHERE item_id = \($0)") }
        for key in indexed {
            guard let entry = try db.first("\(selection(from: "item")) WHERE id = \(key)", entry) else { continue }
            try write(prepare(entry), command: "delete", in: db)
        }
        for key in indexed { try enqueue(key, in: db) }
    }

    /// Indexes everything that is waiting. Each batch is prepared while the one before it is being written.
    func catchUp() async throws {
        let last = try await database.read { try $0.value("SELECT max(item_id) FROM search_backlog", as: ItemKey.self) }
        guard let last else { return }
        try await oneAtATime.run {
            var entries = try await batch(after: 0, upTo: last)
            while let key = entries.last?.key {
                try Task.checkCancellation()
                async let next = batch(after: key, upTo: last)
                try await store(exchange(&entries, with: []))
                entries = try await next
            }
        }
    }

    /// Merges the batches into fewer segments, since a search looks in each.
    func compact() async throws {
        var hasMerged = true
        while hasMerged {
            try Task.checkCancellation()
            hasMerged = try await database.writeInBulk { db in
                let before = db.changeCount
                try db.run("INSERT INTO text_search (text_search, rank) VALUES ('merge', \(Self.pagesPerMerge))")
                return db.changeCount - before > 1
            }
        }
    }

    /// The words are worked out after the read, because an open read keeps the write-ahead log from being reused.
    private func batch(after key: ItemKey, upTo last: ItemKey) async throws -> [Entry<IndexedWords>] {
        var (batch, byteCount) = ([Entry<IndexedWords>](), 0)
        while batch.count < Self.batchSize, byteCount < Self.batchByteLimit {
            let texts = try await texts(after: batch.last?.key ?? key, upTo: last)
            if texts.isEmpty { break }
            let entries = texts.map(Self.prepare)
            batch += entries
            byteCount += entries.reduce(0) { $0 + $1.content.text.utf8.count }
            await Task.yield()
        }
        return batch
    }

    /// About a megabyte of them.
    private func texts(after key: ItemKey, upTo last: ItemKey) async throws -> [Entry<Text>] {
        try await database.read { db in
            var (entries, byteCount) = ([Entry<Text>](), 0)
            let waiting: SQL =
                "search_backlog b CROSS JOIN item ON id = b.item_id AND b.item_id > \(key) AND b.item_id <= \(last)"
            try db.scan("\(Self.selection(from: waiting)) ORDER BY b.item_id LIMIT 500") { row in
                let entry = try Self.entry(&row)
                entries.append(entry)
                byteCount += entry.content.notes?.utf8.count ?? 0
                return byteCount < 1 << 20
            }
            return entries
        }
    }

    /// In one write, unless it has to stop for someone else's.
    private func store(_ batch: [Entry<IndexedWords>]) async throws {
        // FTS5 flushes whenever row ids go backwards.
        var rest = batch.sorted { $0.rowID < $1.rowID }[...]
        while !rest.isEmpty {
            rest = try await database.writeInBulk { [rest] db in
                var (rest, written) = (rest, [ItemKey]())
                while let entry = rest.popFirst() {
                    // Another process may have indexed or changed an item since it was read.
                    let isCurrent = try db.exists(
                        "SELECT 1 FROM search_backlog JOIN item ON id = item_id WHERE id = \(entry.key) AND digest = \(entry.digest)"
                    )
                    guard isCurrent else { continue }
                    try Self.write(entry, command: nil, in: db)
                    written.append(entry.key)
                    if written.count.isMultiple(of: 100), database.isWriteWaiting { break }
                }
                for key in written { try db.run("DELETE FROM search_backlog WHERE item_id = \(key)") }
                return rest
            }
            // Each stop leaves a segment, and FTS5 would otherwise merge them all in one long write.
            if !rest.isEmpty { try await compact() }
        }
    }

    private static func selection(from items: SQL) -> SQL {
        """
        SELECT id, parent_id, kind, digest, title,
            CASE WHEN kind = 'place' THEN printf('%s %s %s %s %s %s', creators, details ->> 'category', details ->> 'address',
                    details ->> 'town', details ->> 'region', details ->> 'country')
                WHEN kind IN ('book', 'audiobook') THEN printf('%s %s %s', creators, details ->> 'series', details ->> 'narrators')
                ELSE creators END,
            html
        FROM \(items) LEFT JOIN item_notes n ON n.item_id = id
        """
    }

    private static func entry(_ row: inout Row) throws -> Entry<Text> {
        let (key, parent) = (try row.next(ItemKey.self), row.optional(ItemKey.self))
        let labels = [parent.map(IndexedWords.label(parent:)), IndexedWords.label(kind: try row.next())]
        return Entry(
            key: key, digest: try row.next(), rowID: key + (parent == nil ? topLevelOffset : 0),
            content: (try row.next(), row.optional(), row.optional(), labels.compactMap { $0 }))
    }

    private static func prepare(_ entry: Entry<Text>) -> Entry<IndexedWords> {
        let (title, creators, notes, labels) = entry.content
        let words = IndexedWords(title: title, creators: creators, notes: notes, labels: labels)
        return Entry(key: entry.key, digest: entry.digest, rowID: entry.rowID, content: words)
    }

    private static func write(_ entry: Entry<IndexedWords>, command: String?, in db: Connection) throws {
        try db.run(
            "INSERT INTO title_search (title_search, rowid, words) VALUES (\(command), \(entry.rowID), \(entry.content.title))"
        )
        try db.run(
            "INSERT INTO text_search (text_search, rowid, words) VALUES (\(command), \(entry.rowID), \(entry.content.text))"
        )
    }
}
