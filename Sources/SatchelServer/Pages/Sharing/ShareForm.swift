import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Sends an item to someone in the household, or gives its public link.
enum ShareForm {
    static let route = Route("GET /items/{id}/share") { context in
        let item = try await context.items.item(context.parameter)
        let ways: HTML
        if let obstacle = try await context.shares.obstacle(to: item.id) {
            ways = "<p class='hint'>\(obstacle.asSentence)</p>"
        } else {
            ways = "\(household(item, try await context.shares.people()))\(publicLink(of: item))"
        }
        let sent = SharePages.sentSection(try await context.shares.sent().filter { $0.item == item.id })
        let content = screen(id: item.id, title: item.title, "\(ways)\(sent)")
        return try await Page(title: t("Share"), section: item.kind.view.section, content: content)
            .response(for: context)
    }

    static func screen(id: String, title: String, _ content: HTML) -> HTML {
        "<a class='up' href='\(Link.item(id))'>\(icon: "chevron-left")\(title)</a><h1>\(t("Share"))</h1>\(content)"
    }

    static var nobodyElse: HTML {
        let advice = t("Nobody else has an account yet. Invite someone under Settings, Users.")
        return householdCard("<p class='quiet'>\(advice)</p>")
    }

    /// With no connection, script sends it as a change. The checkbox's value is the start, as that change's JSON.
    static var offlineCard: HTML {
        let fields = fields(id: "{id}", people: [], start: "{start}")
        return householdCard("<form data-sends-share>\(fields)</form>")
    }

    private static func household(_ item: LibraryItem, _ people: [Person]) -> HTML {
        guard !people.isEmpty else { return nobodyElse }
        let hasBegun = SharePages.start(of: item) != nil
        let fields = fields(id: item.id, people: people, start: hasBegun ? "true" : nil)
        return householdCard(.form(to: .api("shares"), notice: t("Sent"), fields))
    }

    private static func householdCard(_ content: HTML) -> HTML {
        SettingsPage.card(t("With someone at home"), id: "household", content)
    }

    /// - Parameter start: The value of "Start where I am". Nil leaves it out.
    private static func fields(id: String, people: [Person], start: String?) -> HTML {
        let fromPosition = start.map { value -> HTML in
            """
            <label class="check"><input type="checkbox" name="fromPosition" value="\(value)" checked>\(t("Start where I am"))</label>
            """
        }
        let recipients = HTML.menu(name: "to", people.map { ($0.name, $0.displayName) }, selected: nil, "")
        return """
            <input type="hidden" name="item" value="\(id)"><label>\(t("Send to"))\(recipients)</label>
            \(fromPosition)<button class="button primary">\(t("Send"))</button>
            """
    }

    /// The publisher's own address. Nil for what has none, such as an upload.
    private static func publicLink(of item: LibraryItem) -> HTML? {
        let addresses = [item.show?.websiteURL, item.url, item.kind == .episode ? item.mediaURL : nil]
        guard let url = addresses.compactMap(\.self).first(where: { WebAddress($0).isHTTP }) else { return nil }
        let button = { (label: String, url: String) -> HTML in
            """
            <button type="button" class="button needs-script" data-share-url="\(url)" data-share-title="\(item.title)">\
            \(icon: "share")\(label)</button>
            """
        }
        let seconds = Int(item.state.positionSeconds ?? 0)
        let timed = address(of: item, at: seconds).map {
            button(t("Share from {time}", ["time": Readable.clock(seconds)]), $0)
        }
        return SettingsPage.card(
            t("With anyone"), id: "public-link",
            """
            <p class="fingerprint"><code>\(url)</code></p><div class="toolbar">\(button(t("Share the link"), url))\(timed)</div>
            """)
    }

    /// A video's page takes a time. An episode's page does not, but any browser plays its file from a media fragment.
    private static func address(of item: LibraryItem, at seconds: Int) -> String? {
        let isVideo = item.kind == .video
        guard seconds > 0, let url = isVideo ? item.url : item.mediaURL, WebAddress(url).isHTTP else { return nil }
        let base = url.prefix { $0 != "#" }
        guard isVideo else { return "\(base)#t=\(seconds)" }
        return "\(base)\(base.contains("?") ? "&" : "?")t=\(seconds)s"
    }
}
