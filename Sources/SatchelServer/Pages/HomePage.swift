import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// What the user is in the middle of, and the beginnings of the Inbox and Up next.
enum HomePage {
    static let routes = [Route("GET /", home)]

    static var welcome: HTML {
        """
        <div class="welcome">
        <section>\(icon: "search")<h2>\(t("Find a show"))</h2><p>\(t("Search Apple Podcasts, or paste the link of any feed."))</p>
        <a class="button primary" href="\(Link.search)">\(t("Search"))</a></section>
        <section>\(icon: "upload")<h2>\(t("Bring what you have"))</h2><p>\(t("Your shows and history from Overcast, AntennaPod, Audiobookshelf and others, or your books and places."))</p>
        <a class="button" href="\(Link.moveIn)">\(t("Move in"))</a></section>
        <section>\(icon: "play")<h2>\(t("Just look around"))</h2><p>\(t("Three short sample episodes that need no connection."))</p>
        \(.form(to: Link("samples"), "<button class='button'>\(t("Add the samples"))</button>"))</section>
        </div>
        """
    }

    @Sendable private static func home(_ context: UserContext) async throws -> Response {
        let shared = try await SharePages.received(context)
        guard try await !context.items.kinds().isEmpty else {
            return try await Page(
                title: t("Welcome"), section: .home, content: "<h1>\(t("Welcome to Satchel"))</h1>\(shared)\(welcome)"
            )
            .response(for: context)
        }
        let begun = try await context.rows(ItemQuery.Shelf.started.query(limit: 3))
        let started =
            begun.items.isEmpty ? nil : section(.started, begun.items, link: begun.next.map { _ in t("See all") })
        async let queue = preview(of: .queue, limit: 5, without: begun.items, context)
        let inbox = try await preview(of: .inbox, limit: 5, without: begun.items, context)
        let shows = try await context.rows(ItemQuery(kind: .show, limit: 12)).items
        let reading = try await context.rows(ItemQuery(shelf: .recent, filter: .unplayed, limit: 12)).items
        let failing = try await context.subscriptions.failing().count
        let warning = t(
            "{count} feed could not be updated", plural: "{count} feeds could not be updated", count: failing)
        let content: HTML = """
            <header><h1>\(t("Home"))</h1>\(Button(t("Check for new episodes"), icon: "refresh", posts: .api("refresh"), notice: t("Checked")).html(.round))</header>
            \(if: failing > 0, "<a class='banner' href='\(Link.settings)#feeds'>\(icon: "alert")\(warning)</a>")
            \(shared)\(started)\(strip(t("Reading"), reading, all: BooksScreen.link(for: .book).with("view", "recent")))\(inbox)\(try await queue)
            \(strip(t("Your shows"), shows, all: .library))
            """
        return try await Page(title: t("Home"), section: .home, content: content).response(for: context)
    }

    /// - Parameter shown: What is on the page already.
    private static func preview(
        of shelf: ItemQuery.Shelf, limit: Int, without shown: [LibraryItem], _ context: UserContext
    ) async throws -> HTML? {
        let page = try await context.rows(shelf.query(limit: limit))
        let items = page.items.filter { item in !shown.contains { $0.id == item.id } }
        guard !page.items.isEmpty else { return section(shelf, [], link: nil) }
        guard !items.isEmpty else { return nil }
        let totals = try await context.items.totals(of: shelf.query(limit: limit))
        return section(shelf, items, link: t("See all {count}", ["count": totals.countText]))
    }

    private static func section(_ shelf: ItemQuery.Shelf, _ items: [LibraryItem], link title: String?) -> HTML {
        let content: HTML =
            items.isEmpty ? "<p class='hint'>\(shelf.hint)</p>" : ItemList(kept: items, style: .shelf(shelf)).html
        return .section(
            shelf.title, key: shelf.rawValue, link: title.map { "<a href='\(shelf.link)'>\($0)</a>" }, content)
    }

    private static func strip(_ title: String, _ items: [LibraryItem], all: Link) -> HTML? {
        guard !items.isEmpty else { return nil }
        return """
            <section class="strip" data-key="\(title)"><header><h2>\(title)</h2><a href="\(all)">\(t("See all"))</a></header>
            \(ItemList(kept: items, style: .tiles).html)</section>
            """
    }
}
