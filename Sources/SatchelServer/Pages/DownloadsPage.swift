import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary

enum DownloadsPage {
    static let routes = [Route("GET /downloads", show)]

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        var query = try context.query.itemQuery()
        query.filter = .downloaded
        let (unfinished, stored) = (
            try await context.downloads.unfinished(), try await context.list(query, style: .rows)
        )
        let used = try await context.library.housekeeping.storedBytes()
        let limit = try await context.library.settings.current().storageLimit
        let section = { (title: String, list: ItemList) -> HTML in
            "\(if: !list.items.isEmpty, "<section data-key='\(title)' aria-label='\(title)'><h2>\(title)</h2>\(list.html)</section>")"
        }
        let empty = HTML.emptyState(
            icon: "download", t("No downloads"),
            t(
                "Downloads are kept on the server and go on with the browser closed. A show can also download its new episodes by itself."
            )
        )
        let content: HTML = """
            <h1>\(t("Downloads"))</h1>
            \(if: used > 0, "<p class='quiet'>\(usage(used, of: limit))</p>")
            \(section(t("In progress"), ItemList(kept: unfinished, style: .transfers)))\(section(t("Downloaded"), stored))
            \(if: unfinished.isEmpty && stored.items.isEmpty, empty)
            """
        return try await Page(title: t("Downloads"), section: .downloads, content: content).response(for: context)
    }

    private static func usage(_ used: Int, of limit: Int?) -> String {
        let size = Quantity.bytes(used)
        guard let limit else { return t("{size} used on the server", ["size": size]) }
        return t("{size} of {limit} used on the server", ["size": size, "limit": Quantity.bytes(limit)])
    }
}
