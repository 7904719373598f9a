import SQLite
import SatchelKit

/// What a publisher says about an item, made ready for storing so that the write lock is held briefly.
struct ItemRecord: Sendable {
    let item: Item
    let notes: String?
    let mediaLength: Int?
    let creators: String?
    let details: String?
    let digest: Int64
    private var preparedWords: IndexedWords?

    init(_ item: Item, notes: String? = nil, mediaLength: Int? = nil) throws {
        self.item = item
        self.notes = notes
        self.mediaLength = mediaLength
        creators = PackedColumn.join(item.creators)
        details =
            switch item.details {
            case .show(let show): try PackedColumn.encode(show)
            case .episode(let episode): episode == EpisodeDetails() ? nil : try PackedColumn.encode(episode)
            case nil: nil
            }
        var digest = Digest()
        let numbers = [item.published.map { Int($0.microseconds) }, item.durationSeconds, mediaLength]
        let texts = [item.kind.rawValue, item.guid, item.title, item.url, item.mediaURL, item.mediaType, item.imageURL]
        for field in texts + [creators, details, notes] + numbers.map({ $0.map(String.init) }) { digest.add(field) }
        self.digest = digest.value
    }

    var words: IndexedWords { preparedWords ?? IndexedWords(title: item.title, creators: creators, notes: notes) }

    mutating func prepareWords() {
        preparedWords = words
    }
}

/// Stores what publishers say, and keeps the search index in step.
struct ItemWriter {
    /// No vowels, so that no id spells a word, and none of the characters that look alike.
    private static let idAlphabet = Array("bcdfghjkmnpqrstvwxz23456789".utf8)

    let db: Connection

    /// - Parameter parent: Its id starts the new one, which keeps a feed's rows together in the index of ids.
    func insert(_ record: ItemRecord, under parent: (key: ItemKey, id: String)? = nil) throws -> ItemKey {
        let item = record.item
        var (attempt, inserted) = (0, 0)
        while inserted == 0 {
            let id = (parent?.id ?? "") + Self.randomID(length: (parent == nil ? 5 : 4) + attempt / 3)
            inserted = try db.run(
                """
                INSERT INTO item (public_id, parent_id, kind, guid, title, creators, url, media_url, media_type,
                    media_length, image_url, published, duration, details, digest)
                VALUES (\(id), \(parent?.key), \(item.kind), \(item.guid), \(item.title), \(record.creators), \(item.url),
                    \(item.mediaURL), \(item.mediaType), \(record.mediaLength), \(item.imageURL), \(item.published),
                    \(item.durationSeconds), \(record.details), \(record.digest))
                ON CONFLICT (public_id) DO NOTHING
                """)
            attempt += 1
        }
        let key = db.lastInsertedRowID
        if let notes = record.notes { try db.run("INSERT INTO item_notes VALUES (\(key), \(notes))") }
        try SearchIndex(db: db).add(record.words, key: key, isTopLevel: parent == nil)
        return key
    }

    /// Writes nothing if nothing has changed.
    func update(_ key: ItemKey, to record: ItemRecord) throws {
        let old = try db.first(
            """
            SELECT title, creators, html, parent_id IS NULL FROM item LEFT JOIN item_notes ON item_id = id
            WHERE id = \(key) AND digest IS NOT \(record.digest)
            """
        ) { row -> (title: String, creators: String?, notes: String?, isTopLevel: Bool) in
            (try row.next(), row.optional(), row.optional(), try row.next())
        }
        guard let old else { return }
        let item = record.item
        try db.run(
            """
            UPDATE item SET kind = \(item.kind), guid = \(item.guid), title = \(item.title), creators = \(record.creators),
                url = \(item.url), media_url = \(item.mediaURL), media_type = \(item.mediaType),
                media_length = \(record.mediaLength), image_url = \(item.imageURL),
                published = coalesce(\(item.published), published), duration = \(item.durationSeconds),
                details = \(record.details), digest = \(record.digest)
            WHERE id = \(key)
            """)
        try db.run("UPDATE user_item SET kind = \(item.kind) WHERE item_id = \(key) AND kind != \(item.kind)")
        if let published = item.published {
            for table: SQL in ["user_item", "item_tag"] {
                try db.run(
                    "UPDATE \(table) SET sort_key = \(published) WHERE item_id = \(key) AND sort_key != \(published)")
            }
        }
        // Bytes are compared, because the index must be told the very words that it was given.
        let pairs = [(old.title, item.title), (old.creators, record.creators), (old.notes, record.notes)]
        if pairs.allSatisfy({ ($0 ?? "").utf8.elementsEqual(($1 ?? "").utf8) }) { return }
        try db.run("INSERT OR REPLACE INTO item_notes VALUES (\(key), \(record.notes ?? ""))")
        let index = SearchIndex(db: db)
        try index.remove(
            IndexedWords(title: old.title, creators: old.creators, notes: old.notes), key: key,
            isTopLevel: old.isTopLevel)
        try index.add(record.words, key: key, isTopLevel: old.isTopLevel)
    }

    private static func randomID(length: Int) -> String {
        var bits = UInt64.random(in: .min ... .max)
        let characters = (0..<length).map { _ in
            defer { bits /= UInt64(idAlphabet.count) }
            return idAlphabet[Int(bits % UInt64(idAlphabet.count))]
        }
        return String(decoding: characters, as: UTF8.self)
    }
}
