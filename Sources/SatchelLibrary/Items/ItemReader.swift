import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// Turns rows into items, as one user sees them, inside a transaction.
struct ItemReader {
    /// In characters.
    private static let summaryLength = 160
    /// Less than this, or than a quarter of something short, is only a sample.
    private static let sampleSeconds = 30

    let db: Connection
    let user: User
    let folder: LibraryFolder
    /// False to read a book as it is without the user's edits and rating.
    var appliesEdits = true

    /// Throws for an item that the user has never had, or has removed.
    func key(of id: String, evenIfRemoved: Bool = false) throws -> ItemKey {
        guard let found = try db.locate(id, for: user), evenIfRemoved || !found.isRemoved else {
            throw LibraryError.noSuchItem(id)
        }
        return found.key
    }

    func item(_ key: ItemKey, isBrief: Bool = false) throws -> LibraryItem {
        var item = try itemForFetching(key, isBrief: isBrief)
        item.metadata = item.metadata.withoutPasswords
        return item
    }

    /// With its addresses as the publisher wrote them, passwords and all. It must not leave the library.
    func itemForFetching(_ key: ItemKey, isBrief: Bool = false) throws -> LibraryItem {
        let item = try db.first(
            """
            SELECT i.public_id, p.public_id,
                i.kind, i.title, i.creators, i.url, i.media_url, i.media_type, coalesce(i.image_url, p.image_url), i.guid,
                p.title, i.published, i.duration, i.details, i.unlisted, feed.episode_count, feed.checked_at, feed.error,
                (SELECT group_concat(tag, char(31)) FROM item_tag WHERE item_id = i.id AND user_id = u.user_id),
                u.position, u.location, u.played, u.inbox AND NOT u.played, e.rank, u.fetch_newest, u.delete_played,
                u.hides_shorts, u.preferences, u.put_away_at >= u.position_at, u.edits, u.rating,
                EXISTS (SELECT 1 FROM list_entry WHERE item_id = i.id AND user_id = u.user_id AND list != \(ListID.upNext)),
                EXISTS (SELECT 1 FROM file WHERE item_id = i.id), d.state, d.error, u.paired_with,
                (SELECT origin FROM transcript WHERE item_id = i.id AND is_complete)
            FROM user_item u JOIN item i ON i.id = u.item_id LEFT JOIN item p ON p.id = u.parent_id
            LEFT JOIN list_entry e ON e.item_id = i.id AND e.user_id = u.user_id AND e.list = \(ListID.upNext)
            LEFT JOIN feed ON feed.item_id = i.id
            LEFT JOIN job d ON d.item_id = i.id AND d.kind = \(Job.Kind.download)
            WHERE u.item_id = \(key) AND u.user_id = \(user.id)
            """
        ) { try decode(&$0, key: key, isBrief: isBrief) }
        guard let item else { throw LibraryError.noSuchItem(String(key)) }
        return item
    }

    /// With its description as plain text.
    func describedItem(_ key: ItemKey) throws -> LibraryItem {
        var item = try item(key)
        item.metadata.description = try notes(key).flatMap { HTMLText.plainText(of: $0).nonEmpty }
        return item
    }

    func notes(_ key: ItemKey) throws -> String? {
        try db.value("SELECT html FROM item_notes WHERE item_id = \(key)", as: String.self)?.withoutPasswords
    }

    /// The beginning of its notes, as one line of plain text.
    func summary(of key: ItemKey) throws -> String? {
        guard let html = try notes(key) else { return nil }
        // Markup seldom takes more than three quarters of the room.
        let opening = String(decoding: html.utf8.prefix(Self.summaryLength * 6), as: UTF8.self)
        var line: [UInt8] = []
        for word in HTMLText.words(of: opening).split(whereSeparator: \.isASCIISpace) {
            line.append(contentsOf: word)
            line.append(0x20)
        }
        return String(String(decoding: line, as: UTF8.self).unicodeScalars.prefix(Self.summaryLength)).trimmed.nonEmpty
    }

    /// Downloads that are waiting, paused or failed, first queued first.
    func unfinishedDownloads() throws -> [LibraryItem] {
        try db.values("SELECT d.item_id FROM \(ownDownloads) ORDER BY d.queued_at, u.sort_key DESC").map {
            try item($0)
        }
    }

    /// The same by the ids of their items, without their progress.
    func downloadStatuses() throws -> [String: DownloadStatus] {
        let rows = try db.all(
            "SELECT (SELECT public_id FROM item WHERE id = d.item_id), d.state, d.error FROM \(ownDownloads)"
        ) { (try $0.next(String.self), DownloadStatus(state: try $0.next(), error: $0.optional())) }
        return Dictionary(rows) { first, _ in first }
    }

