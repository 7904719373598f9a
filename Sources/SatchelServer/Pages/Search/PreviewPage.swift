import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// A show, video, photo or book that is not in the library yet.
enum PreviewPage {
    static let routes = [Route("GET /preview", show)] + ServiceProfile.outside.flatMap(routes(of:))

    private static let episodeLimit = 50

    private static func routes(of service: ServiceProfile) -> [Route] {
        guard service.page != nil else { return [] }
        let source = service.source
        let item = Route("GET /\(source)/{id}") { try await single($0.finder.lookUp($0.parameter, in: source), $0) }
        let original = Route("GET /\(source)/{id}/original") { context in
            .redirect(to: try await context.finder.original(of: context.parameter, in: source).text)
        }
        return service.offersOriginals ? [item, original] : [item]
    }

    private static func single(_ item: AnyItem, _ context: UserContext) async throws -> Response {
        if let id = item.id { return .redirect(to: Link.item(id).text) }
        let notes = item.description.map { HTML(alreadySanitized: Items.notes(from: $0)) }
        let screen = item.kind.view.preview(of: item, notes: notes)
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
