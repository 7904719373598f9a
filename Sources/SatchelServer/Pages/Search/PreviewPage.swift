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
        guard service.hasItemPages else { return [] }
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

    /// Its address may hold a secret, and it need not have a GUID.
    private static func name(of episode: Item) -> String {
        String(Secret.hash(episode.guid ?? episode.mediaURL ?? episode.title).filter(\.isLetter).prefix(12))
    }

    private static func open(_ episode: Item, of show: AnyItem, _ context: UserContext) async throws -> Response {
        let found = AnyItem.found(episode)
        let origin: HTML = "<a href='\(context.link.with("episode", nil))'>\(show.title)</a>"
        let notes = episode.description.map { HTML(alreadySanitized: Items.notes(from: $0)) }
        let content: HTML = """
            <article data-keep>
            \(ItemScreen.hero(artwork: show.artwork(size: 640), title: episode.title, by: origin, facts: .facts(episode.date)))
            \(ItemScreen.toolbar(opener: found.playButton, buttons: show.addButton()))
            \(ItemScreen.notes(notes ?? "<p class='quiet'>\(t("There are no notes."))</p>"))</article>
            """
        return try await Page(title: episode.title, section: .search, content: content).response(for: context)
    }

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        let opened = context.query["episode"]
        let (show, episodes) = try await context.preview { opened != nil && Self.name(of: $0) == opened }
        if let id = show.id { return .redirect(to: Link.item(id).text) }
        if let name = opened {
            guard let episode = episodes.first(where: { Self.name(of: $0) == name }) else {
                throw LibraryError.noSuchItem(name)
            }
            return try await open(episode, of: show, context)
        }
        var list = ItemList(items: episodes.prefix(episodeLimit).map(AnyItem.found), style: .children)
        list.previewLink = { [link = context.link] in link.with("episode", Self.name(of: $0)) }
        let facts = HTML.facts(
            .text(Item.Kind.episode.counted(episodes.count).translated),
            .outsideLink(t("Website"), to: show.show?.websiteURL))
        // `data-keep` stops a live update from fetching the feed again.
        let content: HTML = """
            <article data-keep>
            \(ItemScreen.hero(of: show, facts: facts))<div class="toolbar">\(show.addButton(isPrimary: true))</div>
            \(with: show.description, { ShowScreen.about("<p>\($0)</p>") })
            <h2>\(episodes.count > episodeLimit ? t("Latest episodes") : t("Episodes"))</h2>
            \(episodes.isEmpty ? "<p class='hint'>\(t("This feed has no episodes."))</p>" : list.html)
            </article>
            """
        return try await Page(title: show.title, section: .search, content: content).response(for: context)
    }
}
