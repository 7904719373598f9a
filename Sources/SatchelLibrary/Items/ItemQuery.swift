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
    }

    package enum Order: String, CaseIterable, Sendable {
        case newest, oldest
        /// It lists books alone.
        case title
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
    package var filter: Filter?
    package var order = Order.newest
    package var places = PlaceFilter()
    /// Narrows the list to one item, which tells whether it still belongs there.
    package var id: String?
    /// Leaves out an episode's details, for a list that does not show them.
    package var isBrief = false
    package var limit: Int
    /// The `next` of the page before.
    package var cursor: String?

    package init(
        kind: Item.Kind? = nil, tag: Tag? = nil, parent: String? = nil, text: String? = nil, shelf: Shelf? = nil,
        filter: Filter? = nil, limit: Int = .max
    ) {
        self.kind = kind
        self.tag = tag
        self.parent = parent
        self.text = text
        self.shelf = shelf
        self.filter = filter
        self.limit = limit
    }

    var pageSize: Int { min(max(limit, 1), Self.pageLimit) }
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
