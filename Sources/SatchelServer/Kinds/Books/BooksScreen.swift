import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// The books or the audiobooks of the library: as a grid that can be sorted and filtered, by name, or by tag.
struct BooksScreen {
    enum View: String, CaseIterable {
        case title, authors, series, narrators, tags, recent, finished

        var label: String {
            switch self {
            case .title: t("All", context: "books")
            case .authors: t("Authors")
            case .series: t("Series", context: "several")
            case .narrators: t("Narrators")
            case .tags: t("By tag")
            case .recent: t("Recent")
            case .finished: t("Finished", context: "filter")
            }
        }
    }

    private static let sectionsPerPage = 20
    private static let booksPerSection = 12
    private static let booksPerPage = 60
    private static let namesPerPage = 100

    let kind: Item.Kind
    let context: UserContext

    static func link(for kind: Item.Kind) -> Link { Link.library.with("kind", kind.rawValue) }

    private var link: Link { Self.link(for: kind) }
    private var begunShelf: ItemQuery.Shelf { kind == .book ? .recent : .started }

    var html: HTML {
        get async throws {
            let view: View = try context.query.choice("view") ?? .title
            let chips = View.allCases.filter { $0 != .narrators || kind == .audiobook }.map {
                HTML.chip($0.label, to: link.with("view", $0.rawValue), isCurrent: $0 == view)
            }
            let waiting = kind == .book ? try await context.library.bookIndexer.backlog() : 0
            let count = try await context.shelves.count(of: kind)
            let indexing = t(
                "reading the text of {count} for search", plural: "reading the text of {count} for search",
                count: waiting)
            return """
                \(try await resumption())
                <nav class="chips" aria-label="\(t("Views"))" data-in-place>\(chips)<a class="chip" href="\(Link("notes"))">\(t("Notes"))</a></nav>
                <p class="facts" data-key="count">\(.facts(.text(kind.counted(count).translated), .text(waiting > 0 ? indexing : nil)))</p>
                \(try await content(of: view, hasMany: count > Self.booksPerPage))
                """
        }
    }

    private func resumption() async throws -> HTML? {
        let query = ItemQuery(kind: kind, shelf: begunShelf, filter: .unplayed, limit: 1)
        guard let last = try await context.items.page(query).items.first else { return nil }
        return kind == .book
            ? last.banner(t("Continue reading"), to: Link("items", last.id, "read"))
            : last.banner(t("Continue listening"))
    }

    private func content(of view: View, hasMany: Bool) async throws -> HTML {
        switch view {
        case .title: try await everything(hasIndex: hasMany)
        case .authors: try await names(of: .author, hasIndex: hasMany)
        case .series: try await names(of: .series, hasIndex: hasMany)
        case .narrators: try await names(of: .narrator, hasIndex: hasMany)
        case .tags: try await sections()
        case .recent:
            try await grid(ItemQuery(kind: kind, shelf: begunShelf), hint: t("Books that you open appear here."))
        case .finished:
            try await grid(
                ItemQuery(kind: kind, filter: .played), order: .title, hint: t("Books that you finish appear here."))
        }
    }

    private func everything(hasIndex: Bool) async throws -> HTML {
        let query = try context.query.itemQuery()
        let order = context.query["order"] == nil ? .title : query.order
        let filters = try await BookFilters(kind: kind, order: order, context: context).html
        let index = hasIndex && (order == .title || order == .author) ? letters(cursor: { $0 + "_0" }) : nil
        return "\(filters)\(index)\(try await grid(query, order: order, hint: t("None match this filter.")))"
    }

    private func grid(_ wanted: ItemQuery, order: ItemQuery.Order = .newest, hint: String) async throws -> HTML {
        var query = wanted
        query.kind = kind
        query.order = order
        query.limit = Self.booksPerPage
        query.cursor = context.query["cursor"]
        query.id = context.query["id"]
        var list = try await context.list(query, style: .tiles)
        list.isSelectable = true
        return list.items.isEmpty ? .emptyState(icon: "book", t("Nothing here"), hint) : list.html
    }

    private func names(of facet: Facet, hasIndex: Bool) async throws -> HTML {
        let page = try await context.shelves.headings(
            of: facet, kind: kind, after: context.query["cursor"], limit: Self.namesPerPage)
        let entries = page.items.map { heading -> HTML in
            """
            <li data-key="\(heading.name)"><a href="\(facet.page(of: heading.name))"><span dir="auto">\(heading.name)</span>\
            <small>\(kind.counted(heading.count).translated)</small></a></li>
            """
        }
        let empty = HTML.emptyState(
            icon: "book", t("Nothing here"), t("They come from a book's file, from Calibre, or from Edit on its page."))
        let next = page.next.map { context.link.with("cursor", $0) }
        return """
            \(if: hasIndex, letters(cursor: { $0 }))\(entries.isEmpty ? empty : ItemList.list(look: "menu names", entries))
            \(with: next, { "<a class='more' href='\($0)'>\(t("Show more"))</a>" })
            """
    }

    /// - Parameter cursor: Makes the cursor that comes just before a letter.
    private func letters(cursor: (String) -> String) -> HTML {
        let base = context.link.with("open", nil)
        let links = "abcdefghijklmnopqrstuvwxyz".map(String.init).map { letter -> HTML in
            let isCurrent = context.query["cursor"] == cursor(letter)
            return
                "<a href='\(base.with("cursor", cursor(letter)))'\(if: isCurrent, " aria-current='true'")>\(letter.uppercased())</a>"
        }
        return """
            <nav class="letters" aria-label="\(t("First letter"))" data-in-place>\
            <a href="\(base.with("cursor", nil))" aria-label="\(t("From the beginning"))">#</a>\(links)</nav>
            """
    }

    private func sections() async throws -> HTML {
        let map = try await context.shelves.byTag(kind: kind)
        let tags = map.keys.compactMap { $0 }.sorted() + (map[nil] == nil ? [] : [nil])
        let start = try context.query.number("from", in: 0...Int(Int32.max)) ?? 0
        var sections: [HTML] = []
        for tag in tags.dropFirst(start).prefix(Self.sectionsPerPage) {
            let ids = map[tag] ?? []
            let name = tag?.name ?? t("No tag")
            let shown = try await context.items.items(Array(ids.prefix(Self.booksPerSection)))
            let all = tag.map { Link.library.with("tag", $0.name) } ?? link
            sections.append(
                """
                <section class="strip" data-key="tag:\(tag?.key)" aria-label="\(name)"><header><h2>\(name) <small>\(ids.count)</small></h2>
                \(if: ids.count > shown.count, "<a href='\(all)'>\(t("See all"))</a>")</header>\(ItemList(kept: shown, style: .tiles).html)</section>
                """)
        }
        let end = start + Self.sectionsPerPage
        let next = link.with("view", View.tags.rawValue).with("from", String(end))
        return "\(sections)\(if: end < tags.count, "<a class='hint' href='\(next)'>\(t("More tags"))</a>")"
    }
}
