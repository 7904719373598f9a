import HTML
import HTTPServer
import SatchelKit
import SatchelLibrary

/// One box over the library and each service. A request fills only the group that `in` names; script asks for each.
enum SearchPage {
    static let routes = [Route("GET /search", show)]

    /// With more, the groups below the library's would be out of sight.
    private static let libraryLimit = 6

    @Sendable private static func show(_ call: Call) async throws -> Response {
        let (text, chosen) = (call.query["q"]?.trimmed.nonEmpty, call.query["in"] ?? "library")
        let link = text.flatMap { $0.contains("://") ? $0 : nil }
        let finder = try await call.library.finder(for: call.user)
        var groups: [HTML] = []
        for service in finder.services {
            var body: HTML = ""
            if let text, link == nil {
                let ask = Link.search.with("q", text).with("in", service.source)
                body =
                    service.source == chosen
                    ? await results(of: service, for: text)
                    : "<a class='hint' href='\(ask)' data-ask>Search \(service.name)</a>"
            }
            groups.append(
                """
                <section data-key="\(service.source)" data-pace="\(service.pace.rawValue)" aria-label="\(service.name)" data-keep\
                \(if: body.isEmpty, " hidden")><h2>\(service.name)</h2><div>\(body)</div></section>
                """)
        }
        let content: HTML = """
            <h1 class="unseen">Search</h1>
            <form id="search" role="search" action="\(Link.search)">\(icon: "search")
            <input type="search" name="q" value="\(text)" placeholder="Search, or paste a link" aria-label="Search" \
            autocomplete="off" autocapitalize="none" enterkeyhint="search" autofocus></form>
            \(with: link, { "<button form='act' class='button primary' formaction='/add' name='url' value='\($0)'>Add this link</button>" })
            \(groups)
            <div class="idle">
            \(.emptyState(icon: "search", "Find anything", "Search your library and Apple Podcasts. Paste a link or drop an OPML file to add it."))
            \(.disclosure("Add by address", id: "add", Forms.addLink))</div>
            """
        return try await Page(title: "Search", section: .search, content: content).response(for: call)
    }

    private static func results(of service: any SearchService, for text: String) async -> HTML {
        let isLibrary = service.source == "library"
        do {
            let items = try await service.search(text, limit: isLibrary ? libraryLimit + 1 : 25)
            guard !items.isEmpty else { return "<p class='hint'>Nothing found for “\(text)”.</p>" }
            guard isLibrary, items.count > libraryLimit else { return ItemList(items: items).html }
            return
                "\(ItemList(items: items.dropLast()).html)<a class='hint' href='\(Link.library.with("q", text))'>All matches in your library</a>"
        } catch {
            let retry = Link.search.with("q", text).with("in", service.source)
            return
                "<p class='error' role='alert'>\(Problem(error).detail.asSentence)</p><a class='hint' href='\(retry)' data-ask>Try again</a>"
        }
    }
}
