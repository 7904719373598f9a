import HTML
import HTTPServer
import SatchelKit
import SatchelLibrary
import SatchelModel

enum SettingsPage {
    static let routes = [Route("GET /settings", show)]

    static func card(_ title: String, id: String, _ content: HTML) -> HTML {
        "<section class='card' id='\(id)' aria-label='\(title)'><h2>\(title)</h2>\(content)</section>"
    }

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        let (library, user) = (context.library, context.user)
        var cards = [feeds(failing: try await context.subscriptions.failing()), transfer]
        if user.isOwner {
            cards +=
                LibrarySettingsCards(
                    values: try await library.settings.current(), overridden: library.overriddenSettings
                ).all
            cards.append(BookForms.card(try await library.folders.all()))
            cards.append(AccountCards.users(try await library.users.all()))
        }
        cards += [AccountCards.tokens(try await library.tokens.all(of: user)), AccountCards.account(of: user), keys]
        return try await Page(title: "Settings", section: .settings, content: "<h1>Settings</h1>\(cards)").response(
            for: context)
    }

    private static func feeds(failing: [LibraryItem]) -> HTML {
        let entries = failing.map { show -> HTML in
            let buttons = ItemButtons(show)
            return """
                <li data-item="\(show.id)"><a class="title" href="\(show.link)">\(show.title)</a>
                <p class="error">\(show.show?.lastError?.asSentence)</p>
                <div class="toolbar">\(buttons.refresh.html())\(buttons.remove.html())</div>
                \(.disclosure("Edit the address", Forms.editFeed(of: show)))</li>
                """
        }
        let list: HTML = "<ul>\(entries)</ul>"
        return card(
            "Feeds", id: "feeds",
            failing.isEmpty
                ? "<p class='quiet'>No feed is failing. Each is checked about once an hour.</p>"
                : "<p class='quiet'>These keep their episodes, and are tried again by themselves.</p>\(entries.count > 3 ? .disclosure("\(entries.count) failing feeds", list) : list)"
        )
    }

    private static let transfer = card(
        "Import and export", id: "transfer",
        """
        <p class="quiet">OPML holds your subscriptions, for any podcast app; YouTube's come as <code>subscriptions.csv</code> from Google Takeout. Books, their catalogs and files of places can be imported too. JSON holds all of your own data, and can be imported again.</p>
        <div class="toolbar">\(Forms.importFile("Import files"))
        <a class="button" href="\(Link.api("export", "opml"))" download>Export OPML</a>
        <a class="button" href="\(Link.api("export", "json"))" download>Export JSON</a></div>
        <p class="quiet">Places, for a map or a spreadsheet:</p><div class="toolbar">
        <a class="button" href="\(Link.api("export", "geojson"))" download>Export GeoJSON</a>
        <a class="button" href="\(Link.api("export", "gpx"))" download>Export GPX</a>
        <a class="button" href="\(Link.api("export", "csv"))" download>Export CSV</a></div>
        """)

    private static let keys = card(
        "Keyboard", id: "keyboard",
        """
        <dl><dt><kbd>Space</kbd></dt><dd>Play or pause</dd><dt><kbd>←</kbd> <kbd>→</kbd></dt><dd>Back 15 seconds, forward 30</dd>
        <dt><kbd>[</kbd> <kbd>]</kbd></dt><dd>Slower, faster</dd><dt><kbd>N</kbd></dt><dd>Next in the queue</dd>
        <dt><kbd>/</kbd></dt><dd>Search</dd></dl>
        """)
}
