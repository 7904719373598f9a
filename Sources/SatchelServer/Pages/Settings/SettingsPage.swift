import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// What needs attention, the account, and the way to a short page for each topic.
enum SettingsPage {
    enum Topic: String, CaseIterable {
        case playback, devices, transfer, storage, speech, services, users, tokens, keyboard

        var link: Link { Link("settings", rawValue) }
        var isForOwner: Bool { [.storage, .speech, .services, .users].contains(self) }

        var entry: (title: String, icon: String) {
            switch self {
            case .playback: (t("Playback"), "play")
            case .devices: (t("Devices"), "device")
            case .transfer: (t("Import and export"), "upload")
            case .storage: (t("Storage and backup"), "server")
            case .speech: (t("Speech to text"), "type")
            case .services: (t("Services and addresses"), "search")
            case .users: (t("Users"), "person")
            case .tokens: (t("Tokens"), "link")
            case .keyboard: (t("Keyboard"), "keyboard")
            }
        }
    }

    static let routes =
        [Route("GET /settings", show), .owners("POST /settings/speech", SpeechCards.test)]
        + Topic.allCases.map { topic -> Route in
            let line = "GET \(topic.link.path)"
            return topic.isForOwner
                ? .owners(line) { try await show(topic, $0) } : Route(line) { try await show(topic, $0) }
        }

    static func card(_ title: String, id: String, _ content: HTML) -> HTML {
        "<section class='card' id='\(id)' aria-label='\(title)'><h2>\(title)</h2>\(content)</section>"
    }

    static func page(of topic: Topic, _ content: HTML) -> HTML {
        page(titled: topic.entry.title, content)
    }

    /// A page that is reached from Settings, and leads back there.
    static func page(titled title: String, _ content: HTML) -> HTML {
        "<a class='up' href='\(Link.settings)'>\(icon: "chevron-left")\(t("Settings"))</a><h1>\(title)</h1>\(content)"
    }

    /// It is the same for everyone, so it works offline too.
    static var playback: HTML {
        """
        <p class="hint">\(t("These hold on all your devices, unless a show's own page says otherwise."))</p>
        <div class="card">\(PreferencesForm(show: nil).html)</div>
        """
    }

    static var offline: HTML {
        """
        <h1>\(t("Settings"))</h1><ul class="menu">\(entry(for: .playback))</ul>
        <p class="hint">\(t("The other settings need a connection."))</p>
        """
    }

    private static func entry(for topic: Topic) -> HTML {
        "<li><a href='\(topic.link)'>\(icon: topic.entry.icon)\(topic.entry.title)</a></li>"
    }

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        let topics = Topic.allCases.filter { context.user.isOwner || !$0.isForOwner }.map(entry)
        let content: HTML = """
            <h1>\(t("Settings"))</h1>\(try await context.library.jobs.stopped(for: context.user).nonEmpty.map(stopped))
            <ul class="menu">\(topics)<li><a href="\(SharePages.link)">\(icon: "share")\(t("Sharing"))</a></li></ul>
            \(feeds(failing: try await context.subscriptions.failing()))\(try await AccountCards.account(context))
            <p class="hint centred">\(t("Satchel {version}", ["version": Release.version]))</p>
            """
        return try await Page(title: t("Settings"), section: .settings, content: content).response(for: context)
    }

    private static func show(_ topic: Topic, _ context: UserContext) async throws -> Response {
        let library = context.library
        let shared = LibrarySettingsCards(
            values: try await library.settings.current(), overridden: library.overriddenSettings)
        let cards: [HTML] =
            switch topic {
            case .playback: [playback]
            case .devices: try await DevicesPage.cards(context)
            case .transfer: [transfer]
            case .storage: shared.storage + [BookForms.card(try await library.folders.all())]
            case .speech: SpeechCards(forms: shared, status: try await library.speech.status()).cards
            case .services: shared.services
            case .users:
                [
                    AccountCards.users(try await library.users.all(), shownAs: try await library.profiles.everyone()),
                    InvitationPages.card(try await library.invitations.all()), SignOnCards.setUp(shared, context),
                ]
            case .tokens: [AccountCards.tokens(try await library.tokens.all(of: context.user))]
            case .keyboard: [keys]
            }
        return try await Page(title: topic.entry.title, section: .settings, content: page(of: topic, "\(cards)"))
            .response(for: context)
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
        let formats = t(
            "OPML holds your subscriptions, for any podcast app. JSON holds all of your own data, and can be imported again."
        )
        return card(
            t("Import and export"), id: "transfer",
            """
            <p class="quiet">\(t("Bring your shows, history, books and places from another app."))</p>
            <div class="toolbar"><a class="button primary" href="\(Link.moveIn)">\(t("Move in"))</a>\(Forms.importFile(t("Import files")))</div>
            <p class="quiet">\(formats)</p><div class="toolbar">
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
            <dl><dt><kbd>\(t("Space", context: "key"))</kbd></dt><dd>\(t("Play or pause"))</dd><dt><kbd>←</kbd> <kbd>→</kbd></dt><dd>\(t("Skip back, skip forward"))</dd>
            <dt><kbd>[</kbd> <kbd>]</kbd></dt><dd>\(t("Slower, faster"))</dd><dt><kbd>N</kbd></dt><dd>\(t("Next in the queue"))</dd>
            <dt><kbd>,</kbd> <kbd>.</kbd></dt><dd>\(t("Previous chapter, next chapter"))</dd><dt><kbd>B</kbd></dt><dd>\(t("Add a bookmark"))</dd>
            <dt><kbd>U</kbd></dt><dd>\(t("Undo"))</dd><dt><kbd>/</kbd></dt><dd>\(t("Search"))</dd></dl>
            """)
    }
}
