import HTML
import HTTPServer
import SatchelBase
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
            ? waiting(for: item)
            : item.bookFormat == .pdf && !InstalledScripts.hasPDFViewer ? plainLink(to: item) : reader(of: item)
        return try await Page(title: item.title, section: .library, content: content).response(for: context)
    }

    private static func waiting(for item: LibraryItem) -> HTML {
        let buttons = ItemButtons(item)
        return """
            <article data-item="\(item.id)">\(ItemScreen.hero(of: .kept(item), facts: item.download?.error == nil ? .text(t("Fetching the book")) : ""))
            \(BookScreen.fileStatus(of: item))<div class="toolbar">\(buttons.download?.html())\(buttons.cancelDownload?.html())</div></article>
            """
    }

    private static func plainLink(to item: LibraryItem) -> HTML {
        .emptyState(
            icon: "book", item.title, t("To read PDFs here, install libjs-pdf on the server."),
            action:
                "<a class='button primary' href='\(Link.api("items", item.id, "file"))' target='_blank'>\(t("Open in the browser"))</a>"
        )
    }

    private static func button(_ command: String, _ icon: String, _ label: String) -> HTML {
        "<button type='button' class='round' data-read='\(command)' aria-label='\(label)' title='\(label)'>\(icon: icon)</button>"
    }

    static func reader(of item: LibraryItem) -> HTML {
        let smaller = item.bookFormat.hasPages ? t("Zoom out") : t("Smaller type")
        let larger = item.bookFormat.hasPages ? t("Zoom in") : t("Larger type")
        let themes = [
            ("auto", t("Auto", context: "theme")), ("light", t("Light", context: "theme")),
            ("sepia", t("Sepia", context: "theme")), ("dark", t("Dark", context: "theme")),
        ]
        return """
            <article id="reader" data-keep data-key="reader" data-book="\(item.id)">
            <header><a class="round" href="\(Link.item(item.id))" aria-label="\(t("Close the book"))">\(icon: "close")</a><h1>\(item.title)</h1>
            \(button("contents", "list", t("Contents")))\(button("find", "search", t("Find")))\(button("note", "note", t("Write a note")))\
            \(button("look", "type", t("Appearance")))</header>
            <form data-panel="find" hidden><input type="search" aria-label="\(t("Find in the book"))" placeholder="\(t("Find in the book"))" enterkeyhint="search">
            <button class="button">\(t("Next"))</button></form>
            <div data-panel="look" hidden>\(button("smaller", "minus", smaller))\(button("larger", "plus", larger))
            <select aria-label="\(t("Theme"))">\(each: themes, { value, title in "<option value='\(value)'>\(title)</option>" })</select></div>
            <div class="sheet" tabindex="0"><p class="hint" aria-busy="true">\(t("Opening…"))</p></div>
            <div data-panel="selection" hidden><button class="button" data-read="highlight">\(t("Highlight", context: "verb"))</button>
            <button class="button primary" data-read="note">\(t("Note"))</button></div>
            <div data-panel="notes"></div>
            <div data-panel="origin" hidden><button class="button" data-read="back">\(t("Back to where you were"))</button>\
            \(button("stay", "close", t("Stay here")))</div>
            <footer>\(button("previous", "chevron-down", t("Previous page")))<input type="range" min="0" max="1000" value="0" aria-label="\(t("Place in the book"))">
            <output></output>\(button("next", "chevron-down", t("Next page")))</footer>
            <dialog data-panel="contents" aria-label="\(t("Contents"))"><header><h2>\(t("Contents"))</h2>\(button("close", "close", t("Close")))</header><div></div></dialog>
            <dialog data-panel="note" aria-label="\(t("Note"))"><header><h2>\(t("Note"))</h2>\(button("close", "close", t("Close")))</header>
            <form class="fields"><blockquote dir="auto"></blockquote><textarea name="text" rows="5" maxlength="20000" aria-label="\(t("Your note"))" dir="auto" autofocus></textarea>
            <label>\(t("Photo"))<input type="file" name="photo" accept="image/*"></label>
            <label class="check"><input type="checkbox" name="here">\(t("Add where I am"))</label><p class="error" role="alert"></p>
            <div class="toolbar"><button class="button primary">\(t("Save"))</button>
            <button type="button" class="button" data-read="delete">\(t("Delete"))</button></div></form></dialog>
            </article>
            """
    }
}
