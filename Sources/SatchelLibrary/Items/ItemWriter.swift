import SQLite
import SatchelFormats
import SatchelModel

/// What a publisher says about an item, made ready for storing so that the write lock is held briefly.
struct ItemRecord: Sendable {
    let item: Item
    let notes: String?
    let mediaLength: Int?
    let creators: String?
    let details: String?
    let digest: Int64

    init(_ item: Item, notes: String? = nil, mediaLength: Int? = nil) throws {
        self.item = item
        self.notes = notes
        self.mediaLength = mediaLength
        creators = PackedColumn.join(item.creators)
        // Most episodes have none, and are stored sooner for it.
        details = item.episode == EpisodeDetails() ? nil : try item.details.map(PackedColumn.encode)

        var digest = Digest()
        let numbers = [item.published.map { Int($0.microseconds) }, item.durationSeconds, mediaLength]
        let texts = [item.kind.rawValue, item.guid, item.title, item.url, item.mediaURL, item.mediaType, item.imageURL]
        for field in texts + [creators, details, notes] + numbers.map({ $0.map(String.init) }) { digest.add(field) }
        self.digest = digest.value
    }

    /// For an item from a service, whose description is plain text.
    init(described item: Item) throws {
        try self.init(item, notes: item.description.map(Entities.escape))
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
            // Asking the system for a random number would take a good part of an episode's time.
            let bits = parent != nil && attempt == 0 ? UInt64(bitPattern: record.digest) : .random(in: .min ... .max)
            let id = (parent?.id ?? "") + Self.id(from: bits, length: (parent == nil ? 5 : 4) + attempt / 3)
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
        try insertNotes(of: record, key: key)
        try noteSource(of: record, key: key)
        if item.kind == .video { try VideoCopies(db: db).note(key, guid: item.guid) }
        try SearchIndex.enqueue(key, in: db)
        return key
    }

    /// Moves a video that was saved on its own into its channel, so that it is not there twice. Nil if there is none.
    func adopt(_ record: ItemRecord, into channel: ItemKey) throws -> ItemKey? {
        let condition: SQL = "guid = \(record.item.guid) AND kind IN ('video', 'photo') AND parent_id IS NULL"
        guard let key: ItemKey = try db.value("SELECT id FROM item WHERE \(condition)") else { return nil }
        try SearchIndex.invalidate(key, in: db)
        try db.run("UPDATE item SET parent_id = \(channel) WHERE id = \(key)")
        try update(key, to: record)
        return key
    }

    /// Writes nothing if nothing has changed.
    func update(_ key: ItemKey, to record: ItemRecord) throws {
        guard try db.exists("SELECT 1 FROM item WHERE id = \(key) AND digest != \(record.digest)") else { return }
        // Most changes are to a media URL, and leave the notes and the index alone.
        let hasSameText = try db.exists(
            """
            SELECT 1 FROM item LEFT JOIN item_notes ON item_id = id
            WHERE id = \(key) AND kind = \(record.item.kind) AND title = \(record.item.title)
                AND creators IS \(record.creators) AND html IS \(record.notes)
            """)
        if !hasSameText {
            try SearchIndex.invalidate(key, in: db)
            try db.run("DELETE FROM item_notes WHERE item_id = \(key)")
            try insertNotes(of: record, key: key)
        }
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
        try noteSource(of: record, key: key)
        try UserItemStore.follow(kind: item.kind, published: item.published, of: key, in: db)
    }

    private func insertNotes(of record: ItemRecord, key: ItemKey) throws {
        if let notes = record.notes { try db.run("INSERT INTO item_notes VALUES (\(key), \(notes))") }
    }

    private func noteSource(of record: ItemRecord, key: ItemKey) throws {
        guard record.item.kind == .video || record.item.kind == .channel else { return }
        try VideoSupplements.request(for: record.item, key: key, in: db)
        guard let video = record.item.video else { return }
        try db.run("DELETE FROM api_video WHERE item_id = \(key)")
        if let fetched = video.fetched { try db.run("INSERT INTO api_video VALUES (\(key), \(fetched), \(fetched))") }
    }

    private static func id(from bits: UInt64, length: Int) -> String {
        var bits = bits
        let characters = (0..<length).map { _ in
            defer { bits /= UInt64(idAlphabet.count) }
            return idAlphabet[Int(bits % UInt64(idAlphabet.count))]
        }
        return String(decoding: characters, as: UTF8.self)
    }
}
