import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// The page on which a book is read, and the wait for its file.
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
        guard item.kind.traits.opensIn == .reader, item.file != nil || item.download != nil,
            Books.canOpen(item.bookFormat)
        else {
            return .redirect(to: Link.item(id).text)
        }
        let format = item.readableFormat(try await askedFormat(of: item, context))
        let content =
            item.file == nil
            ? waiting(for: item)
            : format == .pdf && !InstalledScripts.hasPDFViewer
                ? plainLink(to: item) : ReaderFrame(item: item, format: format).html
        return try await Page(title: item.title, section: .library, content: content).response(for: context)
    }

    /// Nil for the one in which the book opens, whose text is the one that is searched.
    private static func askedFormat(of item: LibraryItem, _ context: UserContext) async throws -> BookFormat? {
        let query = context.query
        if let format: BookFormat = try query.choice("format") { return format }
        if let id = query["note"] {
            return try await context.notes.all(of: item.id).flatMap(\.notes).first { $0.id == id }?.content.format
        }
        return query["section"] == nil && query["find"] == nil ? item.location?.format : nil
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
                "<a class='button primary' href='\(Link.api("items", item.id, "file").with("format", "pdf"))' target='_blank'>\(t("Open in the browser"))</a>"
        )
    }
}
