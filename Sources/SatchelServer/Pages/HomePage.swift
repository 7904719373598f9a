import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// Continue, Inbox and Up next.
enum HomePage {
    static let routes = [Route("GET /", home), Route("GET /shelves/{shelf}", shelf)]

    static var welcome: HTML {
        """
        <div class="welcome">
        <section>\(icon: "search")<h2>\(t("Find a show"))</h2><p>\(t("Search Apple Podcasts, or paste the link of any feed."))</p>
        <a class="button primary" href="\(Link.search)">\(t("Search"))</a></section>
        <section>\(icon: "upload")<h2>\(t("Bring what you have"))</h2><p>\(t("An OPML file from your old podcast app, or your EPUBs and PDFs."))</p>
        \(Forms.importFile(t("Choose files")))</section>
        <section>\(icon: "play")<h2>\(t("Just look around"))</h2><p>\(t("Three short sample episodes that need no connection."))</p>
        \(.form(to: Link("samples"), "<button class='button'>\(t("Add the samples"))</button>"))</section>
        </div>
        """
    }

    @Sendable private static func home(_ context: UserContext) async throws -> Response {
        guard try await !context.items.kinds().isEmpty else {
            return try await Page(
                title: t("Welcome"), section: .home, content: "<h1>\(t("Welcome to Satchel"))</h1>\(welcome)"
            )
            .response(for: context)
        }
        // The longest part is drawn while the others are read.
        async let queue = section(.queue, limit: 50, context)
        let (started, inbox) = (
            try await section(.started, limit: 3, context), try await section(.inbox, limit: 8, context)
        )
        let shows = try await context.rows(ItemQuery(kind: .show, limit: 12)).items
        let reading = try await context.rows(ItemQuery(shelf: .recent, filter: .unplayed, limit: 12)).items
        let failing = try await context.subscriptions.failing().count
        let warning = t(
            "{count} feed could not be updated", plural: "{count} feeds could not be updated", count: failing)
        let content: HTML = """
            <header><h1>\(t("Home"))</h1>\(Button(t("Check for new episodes"), icon: "refresh", posts: .api("refresh"), notice: t("Checked")).html(.round))</header>
            \(if: failing > 0, "<a class='banner' href='\(Link.settings)#feeds'>\(icon: "alert")\(warning)</a>")
            \(strip(t("Reading"), reading, all: BooksScreen.link.with("view", "recent")))\(started)\(inbox)\(try await queue)
            \(strip(t("Your shows"), shows, all: .library))
            """
        return try await Page(title: t("Home"), section: .home, content: content).response(for: context)
    }

    private static func section(_ shelf: ItemQuery.Shelf, limit: Int, _ context: UserContext) async throws -> HTML? {
        let page = try await context.rows(ItemQuery(shelf: shelf, limit: limit))
        if shelf == .started, page.items.isEmpty { return nil }
        let list = ItemList(kept: page.items, style: .shelf(shelf))
        let seeAll: HTML = "\(if: page.next != nil, "<a href='\(Link("shelves", shelf.rawValue))'>\(t("See all"))</a>")"
        let content: HTML = page.items.isEmpty ? "<p class='hint'>\(shelf.hint)</p>" : list.html
        return .section(shelf.title, key: shelf.rawValue, link: seeAll, content)
    }

    private static func strip(_ title: String, _ items: [LibraryItem], all: Link) -> HTML? {
        guard !items.isEmpty else { return nil }
        return """
            <section class="strip" data-key="\(title)"><header><h2>\(title)</h2><a href="\(all)">\(t("See all"))</a></header>
            \(ItemList(kept: items, style: .tiles).html)</section>
            """
    }

    @Sendable private static func shelf(_ context: UserContext) async throws -> Response {
        guard let shelf = ItemQuery.Shelf(rawValue: context.parameter) else {
            throw Problem(.notFound, Message("there is no such shelf"))
        }
        var query = try context.query.itemQuery()
        query.shelf = shelf
        let list = try await context.list(query, style: .shelf(shelf))
        let intents = { (action: Action) in list.items.compactMap(\.id).map { Intent(item: $0, action: action) } }
        let count = list.items.count
        let dismissAll = Button(
            list.next == nil ? t("Dismiss all") : t("Dismiss {count}", plural: "Dismiss {count}", count: count),
            icon: nil, does: intents(.dismiss),
            undo: intents(.undismiss), notice: t("Dismissed {count}", plural: "Dismissed {count}", count: count))
        let content: HTML = """
            <header><h1>\(shelf.title)</h1>\(if: shelf == .inbox && !list.items.isEmpty, dismissAll.html())</header>
            \(list.items.isEmpty ? .emptyState(icon: "check", t("Nothing here"), shelf.hint) : list.html)
            """
        return try await Page(title: shelf.title, section: .home, content: content).response(for: context)
    }
}

extension ItemQuery.Shelf {
    fileprivate var title: String {
        switch self {
        case .started: t("Continue", context: "shelf")
        case .inbox: t("Inbox")
        case .queue: t("Up next")
        case .recent: t("Reading")
        }
    }

    fileprivate var hint: String {
        switch self {
        case .started: t("What you begin and do not finish waits here.")
        case .inbox: t("You are caught up. New episodes and videos arrive here.")
        case .queue: t("Add episodes to Up next, and they play one after another.")
        case .recent: t("Books that you open wait here.")
        }
    }
}
