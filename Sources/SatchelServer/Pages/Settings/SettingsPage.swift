import HTML
import HTTPServer
import SatchelBase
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
        if let jobs = try await library.jobs.stopped(for: user).nonEmpty { cards.insert(stopped(jobs), at: 0) }
        if user.isOwner {
            cards +=
                LibrarySettingsCards(
                    values: try await library.settings.current(), overridden: library.overriddenSettings
                ).all
            cards.append(BookForms.card(try await library.folders.all()))
            cards.append(AccountCards.users(try await library.users.all()))
        }
        cards += [AccountCards.tokens(try await library.tokens.all(of: user)), AccountCards.account(of: user), keys]
        return try await Page(title: t("Settings"), section: .settings, content: "<h1>\(t("Settings"))</h1>\(cards)")
            .response(
                for: context)
    }

    private static func feeds(failing: [LibraryItem]) -> HTML {
        let entries = failing.map { show -> HTML in
            let buttons = ItemButtons(show)
            return """
                <li data-item="\(show.id)"><a class="title" href="\(show.link)">\(show.title)</a>
                <p class="error">\(show.show?.lastError?.asSentence)</p>
                <div class="toolbar">\(buttons.refresh.html())\(buttons.remove.html())</div>
                \(.disclosure(t("Edit the address"), Forms.editFeed(of: show)))</li>
                """
        }
        let list: HTML = "<ul>\(entries)</ul>"
        let summary = t("{count} failing feed", plural: "{count} failing feeds", count: entries.count)
        return card(
            t("Feeds"), id: "feeds",
            failing.isEmpty
                ? "<p class='quiet'>\(t("No feed is failing. Each is checked about once an hour."))</p>"
                : "<p class='quiet'>\(t("These keep their episodes, and are tried again by themselves."))</p>\(entries.count > 3 ? .disclosure(summary, list) : list)"
        )
    }

    private static func stopped(_ jobs: [StoppedJob]) -> HTML {
        let entries = jobs.map { job -> HTML in
            let item = job.item.map { id -> HTML in "<a class='title' href='\(Link("items", id))'>\(job.title)</a>" }
            return "<li>\(item)<p>\(job.activity)</p><p class='error'>\(job.error.asSentence)</p></li>"
        }
        let retry = Button(t("Try again"), posts: .api("jobs", "retry", method: "POST"), notice: t("Queued again"))
        return card(t("Stopped work"), id: "jobs", "<ul>\(entries)</ul><div class='toolbar'>\(retry.html())</div>")
    }

    private static var transfer: HTML {
        let formats = tHTML(
            """
            OPML holds your subscriptions, for any podcast app; YouTube's come as {file} from Google Takeout. Books, \
            their catalogs and files of places can be imported too. JSON holds all of your own data, and can be \
            imported again.
            """, ["file": "<code>subscriptions.csv</code>"])
        return card(
            t("Import and export"), id: "transfer",
            """
            <p class="quiet">\(formats)</p>
            <div class="toolbar">\(Forms.importFile(t("Import files")))
            <a class="button" href="\(Link.api("export", "opml"))" download>\(t("Export OPML"))</a>
            <a class="button" href="\(Link.api("export", "json"))" download>\(t("Export JSON"))</a></div>
            <p class="quiet">\(t("Places, for a map or a spreadsheet:"))</p><div class="toolbar">
            <a class="button" href="\(Link.api("export", "geojson"))" download>\(t("Export GeoJSON"))</a>
            <a class="button" href="\(Link.api("export", "gpx"))" download>\(t("Export GPX"))</a>
            <a class="button" href="\(Link.api("export", "csv"))" download>\(t("Export CSV"))</a></div>
            """)
    }

    private static var keys: HTML {
        card(
            t("Keyboard"), id: "keyboard",
            """
            <dl><dt><kbd>\(t("Space", context: "key"))</kbd></dt><dd>\(t("Play or pause"))</dd><dt><kbd>←</kbd> <kbd>→</kbd></dt><dd>\(t("Back 15 seconds, forward 30"))</dd>
            <dt><kbd>[</kbd> <kbd>]</kbd></dt><dd>\(t("Slower, faster"))</dd><dt><kbd>N</kbd></dt><dd>\(t("Next in the queue"))</dd>
            <dt><kbd>/</kbd></dt><dd>\(t("Search"))</dd></dl>
            """)
    }
}
