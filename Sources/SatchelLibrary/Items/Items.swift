import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

package struct TagCount: Equatable, Encodable, Sendable {
    package let name: Tag
    package let count: Int
}

/// Reads one user's items.
package struct Items: Sendable {
    let library: Library
    let user: User

    /// One item, with its description.
    package func item(_ id: String) async throws -> LibraryItem {
        try await read { try $0.describedItem($0.key(of: id)) }
    }

    /// Gives each result from outside that the user already has its id and their state.
    package func identifying(_ results: [Item]) async throws -> [AnyItem] {
        try await read { reader in
            try results.map { result in
                guard let key = try ownKey(of: result, in: reader.db) else { return .found(result) }
                let own = try reader.item(key, isBrief: true)
                return .kept(LibraryItem(id: own.id, metadata: result, state: own.state))
            }
        }
    }

    /// A page in which, if it is a search's, the first books and notes have the passage that matched.
    package func pageWithPassages(_ query: ItemQuery) async throws -> ItemPage {
        var page = try await page(query)
        if let text = query.text { page.items = try await addingPassages(to: page.items, for: text) }
        return page
    }

    func addingPassages(to results: [LibraryItem], for query: String) async throws -> [LibraryItem] {
        let finder = PassageFinder(library: library, user: user, query: query)
        let candidates = Array(results.prefix(50))
        let annotated = try await read { try $0.idsWithNotes(among: candidates.map(\.id)) }
        let transcribed = try await read { try TranscriptStore(db: $0.db).idsWithText(among: candidates.map(\.id)) }
        let first = try await candidates.concurrentMap(atOnce: 4) { item in
            guard item.kind.traits.opensIn == .reader || annotated.contains(item.id) || transcribed.contains(item.id)
            else { return item }
            var item = item
            item.match = try? await finder.passage(in: item)
            return item
        }
        return first + results.dropFirst(first.count)
    }

    /// Says of the first few results why they match, if their titles do not: it quotes their publishers' notes.
    func addingExcerpts(to results: [LibraryItem], for query: String) async throws -> [LibraryItem] {
        let first = try await read { reader in
            try results.prefix(5).map { item in
                guard item.match == nil, !PassageFinder.isInHeading(query, of: item),
                    let notes = try reader.notes(reader.key(of: item.id))
                else { return item }
                var item = item
                item.match = PassageFinder.passage(
                    for: query, in: String(HTMLText.plainText(of: notes).unicodeScalars.prefix(20_000)))
                return item
            }
        }
        return first + results.dropFirst(first.count)
    }

    /// These items, in this order.
    package func items(_ ids: [String]) async throws -> [LibraryItem] {
        try await read { reader in try ids.map { try reader.item(reader.key(of: $0, evenIfRemoved: true)) } }
    }

    /// The user's video or photo with this GUID, if they have it.
    func saved(guid: String) async throws -> LibraryItem? {
        try await read { reader in try ownKey(guid: guid, in: reader.db).map(reader.describedItem) }
    }

    private func ownKey(of result: Item, in db: Connection) throws -> ItemKey? {
        if result.kind.isSubscription {
            return try result.url.flatMap { try db.subscribedFeed(at: WebAddress($0), of: user)?.key }
        }
        if result.book != nil {
            return try db.book(of: user, where: "listing = \(result.guid) AND u.removed = 0")
        }
        return try result.guid.flatMap { try ownKey(guid: $0, in: db) }
    }

    private func ownKey(guid: String, in db: Connection) throws -> ItemKey? {
        guard let key = try db.savable(guid: guid, for: user) else { return nil }
        return try db.isSubscribed(user, to: key) ? key : nil
    }

    /// A description that is plain text, as inert HTML.
    package static func notes(from description: String) -> String {
        Sanitizer.clean(Entities.escape(description), seekingWithin: nil)
    }

    /// The publisher's notes as inert HTML, in which an episode's timestamps are links.
    package func notes(of id: String) async throws -> String? {
        let (item, html) = try await read { reader in
            let key = try reader.key(of: id)
            return (try reader.item(key), try reader.notes(key))
        }
        let duration = item.kind.traits.opensIn == .player ? item.durationSeconds ?? .max : nil
        return html.flatMap { Sanitizer.clean($0, seekingWithin: duration).nonEmpty }
    }

    /// The kinds that the user has something of.
    package func kinds() async throws -> [Item.Kind] {
        try await read { reader in
            try Item.Kind.allCases.filter {
                try reader.db.exists(
                    "SELECT 1 FROM user_item u WHERE \(try reader.conditions(of: ItemQuery(kind: $0)))")
            }
        }
    }

    package func page(_ query: ItemQuery) async throws -> ItemPage {
        // Reading must go on working when the disk is full.
        if query.text != nil || query.kind == .place { try? await library.townNaming.catchUp() }
        if query.text != nil { try await library.searchIndex.catchUp() }
        if query.needsFacets { try await library.facetIndex.catchUp() }
        let page = try await storedPage(query)
        guard query.filter == .downloaded, page.items.contains(where: { $0.file == nil }) else { return page }
        try? await library.housekeeping.checkFiles()
        return try await storedPage(query)
    }

    private func storedPage(_ query: ItemQuery) async throws -> ItemPage {
        try await read { reader in
            let query = try query.resolved(by: reader, now: library.now())
            let (keys, next) = try Self.keys(for: query, reader)
            let items = try keys.map { key in
                var item = try reader.item(key, isBrief: query.isBrief)
                if query.hasSummaries { item.metadata.description = try reader.summary(of: key) }
                return query.places.measuring(item)
            }
            return ItemPage(items: items, next: next)
        }
    }

    private static func keys(for query: ItemQuery, _ reader: ItemReader) throws -> (keys: [ItemKey], next: String?) {
        if query.text != nil { return try ItemSearch(reader, query).page() }
        if let centre = query.places.centre {
            return try NearbyListing(reader: reader, query: query, centre: SpherePoint(centre)).page()
        }
        if query.order.isForSubscriptions { return try SubscriptionListing(reader: reader, query: query).page() }
        guard query.named == nil else {
            throw LibraryError.invalid(Message("named needs the order latest, name or unplayed"))
        }
        return try ItemListing(reader, query).page()
    }

    /// Passes what matches to `body` page by page, up to `query.limit` items in all.
    package func forEachPage(_ query: ItemQuery, _ body: ([LibraryItem]) async throws -> Void) async throws {
        var (query, remaining) = (query, query.limit)
        repeat {
            try Task.checkCancellation()
            query.limit = min(remaining, ItemQuery.pageLimit)
            let page = try await page(query)
            try await body(page.items)
            (query.cursor, remaining) = (page.next, remaining - page.items.count)
        } while query.cursor != nil && remaining > 0
    }

    package func all(_ query: ItemQuery) async throws -> [LibraryItem] {
        var items: [LibraryItem] = []
        try await forEachPage(query) { items += $0 }
        return items
    }

    /// Passes what matches to `write` as the pieces of one JSON array, a line for each item.
    package func writeJSONArray(
        of query: ItemQuery, to write: (Data) async throws -> Void,
        adjusting adjust: (LibraryItem) -> LibraryItem = { $0 }
    ) async throws {
        let encoder = JSONEncoder.satchel()
        var separator = "[\n"
        try await forEachPage(query) { items in
            var piece = Data()
            for item in items {
                piece.append(contentsOf: exchange(&separator, with: ",\n").utf8)
                piece.append(try encoder.encode(adjust(item)))
            }
            try await write(piece)
        }
        try await write(Data((separator == "[\n" ? "[]" : "\n]").utf8))
    }

    /// The tags in use, in tag order.
    package func tags() async throws -> [TagCount] {
        try await library.database.read { db in
            try db.all("SELECT tag, count FROM tag_count WHERE user_id = \(user.id) AND count > 0") {
                TagCount(name: try $0.next(), count: try $0.next())
            }
        }.sorted { $0.name < $1.name }
    }

    func read<Value: Sendable>(_ body: @escaping @Sendable (ItemReader) throws -> Value) async throws -> Value {
        try await library.database.read { try body(ItemReader(db: $0, user: user, folder: library.folder)) }
    }
}
