import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// Finds an export's items in this library, and makes those that it lacks, inside a transaction. It fetches nothing.
struct ExportedItemFinder {
    private let export: ExportedLibrary
    /// The exported ids of the items that have changes.
    private let touched: Set<String?>
    private let writer: ChangeWriter
    private var placeMatcher: PlaceMatcher

    private var db: Connection { writer.db }
    private var user: User { writer.user }
    private var books: BookStore { BookStore(db: db, user: user, now: writer.now) }

    init(export: ExportedLibrary, touched: Set<String?>, writer: ChangeWriter) {
        self.export = export
        self.touched = touched
        self.writer = writer
        placeMatcher = PlaceMatcher(for: writer.user)
    }

    /// By their exported ids. One that the feed lacks comes back for this user alone, if they did anything with it.
    func episodes(_ episodes: [LibraryItem], under feed: ItemKey) throws -> [String?: ItemKey] {
        let stored = try StoredEpisode.all(under: feed, of: user, in: db)
        let matches = EpisodeMatching.match(episodes.map { EpisodeIdentity($0.metadata) }, to: stored.map(\.identity))
        let isRemoved = try !db.isSubscribed(user, to: feed)
        var keys: [String?: ItemKey] = [:]
        for (old, index) in zip(episodes, matches) {
            if let index {
                keys[old.id] = stored[index].key
                if old.isInInbox { try returnToInbox(stored[index].key) }
            } else if touched.contains(old.id), old.kind == .episode || isRemoved {
                keys[old.id] = try insert(old, under: feed, isRemoved: isRemoved)
            }
        }
        return keys
    }

    /// Whether the user has removed a show, channel, book, video or photo here since the export was made.
    func isRemovedSinceExport(_ old: LibraryItem) throws -> Bool {
        let key =
            if old.kind.isShelved {
                try knownBook(old)
            } else if old.kind.isSubscription {
                try knownFeed(old)
            } else {
                try old.guid.flatMap { try db.savable(guid: $0, for: user) }
            }
        return try db.exists(
            """
            SELECT 1 FROM user_item JOIN change USING (item_id, user_id)
            WHERE item_id = \(key) AND user_id = \(user.id) AND removed AND field = \(Action.remove.field)
            AND at >= \(export.exported.flatMap(Timestamp.parseISO8601))
            """)
    }

    /// A book with no file here waits for it, and is known by its content when it comes. Nil for one that the user has
    /// removed here since.
    func book(_ old: LibraryItem) throws -> (key: ItemKey, isNew: Bool)? {
        guard try !isRemovedSinceExport(old) else { return nil }
        guard let key = try knownBook(old) else { return (try createBook(old), true) }
        return (key, try writer.restoreIfRemoved(key))
    }

    /// Another person's check-in comes along only if the user tagged it, and then as a private saved place.
    /// Nil for one that the user has deleted here.
    mutating func place(_ old: LibraryItem) throws -> (key: ItemKey, isNew: Bool)? {
        var item = try old.metadata.validatedPlace()
        let identity = PlaceStore.identity(of: item)
        if let known = try placeMatcher.next(identity, in: db) { return known.isDeleted ? nil : (known.key, false) }
        if try db.exists("SELECT 1 FROM erased_place WHERE user_id = \(user.id) AND digest = \(identity)") {
            return nil
        }
        var place = item.place ?? PlaceDetails()
        if item.creators != [export.profile?.displayName ?? export.user] || place.anonymous == true {
            guard touched.contains(old.id) else { return nil }
            place.private = true
            place.imported = true
            place.anonymous = nil
            place.picture = nil
        }
        place.picture = try place.picture.map(PictureID.checked)
        place.distanceMeters = nil
        item.details = .place(place)
        let key = try PlaceStore(db: db).create(item, by: user, at: writer.now)
        placeMatcher.noteCreated(key, with: identity)
        return (key, true)
    }

    /// A show, channel, book or video that had been removed. If it is new here it starts out removed, and otherwise it
    /// stays as it is. Nil if it cannot be named, as a feed that was a file on the other computer cannot.
    func removedItem(_ old: LibraryItem) throws -> ItemKey? {
        let key: ItemKey
        if old.kind.isShelved {
            if let known = try knownBook(old) { return known }
            key = try createBook(old)
        } else {
            guard let found = try old.kind.isSubscription ? feed(old) : video(old) else { return nil }
            key = found
            let arrival = UserItemStore.Arrival(isSaved: old.kind == .video)
            guard try userItems.add(key, kind: old.kind, sortedAt: old.published ?? writer.now, arrival) else {
                return key
            }
        }
        try writer.apply(.remove, on: key, madeAt: .distantPast)
        return key
    }

    private var userItems: UserItemStore { UserItemStore(db: db, userID: user.id) }

    /// A new one is the user's own, since nobody else should be given what only a file says that it holds.
    private func feed(_ old: LibraryItem) throws -> ItemKey? {
        if let known = try knownFeed(old) { return known }
        return try old.url.map {
            try FeedStore(db: db, now: writer.now).create(
                ItemRecord(old.metadata), at: WebAddress($0), ownerID: user.id)
        }
    }

    /// The feed that the user has, or else once had, at its address.
    private func knownFeed(_ old: LibraryItem) throws -> ItemKey? {
        try db.value(
            """
            SELECT feed_id FROM feed_address JOIN user_item ON item_id = feed_id AND user_id = \(user.id)
            WHERE url = \(old.url) ORDER BY removed
            """)
    }

    /// A new one is blank, and YouTube is asked about it when it is saved again.
    private func video(_ old: LibraryItem) throws -> ItemKey? {
        guard let video = old.video else { return nil }
        if let known = try db.savable(guid: video.guid, for: user) { return known }
        let key = try ItemWriter(db: db).insert(ItemRecord(Item(videoID: video.videoID)))
        try db.run("INSERT INTO api_video VALUES (\(key), NULL, 0)")
        return key
    }

    private func insert(_ old: LibraryItem, under feed: ItemKey, isRemoved: Bool) throws -> ItemKey? {
        guard try old.kind == .episode || db.isOwnFeed(feed, of: user) else { return try removedItem(old) }
        return try FeedStore(db: db, now: writer.now)
            .insertUnlisted(old.metadata, under: feed, for: user, removal: isRemoved ? .withParent : [])
    }

    private func returnToInbox(_ key: ItemKey) throws {
        let isDecided = try db.exists(
            "SELECT 1 FROM change WHERE user_id = \(user.id) AND item_id = \(key) AND field = \(Action.dismiss.field)")
        if !isDecided { try writer.apply(.undismiss, on: key, madeAt: .distantPast) }
    }

    private func knownBook(_ old: LibraryItem) throws -> ItemKey? {
        try db.book(of: user, where: "hash = \(export.books[old.id]?.hash)")
            ?? db.book(of: user, where: "listing = \(listing(of: old))")
    }

    private func createBook(_ old: LibraryItem) throws -> ItemKey {
        // The user's edits follow as changes, so that they can still be taken back.
        let unedited = export.books[old.id]?.unedited?.item
        let metadata = unedited?.kind == old.kind ? unedited?.metadata : nil
        let key = try books.create(ItemRecord(metadata ?? old.metadata), listing: listing(of: old))
        try db.run("UPDATE book SET hash = \(export.books[old.id]?.hash) WHERE item_id = \(key)")
        return key
    }

    /// With neither a catalog's entry nor a file to go by, its title stands in.
    private func listing(of book: LibraryItem) -> String? {
        let identity = export.books[book.id]
        return identity?.listing ?? (identity?.hash == nil ? book.title.folded + "\n" : nil)
    }
}
