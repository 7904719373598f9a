import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// One item, as a page of its own or beside a list. Its kind's view draws it.
struct ItemScreen {
    static let routes = [
        Route("GET /items/{id}") { context in
            let screen = try await ItemScreen(context.parameter, context)
            let view = screen.item.kind.view
            let content = try await view.screen(screen, context)
            return try await Page(title: screen.item.title, section: view.section, content: content)
                .response(for: context)
        }
    ]

    let item: LibraryItem
    /// The publisher's.
    let notes: HTML?
    let knownTags: [TagCount]

    private init(_ id: String, _ context: UserContext) async throws {
        item = try await context.items.item(id)
        notes = try await context.items.notes(of: id).map(HTML.init(alreadySanitized:))
        knownTags = try await context.items.tags()
    }

    static func pane(for id: String, _ context: UserContext) async throws -> HTML {
        let screen = try await ItemScreen(id, context)
        return """
            <aside aria-label="\(t("Details"))" data-key="\(id)">
            <a class="round" href="\(context.link.with("open", nil))" aria-label="\(t("Close details"))" data-close>\(icon: "close")</a>
            \(try await screen.item.kind.view.screen(screen, context))</aside>
            """
    }

    static func hero(of item: AnyItem, facts: HTML) -> HTML {
        """
        <div class="hero">\(item.artwork(size: 640))
        <div><h1>\(item.title)</h1><p class="by">\(item.parentLink ?? item.byline)</p><p class="facts">\(facts)</p></div></div>
        """
    }

    /// - Parameter exit: Where to go once the item is removed, if it has no parent.
    func article(_ content: HTML?, isNarrow: Bool = false, exit: Link = .library) -> HTML {
        let exit = item.parent.map(Link.item) ?? exit
        return """
            <article\(if: isNarrow, " class='single'") data-item="\(item.id)" data-leave-to="\(exit)">\(content)</article>
            """
    }
}