    private var ownDownloads: SQL {
        """
        job d CROSS JOIN user_item u ON u.item_id = d.item_id
        WHERE d.kind = \(Job.Kind.download) AND u.user_id = \(user.id) AND u.removed = 0
        """
    }

    /// A query's filters, as conditions on `user_item u`.
    func conditions(of query: ItemQuery) throws -> SQL {
        var sql: SQL = "u.user_id = \(user.id) AND u.removed = 0"
        if let kind = query.kind { sql += " AND u.kind = \(kind)" }
        if let parent = query.parent { sql += " AND u.parent_id = \(try key(of: parent))" }
        if let tag = query.tag {
            sql +=
                " AND EXISTS (SELECT 1 FROM item_tag WHERE item_id = u.item_id AND user_id = u.user_id AND tag = \(tag))"
        }
        if let id = query.id { sql += " AND u.item_id = \(try db.locate(id, for: user)?.key)" }
        if query.listsVideosOnce { sql += " AND \(VideoCopies.isFirst)" }
        switch query.shelf {
        case .started: sql += " AND u.position > 0 AND u.played = 0"
        case .inbox: sql += " AND u.inbox = 1 AND u.played = 0"
        case .queue: sql += " AND \(ListStore.contains("u", in: .upNext))"
        case .recent: sql += " AND u.location_at IS NOT NULL"
        case nil: break
        }
        if let playlist = query.playlist { sql += " AND \(ListStore.contains("u", in: playlist))" }
        if let rule = query.rule {
            let conditions = RuleConditions(rule: rule, reader: self)
            sql += " AND \(try conditions.origin()) AND \(conditions.bounds)"
        }
        if let since = query.since { sql += " AND u.sort_key >= \(since)" }
        if query.isInProgress {
            sql += """
                 AND (u.put_away_at >= u.position_at) IS NOT TRUE
                AND (u.position >= \(Self.sampleSeconds) OR u.position * 4 >= (SELECT duration FROM item WHERE id = u.item_id))
                """
        }
        if let conditions = query.places.conditions {
            sql += " AND EXISTS (SELECT 1 FROM place p WHERE p.item_id = u.item_id AND \(conditions))"
        }
        for condition in query.books.conditions { sql += " AND \(condition)" }
        if query.isPlayable {
            let kinds = Item.Kind.allCases.filter { $0.traits.opensIn == .player }.map { "\($0)" as SQL }
            sql += " AND +u.kind IN (\(kinds.joined(separator: ", ")))"
        }
        if query.order == .title { sql += " AND u.title_key IS NOT NULL AND u.kind = \(query.kind ?? .book)" }
        switch query.filter {
        case .unplayed: sql += " AND u.played = 0"
        case .played: sql += " AND u.played = 1"
        case .heard: sql += " AND (u.played OR u.position > 0) AND u.kind != \(Item.Kind.book)"
        case .downloaded:
            let isOriginal: SQL = "variant = \(ItemFile.original)"
            sql +=
                " AND EXISTS (SELECT 1 FROM downloaded_file WHERE item_id = u.item_id AND \(isOriginal) AND NOT is_missing)"
        case nil: break
        }
        return sql
    }

    private func decode(_ row: inout Row, key: ItemKey, isBrief: Bool) throws -> LibraryItem {
        let id: String = try row.next()
        let parent: String? = row.optional()
        var item = LibraryItem(id: id, metadata: try metadata(&row, isBrief: isBrief), state: try state(&row))
        item.parent = parent
        let edits: BookEdits? = try row.optional(String.self).map(PackedColumn.decode)
        if item.book != nil, appliesEdits { edits?.apply(to: &item) }
        let rating: Double? = row.optional()

        let isInPlaylist: Bool = try row.next()
        if isInPlaylist { item.state.playlistRanks = try PlaylistStore(db: db, userID: user.id).ranks(of: key) }
        if item.kind.isSubscription {
            item.state.unplayedCount =
                try db.value("SELECT count FROM unplayed_count WHERE user_id = \(user.id) AND parent_id = \(key)") ?? 0
        }
        let hasFiles: Bool = try row.next()
        let files = hasFiles ? try FileStore(db: db, viewer: user).files(of: key) : []
        let main = files.main(in: folder, preferring: item.kind == .book ? item.bookFormat : nil)
        item.file = main?.path
        item.fileBytes = main?.size
        if var book = item.book {
            if appliesEdits { book.rating = rating ?? book.rating }
            book.formats = files.formats.nonEmpty
            item.metadata.details = .book(book)
            item.metadata.mediaType = main?.format?.mediaType ?? item.mediaType
            if main != nil, let parts = book.parts { item.fileBytes = parts.reduce(0) { $0 + $1.bytes } }
        }
        item.download = download(of: id, &row)
        item.state.pairedWith = try pair(of: item, given: row.optional())
        item.transcriptOrigin = row.optional()
        return item
    }

