import HTML
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// A show or channel, with its settings and its episodes or videos.
struct ShowScreen {
    private let screen: ItemScreen
    private let view: any SubscriptionView
    private let query: ItemQuery
    /// The order that the page has when none is asked for.
    private let usualOrder: ItemQuery.Order
    private let episodeToPlay: LibraryItem?
    private var episodes: ItemList
    private var partialNotice: HTML?

    init(_ screen: ItemScreen, view: any SubscriptionView, _ context: UserContext) async throws {
        self.view = view
        self.screen = screen
        var query = try context.query.itemQuery()
        query.parent = screen.item.id
        query.hasSummaries = screen.item.kind.traits.childKind == .episode
        usualOrder = try await context.playback.order(of: screen.item)
        if context.query["order"] == nil { query.order = usualOrder }
        self.query = query
        episodeToPlay = try await context.playback.episodeToPlay(in: screen.item)
        episodes = try await context.list(query, style: screen.item.show?.serial == true ? .serial : .children)
        episodes.isSelectable = true
        if screen.item.show?.partial == true { partialNotice = try await Self.partialNotice(for: context) }
    }

    /// Why a playlist stops short, and what to do about it.
    private static func partialNotice(for context: UserContext) async throws -> HTML {
        let hasKey = try await context.library.services().listsWholePlaylists
        let settings: HTML = "<a href='\(SettingsPage.Topic.services.link)'>\(t("Add a YouTube key"))</a>"
        let remedy: HTML =
            context.user.isOwner
            ? tHTML("{addKey} to get them all.", ["addKey": settings])
            : .text(t("The library's owner can add a YouTube key to get them all."))
        let text: HTML =
            hasKey
            ? .text(t("Videos after the first 15 may be missing. The next check asks YouTube for them again."))
            : "\(t("Without a key, YouTube lists only the first 15 videos of a playlist.")) \(remedy)"
        return "<p class='banner'>\(icon: "alert")<span>\(text)</span></p>"
    }

    static func about(_ notes: HTML) -> HTML {
        .disclosure(t("About"), "<div class='notes' dir='auto'>\(notes)</div>")
    }

    private var show: LibraryItem { screen.item }

    var html: HTML {
        let buttons = ItemButtons(show)
        let details = show.show
        let facts = HTML.facts(
            show.childCount, .text(details?.genre),
            .outsideLink(t("Website"), to: details?.websiteURL))
        let isNarrowed = query.filter != nil || query.text != nil
        let empty = HTML.emptyState(
            icon: "library", view.noChildrenTitle,
            isNarrowed ? t("None match this filter.") : t("New ones appear here when they are published."))
        return """
            <article data-item="\(show.id)" data-leave-to="\(Link.library)">
            \(ItemScreen.hero(of: .kept(show), facts: facts))\(opener)
            <div class="toolbar">\(Forms.tags(of: show, known: screen.knownTags))
            <span class="actions">\(buttons.favorite.html(.round))\(buttons.refresh.html(.round))</span></div>
            \(with: details?.lastError, { "<p class='banner' role='alert'>\(icon: "alert")<span>\(t("Not updating. {reason}", ["reason": $0.asSentence]))</span></p>" })
            \(partialNotice)\(.disclosure(t("About and settings"), "\(screen.notes.map(ItemScreen.notes))\(view.settings(of: show))"))
            </article>
            <header><h2>\(show.kind.traits.childKind?.view.pluralTitle)</h2>\(Forms.bulk(tags: screen.knownTags, kind: show.kind.traits.childKind))</header>
            \(filters)
            \(episodes.items.isEmpty ? empty : episodes.html)
            """
    }

    private var opener: HTML? {
        guard let episode = episodeToPlay, let button = AnyItem.kept(episode).playButton else { return nil }
        let isBegun = episode.positionSeconds ?? 0 > 0
        return """
            <div class="toolbar opener">\(button)<p><small>\(isBegun ? t("Resume") : usualOrder == .newest ? t("Latest") : t("Next"))</small>
            <span>\(episode.title)</span></p></div>
            """
    }

    private var filters: HTML {
        let page = Link.item(show.id)
        let current = page.with("q", query.text).with("filter", query.filter?.rawValue)
            .with("order", query.order == usualOrder ? nil : query.order.rawValue)
        let choices: [(filter: ItemQuery.Filter?, title: String)] = [(nil, t("All"))] + view.filters
        let chips = choices.map { filter, title in
            HTML.chip(title, to: current.with("filter", filter?.rawValue), isCurrent: query.filter == filter)
        }
        let isOldest = query.order != .newest
        let reversed: ItemQuery.Order = isOldest ? .newest : show.show?.serial == true ? .episode : .oldest
        return """
            <nav class="chips" aria-label="\(t("Filter"))" data-in-place>\(chips)</nav>
            <form class="find" action="\(page)" data-in-place>
            \(with: query.filter, { "<input type='hidden' name='filter' value='\($0.rawValue)'>" })
            <input type="search" name="q" value="\(query.text)" placeholder="\(view.findPrompt)" aria-label="\(view.findPrompt)">
            \(if: query.text == nil, "<a class='button' href='\(current.with("order", reversed == usualOrder ? nil : reversed.rawValue))'>\(icon: "sort")\(isOldest ? t("Oldest first") : t("Newest first"))</a>")
            </form>
            """
    }
}
