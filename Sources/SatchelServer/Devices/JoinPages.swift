import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary

/// What a new device sees of its one-time link, and after it.
enum JoinPages {
    static let link = Link("join")
    private static let nextSteps = Link("joined")

    static let routes: [Route] = [
        // Only a press uses the link up, since scanners and chat apps open links to preview them.
        .open("GET \(link.path)") { context in
            let user = try await context.library.devices.user(ofLinkCode: context.query["code"] ?? "")
            let button: HTML = "<button class='button primary'>\(t("Sign in as {name}", ["name": user.name]))</button>"
            let content: HTML = "<h1>\(t("Sign in to Satchel"))</h1>\(.form(to: context.link, button))"
            return Page(title: t("Sign in"), content: content).bareResponse
        },
        .open("POST \(link.path)") { context in
            let user = try await context.library.devices.redeem(linkCode: context.query["code"] ?? "")
            return try await context.signingIn(user, with: .redirect(to: nextSteps.text))
        },
        Route("GET \(nextSteps.path)") {
            try await Page(title: t("You are signed in"), section: .device, content: steps).response(for: $0)
        },
    ]

    private static var steps: HTML {
        let device = Page.Section.device.entry
        return """
            <article class="recipe"><h1>\(t("You are signed in"))</h1>
            <p class="hint">\(t("Install first, then pack. On an iPhone, what you keep in Safari does not move to the installed app."))</p><ol>
            <li>\(t("Install it. In Safari, choose Share and then Add to Home Screen. In Chrome, choose Install app in the menu."))</li>
            <li>\(t("Open Satchel from the home screen."))</li>
            <li>\(t("Choose “Keep on this device” on an episode, a book or a tag."))</li></ol>
            <p><a class="button primary" href="\(device.link)">\(t("See whether this device is ready"))</a></p></article>
            """
    }
}
