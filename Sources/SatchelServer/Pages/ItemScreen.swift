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

    /// What script fills from an item's row, to show until its page has arrived.
    static var preview: HTML {
        """
        <article aria-busy="true">\(hero(artwork: "", title: "", by: "", facts: ""))\(toolbar(opener: nil, buttons: ""))</article>
        """
    }

    static func hero(of item: AnyItem, facts: HTML) -> HTML {
        hero(artwork: item.artwork(size: 640), title: item.title, by: item.parentLink ?? item.byline, facts: facts)
    }

    static func hero(artwork: HTML, title: String, by origin: HTML, facts: HTML) -> HTML {
        """
        <div class="hero">\(artwork)
        <div><h1>\(title)</h1><p class="by">\(origin)</p><p class="facts">\(facts)</p></div></div>
        """
    }

    /// - Parameter exit: Where to go once the item is removed, if it has no parent.
    func article(_ content: HTML?, isNarrow: Bool = false, exit: Link = .library) -> HTML {
        Self.article(id: item.id, isNarrow: isNarrow, exit: item.parent.map(Link.item) ?? exit, content)
    }

    static func article(id: String, isNarrow: Bool = false, exit: Link, _ content: HTML?) -> HTML {
        """
        <article\(if: isNarrow, " class='single'") data-item="\(id)" data-leave-to="\(exit)">\(content)</article>
        """
    }

    static func toolbar(opener: HTML?, buttons: HTML) -> HTML {
        """
        <div class="toolbar">\(opener)<span class="actions">\(buttons)</span></div>
        """
    }

    /// What the publisher says about it.
    static func notes(_ content: HTML) -> HTML {
        """
        <div class="notes" dir="auto">\(content)</div>
        """
    }
}
