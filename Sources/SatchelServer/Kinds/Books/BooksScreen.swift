import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// The books of the library: by title, in sections by tag, recent, or finished.
struct BooksScreen {
    enum View: String, CaseIterable {
        case title, tags, recent, finished

        var label: String {
            switch self {
            case .title: t("A to Z")
            case .tags: t("By tag")
            case .recent: t("Recent")
            case .finished: t("Finished", context: "filter")
            }
        }
    }

    static let link = Link.library.with("kind", Item.Kind.book.rawValue)
    private static let sectionsPerPage = 20
    private static let booksPerSection = 12

    let context: UserContext

    var html: HTML {
        get async throws {
            let view: View = try context.query.choice("view") ?? .title
            let chips = View.allCases.map {
                HTML.chip($0.label, to: Self.link.with("view", $0.rawValue), isCurrent: $0 == view)
            }
            let last = try await context.items.page(ItemQuery(shelf: .recent, filter: .unplayed, limit: 1)).items.first
            let waiting = try await context.library.bookIndexer.backlog()
            let count = try await context.books.count()
            let indexing = t(
                "reading the text of {count} for search", plural: "reading the text of {count} for search",
                count: waiting)
            return """
                \(with: last, { "<a class='resume' href='\(Link("items", $0.id, "read"))'>\($0.artwork(size: 160))<span><small>\(t("Continue reading"))</small><b>\($0.title)</b></span></a>" })
                <nav class="chips" aria-label="\(t("Views"))" data-in-place>\(chips)<a class="chip" href="\(Link("notes"))">\(t("Notes"))</a></nav>
                <p class="facts" data-key="count">\(.facts(.text(BookView().count(count)), .text(waiting > 0 ? indexing : nil)))</p>
                \(try await view == .tags ? sections() : grid(view))
                """
        }
    }

    private func grid(_ view: View) async throws -> HTML {
        var query = ItemQuery(
            kind: .book, shelf: view == .recent ? .recent : nil, filter: view == .finished ? .played : nil, limit: 60)
        (query.order, query.cursor, query.id) = (
            view == .recent ? .newest : .title, context.query["cursor"], context.query["id"]
        )
        var list = try await context.list(query, style: .tiles)
        list.isSelectable = true
        let hint = view == .recent ? t("Books that you open appear here.") : t("Books that you finish appear here.")
        return list.items.isEmpty ? .emptyState(icon: "book", t("Nothing here"), hint) : list.html
    }

    private func sections() async throws -> HTML {
        let (map, order) = try await context.books.byTag()
        let tags = map.keys.compactMap { $0 }.sorted() + (map[nil].isEmpty ? [] : [nil])
        let start = try context.query.number("from", in: 0...Int(Int32.max)) ?? 0
        var sections: [HTML] = []
        for tag in tags.dropFirst(start).prefix(Self.sectionsPerPage) {
            let (ids, name) = (map[tag], tag?.name ?? t("No tag"))
            let shown = try await context.items.items(
                Array(order.lazy.filter(ids.contains).prefix(Self.booksPerSection)))
            let all = tag.map { Link.library.with("tag", $0.name) } ?? Self.link
            sections.append(
                """
                <section class="strip" data-key="tag:\(tag?.key)" aria-label="\(name)"><header><h2>\(name) <small>\(ids.count)</small></h2>
                \(if: ids.count > shown.count, "<a href='\(all)'>\(t("See all"))</a>")</header>\(ItemList(kept: shown, style: .tiles).html)</section>
                """)
        }
        let end = start + Self.sectionsPerPage
        let next = Self.link.with("view", View.tags.rawValue).with("from", String(end))
        return "\(sections)\(if: end < tags.count, "<a class='hint' href='\(next)'>\(t("More tags"))</a>")"
    }
}
