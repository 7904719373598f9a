import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Sharing an item, what has been shared with the user, and what they can take back.
enum SharePages {
    static let link = Link("shares")

    static let routes: [Route] = [
        Route("GET /items/{id}/share", showForm),
        Route("GET \(link.path)") { context in
            let sent = sentSection(try await context.shares.sent())
            let hint: HTML =
                "<p class='hint'>\(t("What you share waits here until it is opened. Your own books stay, so that you can take them back."))</p>"
            let content: HTML = "<h1>\(t("Sharing"))</h1>\(hint)\(try await received(context))\(sent)"
            return try await Page(title: t("Sharing"), section: .settings, content: content).response(for: context)
        },
        Route("POST \(link.path)/{id}/open") { .redirect(to: try await $0.shares.open($0.parameter).link.text) },
    ]

    static func button(for item: LibraryItem) -> HTML {
        "<a class='chip' href='\(Link("items", item.id, "share"))'>\(icon: "share")\(t("Share"))</a>"
    }

    /// The top of the Inbox. Nil if nothing waits.
    static func received(_ context: UserContext) async throws -> HTML? {
        guard let shares = try await context.shares.received().nonEmpty else { return nil }
        let entries = shares.map { share -> HTML in
            let follows = [.show, .channel, .episode].contains(share.kind)
            let open = Button(
                follows ? t("Subscribe and open") : t("Open"), posts: Link("shares", String(share.id), "open"))
            let dismiss = Button(t("Dismiss"), posts: removal(of: share), notice: t("Dismissed"))
            return entry(share, t("From {name}", ["name": share.from.displayName]), buttons: [open, dismiss])
        }
        return .section(t("Shared with you"), key: "received", "<ul>\(entries)</ul>")
    }

    private static func sentSection(_ shares: [Share]) -> HTML? {
        guard !shares.isEmpty else { return nil }
        let entries = shares.map { share -> HTML in
            let takeBack = Button(t("Take back"), posts: removal(of: share), notice: t("Taken back"))
            let name = share.to.displayName
            let state = share.waiting ? t("Sent to {name}", ["name": name]) : t("Opened by {name}", ["name": name])
            return entry(share, state, buttons: [takeBack])
        }
        return .section(t("Shared by you"), key: "sent", "<ul>\(entries)</ul>")
    }

    private static func removal(of share: Share) -> Link { .api("shares", String(share.id), method: "DELETE") }

    private static func entry(_ share: Share, _ who: String, buttons: [Button]) -> HTML {
        let point = start(seconds: share.seconds, location: share.location)
        let facts = HTML.facts(
            .text(who), .text(share.parentTitle ?? share.kind.view.pluralTitle), .text(point), "\(day: share.sent)")
        return """
            <li class="card" data-key="share:\(share.id)"><p><b dir="auto">\(share.title)</b><br><small>\(facts)</small></p>
            <div class="toolbar" role="group" aria-label="\(share.title)">\(buttons.map { $0.html() })</div></li>
            """
    }

    private static func start(seconds: Double?, location: BookLocation?) -> String? {
        if let seconds, seconds >= 1 { return t("Starts at {time}", ["time": Readable.clock(Int(seconds))]) }
        return location.map { _ in t("Starts at the sender's page") }
    }

    @Sendable private static func showForm(_ context: UserContext) async throws -> Response {
        let item = try await context.items.item(context.parameter)
        let ways: HTML =
            try await context.shares.mayShare(item.id)
            ? "\(household(item, try await context.shares.people()))\(publicLink(of: item))"
            : "<p class='hint'>\(Shares.refusal.asSentence)</p>"
        let sent = sentSection(try await context.shares.sent().filter { $0.item == item.id })
        let content: HTML = """
            <a class="up" href="\(item.link)">\(icon: "chevron-left")\(item.title)</a><h1>\(t("Share"))</h1>\(ways)\(sent)
            """
        return try await Page(title: t("Share"), section: item.kind.view.section, content: content)
            .response(for: context)
    }

    private static func household(_ item: LibraryItem, _ people: [Person]) -> HTML {
        let title = t("With someone at home")
        guard !people.isEmpty else {
            let advice = t("Nobody else has an account yet. Invite someone under Settings, Users.")
            return SettingsPage.card(title, id: "household", "<p class='quiet'>\(advice)</p>")
        }
        let hasBegun = start(seconds: item.state.positionSeconds, location: item.state.location) != nil
        let fromPosition: HTML = """
            <label class="check"><input type="checkbox" name="fromPosition" value="true" checked>\(t("Start where I am"))</label>
            """
        let form = HTML.form(
            to: .api("shares"), notice: t("Sent"),
            """
            <input type="hidden" name="item" value="\(item.id)">
            <label>\(t("Send to"))\(.menu(name: "to", people.map { ($0.name, $0.displayName) }, selected: nil, ""))</label>
            \(if: hasBegun, fromPosition)<button class="button primary">\(t("Send"))</button>
            """)
        return SettingsPage.card(title, id: "household", form)
    }

    /// The publisher's own address. Nil for what has none, such as an upload.
    private static func publicLink(of item: LibraryItem) -> HTML? {
        let addresses = [item.show?.websiteURL, item.url, item.kind == .episode ? item.mediaURL : nil]
        guard let url = addresses.compactMap(\.self).first(where: { WebAddress($0).isHTTP }) else { return nil }
        return SettingsPage.card(
            t("With anyone"), id: "public-link",
            """
            <p class="fingerprint"><code>\(url)</code></p>
            <button type="button" class="button needs-script" data-share-url="\(url)" data-share-title="\(item.title)">\
            \(icon: "share")\(t("Share the link"))</button>
            """)
    }
}
