import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// A show, video, photo or book that is not in the library yet.
enum PreviewPage {
    static let routes = [
        Route("GET /preview", show),
        Route("GET /videos/{id}") { try await single($0.finder.video($0.parameter), $0) },
        Route("GET /photos/{id}") { try await single($0.finder.photo($0.parameter), $0) },
        Route("GET /books/{id}") { try await single($0.finder.book($0.parameter), $0) },
        Route("GET /photos/{id}/original") { .redirect(to: try await $0.finder.original(ofPhoto: $0.parameter).text) },
    ]

    private static let episodeLimit = 50

    private static func single(_ item: AnyItem, _ context: UserContext) async throws -> Response {
        if let id = item.id { return .redirect(to: Link.item(id).text) }
        let notes = item.description.map { HTML(alreadySanitized: Items.notes(from: $0)) }
        let screen =
            VideoScreen(item, notes: notes)?.html ?? PhotoScreen(item)?.html
            ?? BookScreen.preview(of: item.metadata, summary: notes)
        let content: HTML = "<article class='single' data-keep>\(screen)</article>"
        return try await Page(title: item.title, section: .search, content: content).response(for: context)
    }

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        let (show, episodes) = try await context.preview()
        if let id = show.id { return .redirect(to: Link.item(id).text) }
        let facts = HTML.facts(
            .text(EpisodeView().count(episodes.count)), .outsideLink(t("Website"), to: show.show?.websiteURL))
        // `data-keep` stops a live update from fetching the feed again.
        let content: HTML = """
            <article data-keep>
            \(ItemScreen.hero(of: show, facts: facts))<div class="toolbar">\(show.addButton(isPrimary: true))</div>
            \(with: show.description, { ShowScreen.about("<p>\($0)</p>") })
            <h2>\(episodes.count > episodeLimit ? t("Latest episodes") : t("Episodes"))</h2>
            \(episodes.isEmpty ? "<p class='hint'>\(t("This feed has no episodes."))</p>" : ItemList(items: episodes.prefix(episodeLimit).map(AnyItem.found), style: .children).html)
            </article>
            """
        return try await Page(title: show.title, section: .search, content: content).response(for: context)
    }
}
