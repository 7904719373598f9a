import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Up next, the Inbox, and the whole of the other shelves.
enum ShelfPage {
    static let routes = [Route("GET /shelves/{shelf}", show), Route("POST /shelves/{shelf}/clear", clear)]

    private static let filterNames = ["parent", "tagged", "length"]

    /// A list's totals, between the button that plays it and the one that empties it.
    static func toolbar(summary: HTML, isPlayable: Bool, _ buttons: HTML?) -> HTML {
        let play: HTML =
            "<button type='button' class='button primary' data-play-list>\(icon: "play")\(t("Play"))</button>"
        return
            "<div class='toolbar totals'>\(if: isPlayable, play)<p class='quiet' role='status'>\(summary)</p>\(buttons)</div>"
    }

    /// Script fetches the whole list, so that it can offer Undo and works offline.
    static func clearButton(for shelf: ItemQuery.Shelf, at link: Link) -> HTML {
        let label = shelf == .inbox ? t("Dismiss all") : t("Clear")
        return "<button form='act' class='button' formaction='\(link)' data-clear='\(shelf.rawValue)'>\(label)</button>"
    }

    static func filters(shows: [(String, String)], tags: [Tag], chosen: Fields) -> HTML {
        let minutes = { (count: Int) in t("Up to {length}", ["length": Quantity.length(seconds: Double(count * 60))]) }
        let lengths = [15, 30, 60].map { ("-\($0 * 60)", minutes($0)) } + [("3601-", t("Over an hour"))]
        let menus = [
            ("parent", t("Show", context: "a podcast"), [("", t("All shows"))] + shows),
            ("tagged", t("Tag"), [("", t("Any tag"))] + tags.map { ($0.name, $0.label) }),
            ("length", t("Length"), [("", t("Any length"))] + lengths),
        ].map { name, label, choices in
            HTML.menu(name: name, choices, selected: chosen[name], "aria-label='\(label)' data-submit")
        }
        return """
            <form class="shelf-filters" action="\(ItemQuery.Shelf.inbox.link)" data-in-place>\(menus)\
            <noscript><button class="button">\(t("Filter"))</button></noscript></form>
            """
    }

    private static func query(_ context: UserContext) throws -> (ItemQuery.Shelf, ItemQuery) {
        guard let shelf = ItemQuery.Shelf(rawValue: context.parameter) else {
            throw Problem(.notFound, Message("there is no such shelf"))
        }
        var query = try context.query.itemQuery()
        query.shelf = shelf
        query.isInProgress = shelf == .started
        query.hasSummaries = shelf == .inbox
        return (shelf, query)
    }

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        let (shelf, query) = try query(context)
        var list = try await context.list(query, style: .shelf(shelf))
        list.isSelectable = true
        let empty = HTML.emptyState(
            icon: "check", t("Nothing here"), isFiltered(context) ? t("None match this filter.") : shelf.hint)
        let rows = list.items.isEmpty ? empty : list.html
        guard let tab = ListeningTab(rawValue: shelf.rawValue) else {
            return try await Page(title: shelf.title, section: .home, content: "<h1>\(shelf.title)</h1>\(rows)")
                .response(for: context)
        }

        let tags = try await context.items.tags()
        // Script takes only the rows from a later page or from one item's.
        let isFirstPage = query.cursor == nil && query.id == nil
        let controls = isFirstPage ? try await controls(of: shelf, query, tags: tags, context) : []
        let shared = isFirstPage && shelf == .inbox ? try await SharePages.received(context) : nil
        let isOnlyShared = shared != nil && list.items.isEmpty && !isFiltered(context)
        let content: HTML =
            "\(tab.header(tools: Forms.bulk(tags: tags, shelf: shelf)))\(shared)\(controls)\(if: !isOnlyShared, rows)"
        return try await Page(title: shelf.title, section: .upNext, content: content).response(for: context)
    }

    private static func isFiltered(_ context: UserContext) -> Bool {
        filterNames.contains { context.query[$0] != nil }
    }

    /// The filters and the totals.
    private static func controls(
        of shelf: ItemQuery.Shelf, _ query: ItemQuery, tags: [TagCount], _ context: UserContext
    ) async throws -> [HTML] {
        let totals = try await context.items.totals(of: query)
        var controls: [HTML] = []
        if shelf == .inbox, isFiltered(context) || totals.count > 0 {
            let tagNames = tags.prefix(200).map(\.name)
            controls.append(filters(shows: try await showsInInbox(context), tags: tagNames, chosen: context.query))
        }
        if totals.count > 0 {
            let link = filterNames.reduce(Link("shelves", shelf.rawValue, "clear")) { $0.with($1, context.query[$1]) }
            controls.append(
                toolbar(summary: totals.summary, isPlayable: shelf == .queue, clearButton(for: shelf, at: link)))
        }
        return controls
    }

    /// Their ids and labels, which have counts unless the Inbox is too long to be counted.
    private static func showsInInbox(_ context: UserContext) async throws -> [(String, String)] {
        let (shows, areWhole) = try await context.items.parents(in: ItemQuery(shelf: .inbox))
        return shows.map { show in
            (show.id, areWhole ? t("{title} ({count})", ["title": show.title, "count": show.count]) : show.title)
        }
    }

    /// For a browser without script.
    @Sendable private static func clear(_ context: UserContext) async throws -> Response {
        var (shelf, query) = try query(context)
        guard shelf == .inbox || shelf == .queue else { throw Problem(.notFound, Message("there is no such shelf")) }
        query.limit = .max
        query.hasSummaries = false
        let ids = try await context.items.all(query).map(\.id)
        try await context.changes.perform([shelf == .inbox ? .dismiss : .unqueue], on: ids)
        return context.base.backOrDone
    }
}

extension ItemQuery.Shelf {
    var link: Link { Link("shelves", rawValue) }

    var title: String {
        switch self {
        case .started: t("Continue", context: "shelf")
        case .inbox: t("Inbox")
        case .queue: t("Up next")
        case .recent: t("Reading")
        }
    }

    var hint: String {
        switch self {
        case .started: t("What you begin and do not finish waits here.")
        case .inbox: t("You are caught up. New episodes and videos arrive here.")
        case .queue: t("Add episodes to Up next, and they play one after another.")
        case .recent: t("Books that you open wait here.")
        }
    }

    /// Its first items, as the pages show it.
    func query(limit: Int) -> ItemQuery {
        var query = ItemQuery(shelf: self, limit: limit)
        query.isInProgress = self == .started
        return query
    }
}
