import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// One item, as a page of its own or beside a list.
struct ItemScreen {
    static let routes = [
        Route("GET /items/{id}") { context in
            let screen = try await ItemScreen(context.parameter, context)
            let content = screen.item.kind.isSubscription ? try await ShowScreen(screen, context).html : screen.html
            return try await Page(
                title: screen.item.title, section: screen.place == nil ? .library : .places, content: content
            ).response(for: context)
        }
    ]

    let item: Item
    let notes: HTML?
    let knownTags: [TagCount]
    private let annotations: [Note]
    private let place: PlaceScreen?
    /// A rank that puts it first in Up next.
    private let frontRank: Double

    private init(_ id: String, _ context: UserContext) async throws {
        item = try await context.items.item(id)
        notes = try await context.items.notes(of: id).map(HTML.init(alreadySanitized:))
        annotations = item.kind == .book ? try await context.notes.all(of: id).flatMap(\.notes) : []
        knownTags = try await context.items.tags()
        place = try await PlaceScreen(item, knownTags: knownTags, context)
        frontRank =
            item.kind != .episode
            ? 0 : (try await context.items.page(ItemQuery(shelf: .queue, limit: 1)).items.first?.queueRank ?? 0) - 1
    }

    static func pane(for id: String, _ context: UserContext) async throws -> HTML {
        """
        <aside aria-label="Details" data-key="\(id)">
        <a class="round" href="\(context.link.with("open", nil))" aria-label="Close details" data-close>\(icon: "close")</a>
        \(try await ItemScreen(id, context).html)</aside>
        """
    }

    static func hero(of item: Item, facts: HTML) -> HTML {
        let parent: HTML? = item.parent.map { "<a href='\(Link.item($0))'>\(item.parentTitle)</a>" }
        return """
            <div class="hero">\(item.artwork(size: 640))
            <div><h1>\(item.title)</h1><p class="by">\(parent ?? item.byline)</p><p class="facts">\(facts)</p></div></div>
            """
    }

    /// Nil unless it is a video or a photo.
    static func picture(_ item: Item, notes: HTML?, knownTags: [TagCount]) -> HTML? {
        item.video.map { VideoScreen(item: item, video: $0, notes: notes, knownTags: knownTags).html }
            ?? item.photo.map { PhotoScreen(item: item, photo: $0, knownTags: knownTags).html }
    }

    private var html: HTML {
        let exit =
            place != nil
            ? .places : item.parent.map(Link.item) ?? Link.library.with("kind", item.kind == .book ? "book" : nil)
        let picture = Self.picture(item, notes: notes, knownTags: knownTags)
        let book = item.book.map {
            BookScreen(item: item, book: $0, summary: notes, knownTags: knownTags, notes: annotations).html
        }
        return """
            <article\(if: picture != nil, " class='single'") data-item="\(item.id)" data-leave-to="\(exit)">\(picture ?? book ?? place?.html ?? episode)</article>
            """
    }

    private var episode: HTML {
        let (buttons, episode) = (ItemButtons(item), item.episode)
        let facts = HTML.facts(
            item.date, episode?.season.map { "Season \($0)" }, episode?.number.map { "Episode \($0)" },
            .text(item.fileBytes.map(Readable.bytes)), episode?.unlisted == true ? "No longer in its feed" : nil,
            .outsideLink("Web page", to: item.url))
        let tools = [buttons.queue, buttons.download, buttons.cancelDownload, buttons.played, buttons.favorite]
        let companion = { (name: String) -> HTML in
            "<details data-companion='\(name.lowercased())' data-keep><summary>\(name)</summary><div></div></details>"
        }
        return """
            \(Self.hero(of: item, facts: facts))
            <div class="toolbar">\(item.playButton)<span class="actions">\(tools.compactMap { $0?.html(.round) })</span></div>
            \(if: item.isDownloadable, DevicePage.keepButton("item:\(item.id ?? "")", isPlayed: item.isPlayed))
            \(item.downloadStatus)\(Forms.tags(of: item, known: knownTags))
            \(if: episode?.chapters != nil || episode?.chaptersURL != nil, companion("Chapters"))
            \(if: episode?.transcripts != nil, companion("Transcript"))
            <div class="notes" dir="auto">\(notes ?? "<p class='quiet'>There are no notes.</p>")</div>
            <div class="toolbar">\(buttons.playNext(rank: frontRank).html())\(buttons.remove.html())</div>
            """
    }
}
