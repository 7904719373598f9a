import Foundation
import SQLite
import SatchelFeeds
import SatchelKit

/// Reads `export json` back: finds or makes each item, and then applies the changes to it with their own times.
struct ExportReader: Sendable {
    private let library: Library
    private let user: User
    private let export: ExportedLibrary
    /// The exported ids of the items that have changes.
    private let touched: Set<String?>

    init(_ bytes: [UInt8], named name: String, library: Library, user: User) throws {
        (self.library, self.user) = (library, user)
        do { export = try JSONDecoder().decode(ExportedLibrary.self, from: Data(bytes)) } catch let error
            as DecodingError
        {
            throw LibraryError.invalid("\(name): this export cannot be read: \(error.summary)")
        }
        guard export.version == 1 else {
            throw LibraryError.invalid("\(name): this export is from a newer version of Satchel")
        }
        touched = Set(export.changes.map { try? $0.change.get().item })
    }

    /// - Parameter addLink: Adds a show, channel, video or photo by its address.
    func add(using addLink: ([Item]) async throws -> [AddReport]) async throws -> AddReport {
        for picture in export.pictures.values { _ = try await library.pictures(of: user).add(Array(picture)) }
        let all = (export.items + export.removed).map(\.item)
        // A channel's feed has only its latest videos, so those that the user did something with are saved.
        let isLinked = { (item: Item) in item.parent == nil || item.kind == .video && touched.contains(item.id) }
        let linked = all.filter { isLinked($0) && ![.book, .place, .episode].contains($0.kind) }
        let reports = try await addLink(linked)
        let roots = zip(linked, reports).compactMap { old, report in report.entries.first?.item.id.map { (old, $0) } }
        let (own, failures) = try await library.database.write { db in try restore(all, roots: roots, in: db) }
        var report = AddReport(merging: reports + [AddReport(entries: own)])
        report.failures += failures
        return report
    }

    private func restore(_ all: [Item], roots: [(old: Item, id: String)], in db: Connection) throws -> (
        [AddReport.Entry], [Failure]
    ) {
        let (reader, writer) = (
            ItemReader(db: db, user: user, folder: library.folder), ChangeWriter(db: db, user: user, now: library.now())
        )
        let children = Dictionary(grouping: all, by: \.parent)
        var (keys, made, failures) = ([String?: ItemKey](), [(key: ItemKey, isNew: Bool)](), [Failure]())
        for (old, id) in roots {
            let key = try reader.key(of: id)
            keys[old.id] = key
            guard let episodes = children[old.id] else { continue }
            guard try FeedRecord.with(key: key, in: db)?.hasBeenRead == true else {
                let advice =
                    "what you did with its episodes is not restored yet; add this file again once the feed works"
                if episodes.contains(where: { touched.contains($0.id) }) {
                    failures.append(Failure(title: old.title, LibraryError.invalid(advice)))
                }
                continue
            }
            keys.merge(try match(episodes, under: key, writer)) { $1 }
        }
        var matcher = PlaceMatcher(for: user)
        for old in children[nil] ?? [] where old.kind == .book || old.kind == .place {
            guard let found = try old.kind == .book ? book(old, in: db) : place(old, &matcher, in: db) else {
                continue
            }
            keys[old.id] = found.key
            made.append(found)
        }
        for change in try export.changes.map({ try $0.change.get() }) {
            guard let key = keys[change.item] else { continue }
            _ = try writer.apply(
                Change(id: change.id, at: change.at, item: db.publicID(of: key), action: change.action))
        }
        for id in export.pictures.keys { try PictureUse(db: db, now: writer.now).noteAttached(id, by: user) }
        return (try made.map { AddReport.Entry(item: try reader.item($0.key), isNew: $0.isNew) }, failures)
    }

    /// An episode that its feed has dropped comes back for this user alone, if they did anything with it.
    private func match(_ episodes: [Item], under feed: ItemKey, _ writer: ChangeWriter) throws -> [String?: ItemKey] {
        let db = writer.db
        let stored = try StoredEpisode.all(
            where: "i.id IN (SELECT item_id FROM user_item WHERE user_id = \(user.id) AND parent_id = \(feed))", in: db)
        var keys: [String?: ItemKey] = [:]
        for (old, index) in zip(
            episodes, EpisodeMatching.match(episodes.map(EpisodeIdentity.init), to: stored.map(\.identity)))
        {
            if let index {
                keys[old.id] = stored[index].key
                if old.isInInbox,
                    try !db.exists(
                        "SELECT 1 FROM change WHERE user_id = \(user.id) AND item_id = \(stored[index].key) AND field = 'inbox'"
                    )
                {
                    try writer.apply(.undismiss, on: stored[index].key, madeAt: Date(timeIntervalSince1970: 0))
                }
            } else if old.kind == .episode, touched.contains(old.id) {
                // With no parent of its own, it is not among what the feed gives to other users.
                let key = try ItemWriter(db: db).insert(ItemRecord(old))
                try db.run("UPDATE item SET unlisted = 1 WHERE id = \(key)")
                try db.run(
                    """
                    INSERT INTO user_item (item_id, user_id, kind, parent_id, sort_key)
                    VALUES (\(key), \(user.id), \(old.kind), \(feed), \(old.published ?? writer.now))
                    """)
                keys[old.id] = key
            }
        }
        return keys
    }

    /// A book with no file here waits for it, and is known by its content when it comes.
    private func book(_ old: Item, in db: Connection) throws -> (key: ItemKey, isNew: Bool) {
        let (store, identity) = (BookStore(db: db, user: user, now: library.now()), export.books[old.id ?? ""])
        let listing = identity?.listing ?? (identity?.hash == nil ? old.title.folded + "\n" : nil)
        if let key = try store.find(where: "hash = \(identity?.hash)") ?? store.find(where: "listing = \(listing)") {
            return (key, try store.restore(key))
        }
        let key = try store.create(ItemRecord(old), listing: listing)
        try db.run("UPDATE book SET hash = \(identity?.hash) WHERE item_id = \(key)")
        return (key, true)
    }

    /// Another person's check-in comes along only if the user tagged it, and then as a private saved place.
    private func place(_ old: Item, _ matcher: inout PlaceMatcher, in db: Connection) throws -> (
        key: ItemKey, isNew: Bool
    )? {
        var item = try old.validatedPlace()
        let (store, identity) = (PlaceStore(db: db), PlaceStore.identity(of: item))
        if let known = try matcher.next(identity, in: db) {
            return known.isDeleted ? nil : (known.key, false)
        }
        if try db.exists("SELECT 1 FROM erased_place WHERE user_id = \(user.id) AND digest = \(identity)") {
            return nil
        }
        var place = item.place ?? PlaceDetails()
        if item.creators != [export.user] || place.anonymous == true {
            guard touched.contains(old.id) else { return nil }
            (place.private, place.imported, place.anonymous, place.picture) = (true, true, nil, nil)
        }
        (place.picture, place.distanceMeters) = (try place.picture.map(Pictures.checked), nil)
        (item.details, item.creators) = (.place(place), [user.name])
        let key = try store.create(item, by: user, at: library.now())
        matcher.noteCreated(key, with: identity)
        return (key, true)
    }
}
