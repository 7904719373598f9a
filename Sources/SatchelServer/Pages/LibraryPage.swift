import HTML
import HTTPServer
import SatchelKit
import SatchelLibrary

/// Everything that a user has, by kind and by tag.
enum LibraryPage {
    static let routes = [Route("GET /library", show)]

    @Sendable private static func show(_ call: Call) async throws -> Response {
        let (kinds, tags) = (try await call.items.kinds(), try await call.items.tags())
        guard !kinds.isEmpty else {
            return try await Page(title: "Library", section: .library, content: "<h1>Library</h1>\(HomePage.welcome)")
                .response(for: call)
        }
        var query = try call.query.itemQuery()
        if query.tag == nil, query.text == nil { query.kind = query.kind ?? kinds.first }
        var list = try await call.list(
            query, style: query.kind == .photo ? .grid : query.kind?.isSubscription == true ? .tiles : .rows)
        list.isSelectable = true

        let base = Link.library.with("q", query.text)
        let kindChips = kinds.map { kind in
            HTML.chip(
                kind.pluralTitle, to: base.with("kind", kind.rawValue),
                isCurrent: query.tag == nil && query.kind == kind)
        }
        let tagChips = tags.map { tag in
            HTML.chip(
                tag.name.name, to: base.with("tag", tag.name.name), isCurrent: query.tag == tag.name, count: tag.count)
        }
        let title = query.text.map { "Matches for “\($0)”" } ?? "Library"
        let content: HTML = """
            <header><h1>\(title)</h1>\(Forms.bulk(tags: tags))</header>
            <nav class="chips tabs" aria-label="Kinds">\(kindChips)</nav>
            \(if: !tags.isEmpty, "<nav class='chips' aria-label='Tags'>\(tagChips)</nav>")
            \(list.items.isEmpty ? .emptyState(icon: "library", "Nothing here", "Choose another kind or tag above.") : list.html)
            """
        return try await Page(title: title, section: .library, content: content).response(for: call)
    }
}
