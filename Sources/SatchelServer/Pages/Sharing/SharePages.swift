import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// What has been shared with the user, and what they can take back.
enum SharePages {
    static let link = Link("shares")

    static let routes: [Route] = [
        ShareForm.route,
        Route("GET \(link.path)") { context in
            let sent = sentSection(try await context.shares.sent())
            let hint: HTML =
                "<p class='hint'>\(t("What you share waits here until it is opened. Your own books stay, so that you can take them back."))</p>"
            let content = SettingsPage.page(titled: t("Sharing"), "\(hint)\(try await received(context))\(sent)")
            return try await Page(title: t("Sharing"), section: .settings, content: content).response(for: context)
        },
        Route("POST \(link.path)/{id}/open") { .redirect(to: try await $0.shares.open($0.parameter).link.text) },
    ]

    static func button(for id: String) -> HTML {
        "<a class='chip' href='\(Link("items", id, "share"))'>\(icon: "share")\(t("Share"))</a>"
    }

    /// The top of the Inbox. Nil if nothing waits.
    static func received(_ context: UserContext) async throws -> HTML? {
        guard let shares = try await context.shares.received().nonEmpty else { return nil }
        let entries = shares.map { share -> HTML in
            let follows = [.show, .channel, .episode].contains(share.kind)
            let open = Button(
                follows ? t("Subscribe and open") : t("Open"), posts: Link("shares", String(share.id), "open"))
            let dismiss = Button(t("Dismiss"), posts: removal(of: share), notice: t("Dismissed"))
            return entry(
                share, t("From {name}", ["name": share.from.displayName]),
                buttons: "\(open.html(.primary))\(dismiss.html())")
        }
        return .section(t("Shared with you"), key: "received", "<ul>\(entries)</ul>")
    }

    static func sentSection(_ shares: [Share]) -> HTML? {
        guard !shares.isEmpty else { return nil }
        let entries = shares.map { share -> HTML in
            let takeBack = Button(t("Take back"), posts: removal(of: share), notice: t("Taken back"))
            let name = share.to.displayName
            let state = share.waiting ? t("Sent to {name}", ["name": name]) : t("Opened by {name}", ["name": name])
            return entry(share, state, buttons: takeBack.html())
        }
        return .section(t("Shared by you"), key: "sent", "<ul>\(entries)</ul>")
    }

    private static func removal(of share: Share) -> Link { .api("shares", String(share.id), method: "DELETE") }

    private static func entry(_ share: Share, _ who: String, buttons: HTML) -> HTML {
        let point = start(seconds: share.seconds, location: share.location)
        let facts = HTML.facts(
            .text(who), .text(share.parentTitle), .text(point), "\(day: share.sent)")
        return """
            <li class="card" data-key="share:\(share.id)"><p><b dir="auto">\(share.title)</b><br><small>\(facts)</small></p>
            <div class="toolbar" role="group" aria-label="\(share.title)">\(buttons)</div></li>
            """
    }

    private static func start(seconds: Double?, location: BookLocation?) -> String? {
        if let seconds, seconds >= 1 { return t("Starts at {time}", ["time": Readable.clock(Int(seconds))]) }
        return location.map { _ in t("Starts partway through") }
    }

    static func start(of item: LibraryItem) -> String? {
        start(seconds: item.state.positionSeconds, location: item.state.location)
    }
}
