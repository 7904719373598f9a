/// One page of results.
public struct Page<Item: Sendable>: Sendable {
    /// The results, in the service's order. There may be none.
    public var items: [Item]
    /// The cursor of the following page; nil on the last.
    public var next: String?

    /// Makes a page.
    public init(items: [Item], next: String? = nil) {
        self.items = items
        self.next = next
    }
}

extension Page: Equatable where Item: Equatable {}
extension Page: Codable where Item: Codable {}

/// Results, a page at a time. Nothing is requested until a page is asked for, and no item comes twice.
///
///     for try await page in youTube.search("surfing").prefix(2) {
///         show(page.items)
///     }
///
/// Cancelling the task cancels the request, and throws `CancellationError`.
public struct Pages<Item: Identifiable & Sendable>: AsyncSequence, Sendable where Item.ID: Sendable {
    private let load: @Sendable (_ cursor: String?) async throws -> Page<Item>

    /// Makes pages from a function that loads one. The first has no cursor.
    public init(load: @escaping @Sendable (_ cursor: String?) async throws -> Page<Item>) {
        self.load = load
    }

    /// The page at a `next` that was kept from earlier, or the first. It may repeat items of other pages.
    public func page(at cursor: String? = nil) async throws -> Page<Item> {
        try await load(cursor)
    }

    /// Starts at the first page.
    public func makeAsyncIterator() -> Iterator {
        Iterator(pages: self)
    }

    /// A place in the pages. After an error it stays where it was, so `next()` tries that page again.
    public struct Iterator: AsyncIteratorProtocol, Sendable {
        fileprivate let pages: Pages
        private var cursor: String?
        private var usedCursors: Set<String> = []
        private var seen: Set<Item.ID> = []
        private var isFinished = false

        fileprivate init(pages: Pages) {
            self.pages = pages
        }

        /// The next page, or nil after the last.
        public mutating func next() async throws -> Page<Item>? {
            guard !isFinished else { return nil }
            try Task.checkCancellation()
            var page = try await pages.page(at: cursor)
            // An empty page ends it too: YouTube goes on handing out cursors, and each costs a search.
            if page.items.isEmpty || page.next.map({ !usedCursors.insert($0).inserted }) == true { page.next = nil }
            page.items = page.items.filter { seen.insert($0.id).inserted }
            (cursor, isFinished) = (page.next, page.next == nil)
            return page
        }
    }
}
