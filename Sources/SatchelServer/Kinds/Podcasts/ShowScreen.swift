import HTML
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// A show or channel, with its settings and its episodes or videos.
struct ShowScreen {
    private let screen: ItemScreen
    private let query: ItemQuery
    private var episodes: ItemList
    private var partialNotice: HTML?

    init(_ screen: ItemScreen, _ context: UserContext) async throws {
        self.screen = screen
        var query = try context.query.itemQuery()
        query.parent = screen.item.id
        self.query = query
        episodes = try await context.list(query, style: .children)
        episodes.isSelectable = true
        if screen.item.show?.partial == true { partialNotice = try await Self.partialNotice(for: context) }
    }

    /// Why a playlist stops short, and what to do about it.
    private static func partialNotice(for context: UserContext) async throws -> HTML {
        let hasKey = try await context.library.services().videos.missingKey == nil
        let settings: HTML = "<a href='\(Link.settings)#services'>Add a YouTube key</a> to get them all."
        let askOwner: HTML = "The library's owner can add a YouTube key to get them all."
        let text: HTML =
            hasKey
            ? "Videos after the first 15 may be missing. The next check asks YouTube for them again."
            : "Without a key, YouTube lists only the first 15 videos of a playlist. \(context.user.isOwner ? settings : askOwner)"
        return "<p class='banner'>\(icon: "alert")<span>\(text)</span></p>"
    }

    static func about(_ notes: HTML) -> HTML {
        .disclosure("About", "<div class='notes' dir='auto'>\(notes)</div>")
    }

    private var show: Item { screen.item }

    var html: HTML {
        let (buttons, details) = (ItemButtons(show), show.show)
        let facts = HTML.facts(
            show.childCount, .text(details?.genre),
            .outsideLink("Website", to: details?.websiteURL))
        let isNarrowed = query.filter != nil || query.text != nil
        let empty = HTML.emptyState(
            icon: "library", "No \(show.childNoun)s",
            isNarrowed ? "None match this filter." : "New ones appear here when they are published.")
        return """
            <article data-item="\(show.id)" data-leave-to="\(Link.library)">
            \(ItemScreen.hero(of: show, facts: facts))
            <div class="toolbar">\(Forms.tags(of: show, known: screen.knownTags))
            <span class="actions">\(buttons.favorite.html(.round))\(buttons.refresh.html(.round))</span></div>
            \(with: details?.lastError, { "<p class='banner' role='alert'>\(icon: "alert")<span>Not updating. \($0.asSentence)</span></p>" })
            \(partialNotice)\(screen.notes.map(Self.about))
            \(isChannel ? channelTools : .disclosure("Downloads and subscription", settings))
            </article>
            <header><h2>\(show.childNoun.capitalized)s</h2>\(Forms.bulk(tags: screen.knownTags))</header>
            \(filters)
            \(episodes.items.isEmpty ? empty : episodes.html)
            """
    }

    private var isChannel: Bool { show.kind == .channel }

    private var channelTools: HTML {
        "<div class='toolbar'>\(ItemButtons(show).shorts.html())\(ItemButtons(show).remove.html())</div>"
    }

    private var settings: HTML {
        """
        \(rules)<div class="toolbar">\(ItemButtons(show).remove.html())</div>
        \(.disclosure("Feed address", Forms.editFeed(of: show)))
        """
    }

    private var rules: HTML {
        let current = show.show?.rules ?? DownloadRules()
        let options = Set([0, 1, 2, 3, 5, 10, current.fetchNewest]).sorted().map { count -> HTML in
            let title = count == 0 ? "None" : "The newest " + Readable.count(count, "episode")
            return "<option value='\(count)'\(if: count == current.fetchNewest, " selected")>\(title)</option>"
        }
        return .form(
            to: Link("items", show.id ?? "", "rules"), notice: "Saved",
            """
            <label>Download by itself<select name="fetchNewest">\(options)</select></label>
            <label class="check"><input type="checkbox" name="deleteAfterPlaying"\(if: current.deleteAfterPlaying, " checked")>\
            Delete after playing, except favorites</label><button class="button primary">Save</button>
            """)
    }

    private var filters: HTML {
        let page = Link.item(show.id ?? "")
        let current = page.with("q", query.text).with("filter", query.filter?.rawValue)
            .with("order", query.order == .oldest ? "oldest" : nil)
        let chips = ([nil] + ItemQuery.Filter.allCases).filter { !isChannel || $0 != .downloaded }.map { filter in
            HTML.chip(
                filter?.rawValue.replacing("played", with: isChannel ? "watched" : "played").capitalized ?? "All",
                to: current.with("filter", filter?.rawValue),
                isCurrent: query.filter == filter)
        }
        let isOldest = query.order == .oldest
        return """
            <nav class="chips" aria-label="Filter" data-in-place>\(chips)</nav>
            <form class="find" action="\(page)" data-in-place>
            \(with: query.filter, { "<input type='hidden' name='filter' value='\($0.rawValue)'>" })
            <input type="search" name="q" value="\(query.text)" placeholder="Find in this \(show.kind.rawValue)" aria-label="Find in this \(show.kind.rawValue)">
            \(if: query.text == nil, "<a class='button' href='\(current.with("order", isOldest ? nil : "oldest"))'>\(icon: "sort")\(isOldest ? "Oldest first" : "Newest first" as String)</a>")
            </form>
            """
    }
}
