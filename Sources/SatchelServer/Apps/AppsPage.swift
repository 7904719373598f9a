import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary

/// Connect an app: makes a narrow token for one device, and says what to type where.
enum AppsPage {
    static let routes = [Route("GET /apps", show), Route("POST /apps", connect)]

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        let playlists = try await context.playlists.all()
        let connected = try await context.library.tokens.all(of: context.user).filter(\.scope.isForOneApp).map {
            token in
            let playlist = token.playlist.map { id in playlists.first { $0.id == id }?.name ?? t("a deleted playlist") }
            let purpose =
                token.scope.appProtocol?.takesTag == true
                ? t("Feed of {list}", ["list": playlist ?? token.tag?.name ?? t("Up next")]) : token.scope.title
            return AccountCards.entry(
                token, purpose: purpose,
                use: token.lastUsed.map { tHTML("Last synced {time}", ["time": "\(moment: $0)"]) }
                    ?? .text(t("Not synced yet")))
        }
        let tags = try await context.items.tags().map { tag -> HTML in
            "<option value='\(tag.name.name)'>\(tag.name.label)</option>"
        }
        let tagMenu: HTML =
            "<label>\(t("Episodes"))<select name='tag'><option value=''>\(t("Up next"))</option>\(tags)</select></label>"
        let cards = AppProtocol.all.map { card(for: $0, more: $0.takesTag ? tagMenu : "") }
        let content: HTML = """
            <h1>\(t("Connect an app"))</h1><p class="hint">\(t("Give each device a password of its own. It opens only what that app needs."))</p>
            \(if: !connected.isEmpty, SettingsPage.card(t("Connected"), id: "connected", "<ul>\(connected)</ul>"))\(cards)
            """
        return try await Page(title: t("Connect an app"), section: .apps, content: content).response(for: context)
    }

    private static func card(for app: AppProtocol, more: HTML) -> HTML {
        let scope = app.scope
        let example = app.exampleDevice.translated
        let name = HTML.field(
            t("Name of the device"), name: "name", "placeholder='\(example)' autocomplete='off' required")
        let form = HTML.form(
            to: Link("apps"),
            "<input type='hidden' name='scope' value='\(scope.rawValue)'>\(more)<div class='inline'>\(name)<button class='button primary'>\(t("Connect"))</button></div>"
        )
        return SettingsPage.card(
            app.apps.translated, id: scope.rawValue, "<p class='quiet'>\(app.summary.translated)</p>\(form)")
    }

    @Sendable private static func connect(_ context: UserContext) async throws -> Response {
        let token = try await context.createToken()
        let origin = try await context.base.publicOrigin
        let app = token.scope.appProtocol ?? .gpodder
        let values = app.fields(.init(origin: origin, userName: context.user.name, token: token.token ?? ""))
        let steps = app.steps.map { step -> HTML in
            "<li><b>\(step.app.translated)</b><p>\(step.how.translated)</p></li>"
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
            \(SettingsPage.card(t("Where it goes"), id: "steps", "<ul>\(steps)</ul>"))
            <a class="button primary" href="\(Link("apps"))">\(t("Done"))</a>
            """
        return try await Page(title: t("Connect an app"), section: .apps, content: content).response(for: context)
    }
}
