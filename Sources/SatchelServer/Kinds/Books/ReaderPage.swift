import HTML
import HTTPServer
import SatchelKit
import SatchelLibrary
import SatchelModel

/// The frame in which `Web/reader` shows a book, and the wait for its file.
enum ReaderPage {
    static let routes = [
        Route("GET /items/{id}/read", show),
        Route("POST /items/{id}/read") { context in
            _ = try await context.downloads.enqueue(context.parameter)
            return .redirect(to: Link("items", context.parameter, "read").text)
        },
    ]

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        let (id, item) = (context.parameter, try await context.items.item(context.parameter))
        guard item.kind.traits.opensIn == .reader, item.file != nil || item.download != nil else {
            return .redirect(to: Link.item(id).text)
        }
        let content =
            item.file == nil
            ? waiting(for: item) : item.isPDF && !InstalledScripts.hasPDFViewer ? plainLink(to: item) : reader(of: item)
        return try await Page(title: item.title, section: .library, content: content).response(for: context)
    }

    private static func waiting(for item: LibraryItem) -> HTML {
        let buttons = ItemButtons(item)
        return """
            <article data-item="\(item.id)">\(ItemScreen.hero(of: .kept(item), facts: item.download?.error == nil ? "Fetching the book" : ""))
            \(BookScreen.fileStatus(of: item))<div class="toolbar">\(buttons.download?.html())\(buttons.cancelDownload?.html())</div></article>
            """
    }

    private static func plainLink(to item: LibraryItem) -> HTML {
        .emptyState(
            icon: "book", item.title, "To read PDFs here, install libjs-pdf on the server.",
            action:
                "<a class='button primary' href='\(Link.api("items", item.id, "file"))' target='_blank'>Open in the browser</a>"
        )
    }

    private static func button(_ command: String, _ icon: String, _ label: String) -> HTML {
        "<button type='button' class='round' data-read='\(command)' aria-label='\(label)' title='\(label)'>\(icon: icon)</button>"
    }

    static func reader(of item: LibraryItem) -> HTML {
        let (smaller, larger) = item.isPDF ? ("Zoom out", "Zoom in") : ("Smaller type", "Larger type")
        return """
            <article id="reader" data-keep data-key="reader" data-book="\(item.id)">
            <header><a class="round" href="\(Link.item(item.id))" aria-label="Close the book">\(icon: "close")</a><h1>\(item.title)</h1>
            \(button("contents", "list", "Contents"))\(button("find", "search", "Find"))\(button("note", "note", "Write a note"))\
            \(button("look", "type", "Appearance"))</header>
            <form data-panel="find" hidden><input type="search" aria-label="Find in the book" placeholder="Find in the book" enterkeyhint="search">
            <button class="button">Next</button></form>
            <div data-panel="look" hidden>\(button("smaller", "minus", smaller))\(button("larger", "plus", larger))
            <select aria-label="Theme">\(each: ["Auto", "Light", "Sepia", "Dark"], { "<option value='\($0.lowercased())'>\($0)</option>" })</select></div>
            <div class="sheet" tabindex="0"><p class="hint" aria-busy="true">Opening…</p></div>
            <div data-panel="selection" hidden><button class="button" data-read="highlight">Highlight</button>
            <button class="button primary" data-read="note">Note</button></div>
            <div data-panel="notes"></div>
            <div data-panel="origin" hidden><button class="button" data-read="back">Back to where you were</button>\
            \(button("stay", "close", "Stay here"))</div>
            <footer>\(button("previous", "chevron-down", "Previous page"))<input type="range" min="0" max="1000" value="0" aria-label="Place in the book">
            <output></output>\(button("next", "chevron-down", "Next page"))</footer>
            <dialog data-panel="contents" aria-label="Contents"><header><h2>Contents</h2>\(button("close", "close", "Close"))</header><div></div></dialog>
            <dialog data-panel="note" aria-label="Note"><header><h2>Note</h2>\(button("close", "close", "Close"))</header>
            <form class="fields"><blockquote dir="auto"></blockquote><textarea name="text" rows="5" maxlength="20000" aria-label="Your note" dir="auto" autofocus></textarea>
            <label>Photo<input type="file" name="photo" accept="image/*"></label>
            <label class="check"><input type="checkbox" name="here">Add where I am</label><p class="error" role="alert"></p>
            <div class="toolbar"><button class="button primary">Save</button>
            <button type="button" class="button" data-read="delete">Delete</button></div></form></dialog>
            </article>
            """
    }
}