    /// Only the book's row names the other, and a pair counts only while the user has both.
    private func pair(of item: LibraryItem, given audiobook: String?) throws -> String? {
        guard item.kind == .audiobook else {
            return try audiobook.flatMap { try db.locate($0, for: user)?.isRemoved == false ? $0 : nil }
        }
        return try db.value(
            """
            SELECT public_id FROM user_item INDEXED BY user_item_paired CROSS JOIN item ON id = item_id
            WHERE paired_with = \(item.id) AND user_id = \(user.id) AND removed = 0
            """)
    }

    private func metadata(_ row: inout Row, isBrief: Bool) throws -> Item {
        var item = Item(kind: try row.next(), title: try row.next())
        item.creators = PackedColumn.split(row.optional())
        item.url = row.optional()
        item.mediaURL = row.optional()
        item.mediaType = row.optional()
        item.imageURL = row.optional()
        item.guid = row.optional()
        item.parentTitle = row.optional()
        item.published = row.optional()
        item.durationSeconds = row.optional()
        item.details = try details(of: item.kind, &row, isBrief: isBrief)
        return item
    }

    private func state(_ row: inout Row) throws -> UserState {
        var state = UserState()
        state.tags = PackedColumn.split(row.optional()).map(Tag.init(key:)).sorted()
        state.positionSeconds = row.optional()
        state.location = try row.optional(String.self).map(PackedColumn.decode)
        state.isPlayed = try row.next()
        state.isInInbox = try row.next()
        state.queueRank = row.optional()
        let rules = DownloadRules(fetchNewest: try row.next(), deleteAfterPlaying: try row.next())
        state.rules = rules == DownloadRules() ? nil : rules
        state.hidesShorts = try row.next()
        state.preferences = try row.optional(String.self).map(PackedColumn.decode)
        state.isPutAway = row.optional() ?? false
        return state
    }

    private func download(of id: String, _ row: inout Row) -> DownloadStatus? {
        let state: DownloadStatus.State? = row.optional()
        let error: ErrorRecord? = row.optional()
        return state.map { DownloadStatus(state: $0, error: error).withProgress(of: id, in: folder) }
    }

    /// The stored details, with what the library has learnt from reading the feed.
    private func details(of kind: Item.Kind, _ row: inout Row, isBrief: Bool) throws -> Item.Details? {
        let json: String? = row.optional()
        let isUnlisted: Bool = try row.next()
        let childCount: Int? = row.optional()
        let lastChecked: Date? = row.optional()
        let lastError: ErrorRecord? = row.optional()
        if kind.isSubscription {
            var show: ShowDetails = try json.map(PackedColumn.decode) ?? ShowDetails()
            show.episodeCount = childCount
            show.lastChecked = lastChecked
            show.lastError = lastError
            return .show(show)
        }
        if kind == .episode {
            guard !isBrief else { return nil }
            var episode: EpisodeDetails = try json.map(PackedColumn.decode) ?? EpisodeDetails()
            episode.unlisted = isUnlisted ? true : nil
            return .episode(episode)
        }
        return try json.map { try PackedColumn.decodeDetails($0, of: kind) }
    }
}

extension Connection {
    /// Finds an item that the user has or once had, following a merge of subscriptions.
    ///
    /// - Parameter id: Its own, or for a place that of the change that made it.
    func locate(_ id: String, for user: User) throws -> (key: ItemKey, isRemoved: Bool)? {
        if UUID(uuidString: id) != nil {
            return try first(
                "SELECT item_id, removed FROM change JOIN user_item USING (item_id, user_id) WHERE user_id = \(user.id) AND id = \(id.lowercased()) AND field = 'checkin'"
            ) { (try $0.next(), try $0.next()) }
        }
        return try first(
            """
            SELECT u.item_id, u.removed FROM item i
            LEFT JOIN item_redirect r ON r.user_id = \(user.id) AND r.old_id = i.id
            JOIN user_item u ON u.user_id = \(user.id) AND u.item_id IN (i.id, r.new_id)
            WHERE i.public_id = \(id) ORDER BY u.item_id = i.id DESC
            """
        ) { (try $0.next(), try $0.next()) }
    }

    func kind(of key: ItemKey) throws -> Item.Kind? {
        try value("SELECT kind FROM item WHERE id = \(key)")
    }

    func publicID(of key: ItemKey) throws -> String {
        guard let id: String = try value("SELECT public_id FROM item WHERE id = \(key)") else {
            throw LibraryError.noSuchItem(String(key))
        }
        return id
    }
}
