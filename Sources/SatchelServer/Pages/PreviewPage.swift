import HTML
import HTTPServer
import SatchelKit

/// A show that is not in the library yet. Its episodes can be streamed.
enum PreviewPage {
    static let routes = [Route("GET /preview", show)]

    private static let episodeLimit = 50

    @Sendable private static func show(_ call: Call) async throws -> Response {
        let (show, episodes) = try await call.preview()
        if let id = show.id { return .redirect(to: Link.item(id).text) }
        let facts = HTML.facts(
            .text(Readable.count(episodes.count, "episode")), .outsideLink("Website", to: show.show?.websiteURL))
        // `data-keep` stops a live update from fetching the feed again.
        let content: HTML = """
            <article data-keep>
            \(ItemScreen.hero(of: show, facts: facts))<div class="toolbar">\(ItemList.subscribeButton(for: show, isPrimary: true))</div>
            \(with: show.description, { ShowScreen.about("<p>\($0)</p>") })
            <h2>\(episodes.count > episodeLimit ? "Latest episodes" : "Episodes" as String)</h2>
            \(episodes.isEmpty ? "<p class='hint'>This feed has no episodes.</p>" : ItemList(items: Array(episodes.prefix(episodeLimit)), style: .children).html)
            </article>
            """
        return try await Page(title: show.title, section: .search, content: content).response(for: call)
    }
}
