import SQLite
import SatchelFeeds

/// The words under which an item is found.
struct IndexedWords: Sendable {
    let title: String
    /// Title, creators and notes together, so that a query's words may be spread over them.
    let text: String

    init(title: String, creators: String?, notes: String?) {
        self.title = SearchWords.indexed(Array(title.utf8))
        text = SearchWords.indexed(Array("\(title) \(creators ?? "") ".utf8) + HTMLText.words(of: notes ?? ""))
    }
}

/// Two full-text indexes: a small one of titles, which ranks first, and one of all text.
///
/// Items wait in a stored backlog and are indexed in batches, which FTS5 does twice as fast as feed by feed.
/// A search catches up first, so nobody sees the lag.
struct SearchIndex: Sendable {
    private typealias Text = (title: String, creators: String?, notes: String?)

    private struct Entry<Content: Sendable>: Sendable {
        let key: ItemKey
        let digest: Int64
        let rowID: Int64
        let content: Content
    }

    /// Added to the row id of an item that has no parent, so that a backward scan meets shows before episodes.
    static let topLevelOffset: Int64 = 1 << 40
    private static let batchSize = 3000
    private static let batchByteLimit = 8 << 20

    let database: Database

    static func enqueue(_ key: ItemKey, in db: Connection) throws {
        try db.run("INSERT INTO search_backlog VALUES (\(key))")
    }

    /// Call before an item's text changes: a contentless index forgets only words that it is told.
    static func invalidate(_ key: ItemKey, in db: Connection) throws {
        guard try !db.exists("SELECT 1 FROM search_backlog WHERE item_id = \(key)") else { return }
        if let entry = try entry(key, in: db) { try write(prepare(entry), command: "delete", in: db) }
        try enqueue(key, in: db)
    }

    /// Indexes everything that is waiting.
    func catchUp() async throws {
        let last = try await database.read { try $0.value("SELECT max(item_id) FROM search_backlog", as: ItemKey.self) }
        if let last { try await index { try await batch(after: $0, upTo: last) } }
    }

    /// Runs `work` with the index following close behind it, and catches up before returning.
    func following<Value>(_ work: () async throws -> Value) async throws -> Value {
        let value = try await withThrowingTaskGroup { group in
            group.addTask {
                try await index { key in
                    while try await backlogCount(after: key) < Self.batchSize {
                        try await Task.sleep(for: .milliseconds(20))
                    }
                    return try await batch(after: key, upTo: .max)
                }
            }
            defer { group.cancelAll() }
            return try await work()
        }
        try await catchUp()
        return value
    }

    /// Prepares each batch while the one before it is being written.
    private func index(batchAfter: @escaping @Sendable (ItemKey) async throws -> [Entry<IndexedWords>]) async throws {
        var batch = try await batchAfter(0)
        while let last = batch.last?.key {
            try Task.checkCancellation()
            async let next = batchAfter(last)
            try await store(exchange(&batch, with: []))
            batch = try await next
        }
    }

    private func backlogCount(after key: ItemKey) async throws -> Int {
        try await database.read { try $0.value("SELECT count(*) FROM search_backlog WHERE item_id > \(key)") ?? 0 }
    }

    /// The words are worked out after the read, because an open read keeps the write-ahead log from being reused.
    private func batch(after key: ItemKey, upTo last: ItemKey) async throws -> [Entry<IndexedWords>] {
        var texts = try await database.read { db in
            let keys: [ItemKey] = try db.values(
                "SELECT item_id FROM search_backlog WHERE item_id > \(key) AND item_id <= \(last) ORDER BY 1 LIMIT \(Self.batchSize)"
            )
            var (entries, byteCount) = ([Entry<Text>](), 0)
            for key in keys where byteCount < Self.batchByteLimit {
                guard let entry = try Self.entry(key, in: db) else { continue }
                entries.append(entry)
                byteCount += entry.content.notes?.utf8.count ?? 0
            }
            return entries
        }
        var batch: [Entry<IndexedWords>] = []
        while let text = texts.popLast() { batch.append(Self.prepare(text)) }
        return batch.reversed()
    }

    private func store(_ batch: [Entry<IndexedWords>]) async throws {
        try await database.write(.relaxed) { db in
            // Another process may have indexed or changed an item since it was read.
            let current = try batch.filter { entry in
                let isUnchanged: SQL = "(SELECT digest FROM item WHERE id = \(entry.key)) = \(entry.digest)"
                return try db.run("DELETE FROM search_backlog WHERE item_id = \(entry.key) AND \(isUnchanged)") == 1
            }
            // FTS5 flushes whenever row ids go backwards.
            for entry in current.sorted(by: { $0.rowID < $1.rowID }) { try Self.write(entry, command: nil, in: db) }
        }
    }

    private static func entry(_ key: ItemKey, in db: Connection) throws -> Entry<Text>? {
        try db.first(
            """
            SELECT digest, parent_id IS NULL, title,
                iif(kind = 'place', printf('%s %s %s', creators, details ->> 'category', details ->> 'address'), creators), html
            FROM item LEFT JOIN item_notes ON item_id = id WHERE id = \(key)
            """
        ) { row in
            Entry(
                key: key, digest: try row.next(), rowID: key + (try row.next() ? topLevelOffset : 0),
                content: (try row.next(), row.optional(), row.optional()))
        }
    }

    private static func prepare(_ entry: Entry<Text>) -> Entry<IndexedWords> {
        let words = IndexedWords(
            title: entry.content.title, creators: entry.content.creators, notes: entry.content.notes)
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
