import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary

/// Connect an app: makes a narrow token for one device, and says what to type where.
enum AppsPage {
    static let routes = [Route("GET /apps", show), Route("POST /apps", connect)]

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        let connected = try await context.library.tokens.all(of: context.user).filter(\.scope.isForOneApp).map {
            token in
            let purpose =
                token.scope == .feed
                ? t("Feed of {list}", ["list": token.tag?.name ?? t("Up next")]) : token.scope.title
            return AccountCards.entry(
                token, purpose: purpose,
                use: token.lastUsed.map { tHTML("Last synced {time}", ["time": "\(moment: $0)"]) }
                    ?? .text(t("Not synced yet")))
        }
        let tags = try await context.items.tags().map { tag -> HTML in "<option>\(tag.name.name)</option>" }
        let cards = [
            card(
                .sync, t("AntennaPod, Kasts or gPodder"), t("Subscriptions and positions go both ways."),
                example: t("My phone")),
            card(
                .books, t("KOReader and other OPDS readers"), t("Browse, search and fetch your books."),
                example: t("My e-reader")),
            card(
                .feed, t("Any podcast app"), t("Follow Up next, or a tag, as a podcast of its own."),
                example: t("The car"),
                more:
                    "<label>\(t("Episodes"))<select name='tag'><option value=''>\(t("Up next"))</option>\(tags)</select></label>"
            ),
        ]
        let content: HTML = """
            <h1>\(t("Connect an app"))</h1><p class="hint">\(t("Give each device a password of its own. It opens only what that app needs."))</p>
            \(if: !connected.isEmpty, SettingsPage.card(t("Connected"), id: "connected", "<ul>\(connected)</ul>"))\(cards)
            """
        return try await Page(title: t("Connect an app"), section: .apps, content: content).response(for: context)
    }

    private static func card(_ scope: Scope, _ title: String, _ text: String, example: String, more: HTML = "") -> HTML
    {
        let name = HTML.field(
            t("Name of the device"), name: "name", "placeholder='\(example)' autocomplete='off' required")
        let form = HTML.form(
            to: Link("apps"),
            "<input type='hidden' name='scope' value='\(scope.rawValue)'>\(more)<div class='inline'>\(name)<button class='button primary'>\(t("Connect"))</button></div>"
        )
        return SettingsPage.card(title, id: scope.rawValue, "<p class='quiet'>\(text)</p>\(form)")
    }

    @Sendable private static func connect(_ context: UserContext) async throws -> Response {
        let (token, origin) = (try await context.createToken(), try await context.base.publicOrigin)
        let account = [(t("User name"), context.user.name), (t("Password"), token.token ?? "")]
        let values =
            switch token.scope {
            case .feed: [(t("Feed"), origin + PrivateFeedRoutes.link(token: token.token ?? "").text)]
            case .books: [(t("Catalog"), origin + OPDSFeed.root.text)] + account
            default: [(t("Server"), origin)] + account
            }
        let fields = values.map { label, value -> HTML in
            let copy: HTML =
                "<button type='button' class='button' data-copy aria-label='\(t("Copy {field}", ["field": label]))'>\(t("Copy"))</button>"
            return
                "<div class='inline'>\(.field(label, name: label, value: value, "class='secret' readonly"))\(copy)</div>"
        }
        let isLocal = ["localhost", "127.0.0.1", "[::1]", "::1"].contains(WebAddress(origin).host)
        let warning: HTML =
            "<p class='banner'>\(icon: "alert")<span>\(t("This address works only on this computer. On another device, use the server's name or address on your network."))</span></p>"
        let content: HTML = """
            <h1>\(t("Connect {device}", ["device": token.name]))</h1>\(if: isLocal, warning)
            <div class="card fields">\(fields)<p class="quiet">\(t("Copy it now. Satchel keeps only its hash, so it cannot be shown again."))</p></div>
            \(SettingsPage.card(t("Where it goes"), id: "steps", "<ul>\(each: steps(for: token.scope), { "<li><b>\($0.app)</b><p>\($0.how)</p></li>" })</ul>"))
            <a class="button primary" href="\(Link("apps"))">\(t("Done"))</a>
            """
        return try await Page(title: t("Connect an app"), section: .apps, content: content).response(for: context)
    }

    private static func steps(for scope: Scope) -> [(app: String, how: String)] {
        switch scope {
        case .feed:
            [
                (
                    t("Your podcast app"),
                    t("Add a podcast by its URL, and paste the feed. Whoever has it can hear these episodes.")
                ),
                (
                    t("Pocket Casts and Overcast"),
                    t("They fetch feeds from their own servers, so Satchel has to be on the internet.")
                ),
            ]
        case .books:
            [
                (
                    "KOReader",
                    t("In the file browser's search menu, open OPDS catalog and add one with these three values.")
                )
            ]
        default:
            [
                (
                    "AntennaPod",
                    t("Settings, Synchronization, gpodder.net. Enter the whole server address, with its http or https.")
                ),
                ("Kasts", t("Settings, Synchronization, gpodder.net, with a custom server.")),
                ("gPodder", t("Preferences, gpodder.net. Enter the whole server address, with its http or https.")),
            ]
        }
    }
}
