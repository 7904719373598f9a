import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// Everything that a user has, by kind and by tag.
enum LibraryPage {
    static let routes = [Route("GET /library", show)]

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        if let heading = HeadingScreen(context) { return try await heading.response() }
        let (kinds, tags) = (try await context.items.kinds(), try await context.items.tags())
        guard !kinds.isEmpty else {
            return try await Page(
                title: t("Library"), section: .library, content: "<h1>\(t("Library"))</h1>\(HomePage.welcome)"
            )
            .response(for: context)
        }
        var query = try context.query.itemQuery()
        if query.tag == nil, query.text == nil { query.kind = query.kind ?? kinds.first }
        let showsSubscriptions = query.kind?.isSubscription == true && query.tag == nil && query.text == nil
        let isOrderChosen = showsSubscriptions && context.query["order"] != nil
        if showsSubscriptions, !isOrderChosen { query.order = rememberedOrder(in: context.request) }
        let showsBooks = query.kind?.isShelved == true && query.tag == nil && query.text == nil
        let body =
            try await showsBooks ? BooksScreen(kind: query.kind ?? .book, context: context).html : list(query, context)

        let base = Link.library.with("q", query.text)
        let isOnlyHeard = query.filter == .heard
        let heard = HTML.chip(t("Heard"), to: base.with("filter", isOnlyHeard ? nil : "heard"), isCurrent: isOnlyHeard)
        let kindChips = kinds.map { kind in
            HTML.chip(
                kind.view.pluralTitle, to: base.with("kind", kind.rawValue),
                isCurrent: query.tag == nil && query.kind == kind)
        }
        let tagChips = chipped(tags, current: query.tag).map { tag in
            HTML.chip(
                tag.name.label, to: base.with("tag", tag.name.name), isCurrent: query.tag == tag.name, count: tag.count)
        }
        let title = query.text.map { t("Matches for “{words}”", ["words": $0]) } ?? t("Library")
        let tools: HTML = "\(if: showsBooks, Forms.importFile(t("Add")))\(Forms.bulk(tags: tags, kind: query.kind))"
        let content: HTML = """
            \(HTML.pageHeader(title, tools: tools))
            \(kindTabs(query.text == nil ? kindChips : [heard] + kindChips))
            \(if: !tags.isEmpty && !showsBooks, tagTabs(tagChips))
            \(with: query.tag, { DevicePage.keepButton("tag:" + $0.name) })\(query.tag.map(Forms.rename))\(if: showsSubscriptions, finder(for: query))\(body)
            """
        let response = try await Page(title: title, section: .library, content: content).response(for: context)
        return isOrderChosen ? response.setting("Set-Cookie", cookie(remembering: query.order)) : response
    }

    private static let orderCookie = "satchel_order"

    /// The order of shows that was last chosen in this browser.
    private static func rememberedOrder(in request: Request) -> ItemQuery.Order {
        let order = request.cookie(orderCookie).flatMap(ItemQuery.Order.init)
        return [.name, .unplayed].first { $0 == order } ?? .latest
    }

    private static func cookie(remembering order: ItemQuery.Order) -> String {
        "\(orderCookie)=\(order.rawValue); Path=\(Link.library.path); Max-Age=\(400 * 86_400); HttpOnly; SameSite=Lax"
    }

    private static func finder(for query: ItemQuery) -> HTML {
        let orders: [(ItemQuery.Order, String)] = [
            (.latest, t("Latest")), (.name, t("A to Z")), (.unplayed, t("Most unplayed")),
        ]
        let menu = HTML.menu(
            name: "order", orders.map { ($0.rawValue, $1) }, selected: query.order.rawValue,
            "aria-label='\(t("Order"))' data-submit")
        return """
            <form class="find" action="\(Link.library)" data-in-place><input type="hidden" name="kind" value="\(query.kind?.rawValue)">
            <input type="search" name="named" value="\(query.named)" placeholder="\(t("Filter by title"))" aria-label="\(t("Filter by title"))" \
            autocomplete="off" data-submit>\(menu)</form>
            """
    }

    static func kindTabs(_ chips: [HTML]) -> HTML {
        """
        <nav class="chips tabs" aria-label="\(t("Kinds"))">\(chips)</nav>
        """
    }

    static func tagTabs(_ chips: [HTML]) -> HTML { "<nav class='chips' aria-label='\(t("Tags"))'>\(chips)</nav>" }

    /// A shelf of books can have thousands of tags, so beyond a limit only the most used are offered.
    private static func chipped(_ tags: [TagCount], current: Tag?) -> [TagCount] {
        let common = Set(tags.sorted { $0.count > $1.count }.prefix(100).map(\.name))
        return tags.filter { common.contains($0.name) || $0.name == current || $0.name == .favorite }
    }

    private static func list(_ query: ItemQuery, _ context: UserContext) async throws -> HTML {
        // Books that are searched for or tagged are rows, which have room for the passage that matched.
        let style = query.kind?.isShelved == true ? .rows : query.kind?.view.listStyle ?? .rows
        var list = try await context.list(query, style: style)
        list.isSelectable = true
        let advice = query.named == nil ? t("Choose another kind or tag above.") : t("None match this filter.")
        guard !list.items.isEmpty else { return .emptyState(icon: "library", t("Nothing here"), advice) }
        guard let tag = query.tag else { return list.html }
        let hasPlaces = try await !context.rows(ItemQuery(kind: .place, tag: tag, limit: 1)).items.isEmpty
        let map = try await MapFrame(context).html(role: "places")
        return "\(try await exclusions(from: tag, context))\(hasPlaces ? map : nil)\(list.html)"
    }

    /// Says what keeping a tag leaves out.
    private static func exclusions(from tag: Tag, _ context: UserContext) async throws -> HTML? {
        var count = 0
        for kind in Item.Kind.allCases where kind.traits.offline == nil || kind.traits.file == .image {
            count += try await context.items.all(ItemQuery(kind: kind, tag: tag)).count { !$0.canBeKept }
        }
        let text = t(
            "{count} item cannot be kept, because videos and Unsplash's photos need a connection.",
            plural: "{count} items cannot be kept, because videos and Unsplash's photos need a connection.",
            count: count)
        return count == 0 ? nil : "<p class='notice'>\(text)</p>"
    }
}
