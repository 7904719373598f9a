import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// Continue, Inbox and Up next.
enum HomePage {
    static let routes = [Route("GET /", home), Route("GET /shelves/{shelf}", shelf)]

    static let welcome: HTML = """
        <div class="welcome">
        <section>\(icon: "search")<h2>Find a show</h2><p>Search Apple Podcasts, or paste the link of any feed.</p>
        <a class="button primary" href="\(Link.search)">Search</a></section>
        <section>\(icon: "upload")<h2>Bring what you have</h2><p>An OPML file from your old podcast app, or your EPUBs and PDFs.</p>
        \(Forms.importFile("Choose files"))</section>
        <section>\(icon: "play")<h2>Just look around</h2><p>Three short sample episodes that need no connection.</p>
        \(.form(to: Link("samples"), "<button class='button'>Add the samples</button>"))</section>
        </div>
        """

    @Sendable private static func home(_ context: UserContext) async throws -> Response {
        guard try await !context.items.kinds().isEmpty else {
            return try await Page(title: "Welcome", section: .home, content: "<h1>Welcome to Satchel</h1>\(welcome)")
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
        let content: HTML = """
            <header><h1>Home</h1>\(Button("Check for new episodes", icon: "refresh", posts: .api("refresh"), notice: "Checked").html(.round))</header>
            \(if: failing > 0, "<a class='banner' href='\(Link.settings)#feeds'>\(icon: "alert")\(Readable.count(failing, "feed")) could not be updated</a>")
            \(strip("Reading", reading, all: BooksScreen.link.with("view", "recent")))\(started)\(inbox)\(try await queue)
            \(strip("Your shows", shows, all: .library))
            """
        return try await Page(title: "Home", section: .home, content: content).response(for: context)
    }

    private static func section(_ shelf: ItemQuery.Shelf, limit: Int, _ context: UserContext) async throws -> HTML? {
        let page = try await context.rows(ItemQuery(shelf: shelf, limit: limit))
        if shelf == .started, page.items.isEmpty { return nil }
        let list = ItemList(kept: page.items, style: .shelf(shelf))
        let seeAll: HTML = "\(if: page.next != nil, "<a href='\(Link("shelves", shelf.rawValue))'>See all</a>")"
        return """
            <section data-key="\(shelf.rawValue)" aria-label="\(shelf.title)"><header><h2>\(shelf.title)</h2>\(seeAll)</header>
            \(page.items.isEmpty ? "<p class='hint'>\(shelf.hint)</p>" : list.html)</section>
            """
    }

    private static func strip(_ title: String, _ items: [LibraryItem], all: Link) -> HTML? {
        guard !items.isEmpty else { return nil }
        return """
            <section class="strip" data-key="\(title)"><header><h2>\(title)</h2><a href="\(all)">See all</a></header>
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
        let dismissAll = Button(
            list.next == nil ? "Dismiss all" : "Dismiss \(list.items.count)", icon: nil, does: intents(.dismiss),
            undo: intents(.undismiss), notice: "Dismissed \(list.items.count)")
        let content: HTML = """
            <header><h1>\(shelf.title)</h1>\(if: shelf == .inbox && !list.items.isEmpty, dismissAll.html())</header>
            \(list.items.isEmpty ? .emptyState(icon: "check", "Nothing here", shelf.hint) : list.html)
            """
        return try await Page(title: shelf.title, section: .home, content: content).response(for: context)
    }
}

extension ItemQuery.Shelf {
    fileprivate var title: String {
        switch self {
        case .started: "Continue"
        case .inbox: "Inbox"
        case .queue: "Up next"
        case .recent: "Reading"
        }
    }

    fileprivate var hint: String {
        switch self {
        case .started: "What you begin and do not finish waits here."
        case .inbox: "You are caught up. New episodes and videos arrive here."
        case .queue: "Add episodes to Up next, and they play one after another."
        case .recent: "Books that you open wait here."
        }
    }
}
