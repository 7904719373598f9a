import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// The books and audiobooks of one author, series or narrator, by series and number.
struct HeadingScreen {
    private let facet: Facet
    private let name: String
    private let context: UserContext

    /// Nil unless the request names one.
    init?(_ context: UserContext) {
        guard let facet = [Facet.series, .author, .narrator].first(where: { context.query[$0.rawValue] != nil }) else {
            return nil
        }
        self.facet = facet
        self.context = context
        name = context.query[facet.rawValue] ?? ""
    }

    func response() async throws -> Response {
        var query = try context.query.itemQuery()
        query.order = .series
        var list = try await context.list(query, style: .rows)
        list.isSelectable = true
        let next = facet == .series ? try await context.shelves.nextToRead(in: name) : nil
        let empty = HTML.emptyState(icon: "book", t("Nothing here"), t("None match this filter."))
        let content: HTML = """
            \(HTML.pageHeader(name, tools: Forms.bulk(tags: try await context.items.tags(), kind: .book)))
            <p class="facts">\(role)</p>\(next?.banner(t("Next to read")))\(list.items.isEmpty ? empty : list.html)
            """
        return try await Page(title: name, section: .library, content: content).response(for: context)
    }

    private var role: String {
        facet == .series ? t("Series", context: "one") : facet == .author ? t("Author") : t("Narrator")
    }
}
