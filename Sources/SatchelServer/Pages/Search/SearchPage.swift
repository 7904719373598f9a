import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary

/// One box over the library and each service. A request fills only the group that `in` names; script asks for each.
enum SearchPage {
    static let routes = [Route("GET /search", show)]

    private static var tabs: [(title: String, link: Link)] {
        let services = ServiceProfile.outside.compactMap { service in
            service.page.map { ($0.tab.translated, service.pageLink) }
        }
        return [(t("All"), Link.search)] + services
    }

    /// Script searches as you type only in the form `search`.
    static func formID(at link: Link) -> String { link.path == Link.search.path ? "search" : "ask" }

    /// The box, and tabs that take what is typed to another page. Enter presses the first button of a form.
    static func box(_ link: Link, placeholder: String, isFocused: Bool) -> HTML {
        let buttons = tabs.map { title, tab -> HTML in
            """
            <button form="\(formID(at: link))" class="chip" formaction="\(tab)"\
            \(if: tab.path == link.path, " aria-current='true'")>\(title)</button>
            """
        }
        return """
            <form id="\(formID(at: link))" class="search" role="search" action="\(link.path)">\(icon: "search")
            <input type="search" name="q" value="\(link.query["q"])" placeholder="\(placeholder)" aria-label="\(t("Search"))" \
            autocomplete="off" autocapitalize="none" enterkeyhint="search"\(if: isFocused, " autofocus")>\
            <button hidden>\(t("Search"))</button></form>
            <nav class="chips tabs" aria-label="\(t("Sources"))">\(buttons)</nav>
            """
    }

    /// - Parameter asks: Whether script fills in a group, rather than loading the page.
    static func failure(_ error: any Error, retry: Link, asks: Bool) -> HTML {
        """
        <div class="failure"><p class="error" role="alert">\(Problem(error).detail.asSentence)</p>
        <a class="hint" href="\(retry)"\(if: asks, " data-ask")>\(t("Try again"))</a></div>
        """
    }

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        let (text, chosen) = (context.query["q"]?.trimmed.nonEmpty, context.query["in"] ?? "library")
        let link = text.flatMap { $0.contains("://") ? $0 : nil }
        let finder = try await context.finder
        var groups: [HTML] = []
        for service in finder.services where service.missingKey == nil {
            let profile = service.profile
            var body: HTML = ""
            if let text, link == nil {
                let ask = Link.search.with("q", text).with("in", profile.source)
                var request = SearchRequest(text, limit: profile.groupLimit)
                request.includesChannels = true
                body =
                    profile.source == chosen
                    ? group(await finder.search(request, in: service), for: text, retry: ask)
                    : "<a class='hint' href='\(ask)' data-ask>\(t("Search {source}", ["source": profile.title]))</a>"
            }
            groups.append(
                """
                <section data-key="\(profile.source)" data-pace="\(profile.pace.rawValue)" aria-label="\(profile.title)" data-keep\
                \(if: body.isEmpty, " hidden")><h2>\(profile.title)</h2><div>\(body)</div></section>
                """)
        }
        let content: HTML = """
            <h1 class="unseen">\(t("Search"))</h1>\(box(context.link, placeholder: t("Search, or paste a link"), isFocused: true))
            \(with: link, { "<button form='act' class='button primary' formaction='/add' name='url' value='\($0)'>\(t("Add this link"))</button>" })
            \(groups)
            <div class="idle">
            \(.emptyState(icon: "search", t("Find anything"), t("Search your library, podcasts, videos, photos and books. Paste a link or drop a file to add it.")))
            \(.disclosure(t("Add by address"), id: "add", Forms.addLink))</div>
            """
        return try await Page(title: t("Search"), section: .search, content: content).response(for: context)
    }

    private static func group(_ found: SearchResults, for text: String, retry: Link) -> HTML {
        if let error = found.error { return failure(error, retry: retry, asks: true) }
        guard !found.items.isEmpty else {
            return "<p class='hint'>\(t("Nothing found for “{words}”.", ["words": text]))</p>"
        }
        let profile = found.service.profile
        let (title, rest) =
            profile.isLibrary
            ? (t("All matches in your library"), Link.library)
            : (t("More from {source}", ["source": profile.title]), profile.pageLink)
        let more: HTML? = found.next.map { _ in "<a href='\(rest.with("q", text))'>\(title)</a>" }
        let hasSpeech = found.items.contains { $0.kept?.match?.startSeconds != nil }
        let heard: HTML =
            "<a href='\(rest.with("q", text).with("filter", "heard"))'>\(t("Only what you have heard"))</a>"
        let footer = HTML.facts(more, hasSpeech ? heard : nil, .text(found.allowance?.message.translated))
        let list = ItemList(items: found.items, style: profile.listStyle)
        return "\(list.html)\(if: !footer.isEmpty, "<p class='hint'>\(footer)</p>")\(profile.notice)"
    }
}
