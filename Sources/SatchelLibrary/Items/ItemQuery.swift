import SatchelKit

/// Which items to list: newest first, or best first when there is `text`.
package struct ItemQuery: Sendable {
    /// The most that one page holds.
    package static let pageLimit = 1000

    package var kind: Item.Kind?
    package var tag: Tag?
    /// The id of a show or channel.
    package var parent: String?
    /// Words that must all occur in the title or notes.
    package var text: String?
    package var limit: Int
    /// The `next` of the page before.
    package var cursor: String?

    package init(kind: Item.Kind? = nil, tag: Tag? = nil, parent: String? = nil, text: String? = nil, limit: Int = .max)
    {
        self.kind = kind
        self.tag = tag
        self.parent = parent
        self.text = text
        self.limit = limit
    }

    var pageSize: Int { min(max(limit, 1), Self.pageLimit) }
}

package struct ItemPage: Encodable, Sendable {
    package var items: [Item]
    /// The cursor of the following page, if there is one.
    package let next: String?
}

extension LibraryError {
    static let badCursor = LibraryError.invalid("the cursor is not one that this list gave out")
}
