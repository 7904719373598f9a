import Foundation
import SatchelBase
import SatchelModel

/// Which items to list: newest first, best first when there is `text`, or in the order of their `shelf`.
package struct ItemQuery: Sendable {
    package enum Shelf: String, CaseIterable, Sendable {
        /// Begun and not finished, last played first.
        case started
        /// New since subscribing, and neither dismissed nor played.
        case inbox
        /// Up next, in the user's order.
        case queue
        /// Books that have been opened, last read first.
        case recent
    }

    package enum Filter: String, CaseIterable, Sendable {
        case unplayed, played, downloaded
        /// Played or begun.
        case heard
    }

    package enum Order: String, CaseIterable, Sendable {
        case newest, oldest
        /// It lists books, or with that `kind` audiobooks.
        case title
        /// These list both: by the surname of the first author, and the best rated first.
        case author, rating
        /// By series and number. It needs a series, an author or a narrator.
        case series
        /// By season and number, as a serial is heard. It needs a `parent`, and no shelf.
        case episode
        /// These three list shows or channels: by their newest item, from A to Z, and with the most unplayed first.
        case latest, name, unplayed

        var isForBooks: Bool { [.title, .author, .rating, .series].contains(self) }
        var isForSubscriptions: Bool { self == .latest || self == .name || self == .unplayed }
    }

    /// The most that one page holds.
    package static let pageLimit = 1000

    package var kind: Item.Kind?
    package var tag: Tag?
    /// The id of a show or channel.
    package var parent: String?
    /// Words that must all occur in the title or notes.
    package var text: String?
    package var shelf: Shelf?
    /// It gives the order too.
    package var playlist: ListID?
    /// Only its shows, tags, played state and lengths count here.
    package var rule: EpisodeRule?
    /// Leaves out what is older.
    package var since: Date?
    /// Leaves out what has only been sampled, or has been put away.
    package var isInProgress = false
    /// In an order for subscriptions, text that the title must contain, in any case or accents.
    package var named: String?
    package var filter: Filter?
    package var order = Order.newest
    package var places = PlaceFilter()
    package var books = BookFilter()
    /// Leaves out what Satchel's own player cannot play.
    package var isPlayable = false
    /// Lists a video once for each channel and playlist that has it.
    package var includesCopies = false
    /// Narrows the list to one item, which tells whether it still belongs there.
    package var id: String?
    /// In the order `episode`, the id of the one that the list starts after.
    package var after: String?
    /// Leaves out an episode's details, for a list that does not show them.
    package var isBrief = false
    /// Gives each item the beginning of its notes as its description.
    package var hasSummaries = false
    package var limit: Int
    /// The `next` of the page before.
    package var cursor: String?

    package init(
        kind: Item.Kind? = nil, tag: Tag? = nil, parent: String? = nil, text: String? = nil, shelf: Shelf? = nil,
        playlist: ListID? = nil, filter: Filter? = nil, limit: Int = .max
    ) {
        self.kind = kind
        self.tag = tag
        self.parent = parent
        self.text = text
        self.shelf = shelf
        self.playlist = playlist
        self.filter = filter
        self.limit = limit
    }

    var pageSize: Int { min(max(limit, 1), Self.pageLimit) }

    /// A list that names what it holds, such as a channel's or a tag's, has whichever copies of a video it names.
    var listsVideosOnce: Bool {
        !includesCopies && kind ?? .video == .video && parent == nil && tag == nil && id == nil && rankedList == nil
    }

    var needsFacets: Bool { books != BookFilter() || order.isForBooks && order != .title }

    /// The list whose ranks give the order, if one does.
    var rankedList: ListID? { playlist ?? (shelf == .queue ? .upNext : nil) }

    /// The same query, with what it leaves unsaid spelled out: a playlist's rule, or a series' order.
    func resolved(by reader: ItemReader, now: Date) throws -> ItemQuery {
        if let playlist { return try resolved(playlist, by: reader, now: now) }
        var query = self
        if order == .newest, books.names[.series] != nil, shelf == nil { query.order = .series }
        return query
    }

    private func resolved(_ playlist: ListID, by reader: ItemReader, now: Date) throws -> ItemQuery {
        let found = try PlaylistStore(db: reader.db, userID: reader.user.id).playlist(playlist)
        guard rule == nil, shelf == nil, order == .newest else {
            throw LibraryError.invalid(Message("a playlist has its own order and rule, and takes no shelf"))
        }
        guard let rule = found.rule else { return self }
        guard kind ?? .episode == .episode else { throw LibraryError.wrongKind(kind ?? .episode) }
        var query = self
        query.playlist = nil
        query.rule = rule
        query.kind = .episode
        query.since = rule.maxAgeDays.map { now - Double($0) * 86_400 }
        query.order = rule.order == .oldest ? .oldest : .newest
        return query
    }
}

package struct ItemPage: Encodable, Sendable {
    package var items: [LibraryItem]
    /// The cursor of the following page, if there is one.
    package let next: String?
}

extension LibraryError {
    static let badCursor = LibraryError.invalid(
        Message("the cursor is not one that this list gave out"), code: .invalidCursor)
}
