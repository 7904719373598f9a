import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary

/// One screen, before the frame is put around it.
struct Page {
    enum Section: CaseIterable {
        case home, upNext, search, library, places, device, downloads, apps, settings, more

        /// A phone reaches these through More, and a wide screen lists them all.
        var isUnderMore: Bool { [.device, .downloads, .apps, .settings].contains(self) }

        var entry: (title: String, icon: String, link: Link) {
            switch self {
            case .home: (t("Home"), "home", .home)
            case .upNext: (t("Up next"), "queue", ItemQuery.Shelf.queue.link)
            case .search: (t("Search"), "search", .search)
            case .library: (t("Library"), "library", .library)
            case .places: (t("Places"), "pin", .places)
            case .device: (t("On this device"), "device", Link("device"))
            case .apps: (t("Connect an app"), "link", Link("apps"))
            case .more: (t("More"), "more", Link("more"))
            case .downloads: (t("Downloads"), "download", .downloads)
            case .settings: (t("Settings"), "settings", .settings)
            }
        }
    }

    let title: String
    var section: Section?
    let content: HTML

    /// The page with navigation and the player. On a wide screen, `open=ID` puts an item beside it.
    func response(for context: UserContext) async throws -> Response {
        var detail: HTML?
        if let id = context.query["open"] {
            do { detail = try await ItemScreen.pane(for: id, context) } catch LibraryError.noSuchItem {}
        }
        return response(for: context.base, grant: context.grant, detail: detail)
    }

    func response(for context: RequestContext, grant: Grant, detail: HTML? = nil) -> Response {
        // Only what a GET made can be fetched again to bring it up to date.
        let source = context.request.method == "POST" ? nil : context.link
        return framed(for: grant, source: source, detail: detail)
    }

    /// The same for everyone, so that a browser can keep it.
    var offlineResponse: Response { framed(for: nil, source: nil, detail: nil) }

    private func framed(for grant: Grant?, source: Link?, detail: HTML?) -> Response {
        document(
            scripts: Self.scripts(isOffline: grant == nil), isOffline: grant == nil,
            body: """
                <body\(with: grant, { " data-user='\($0.user.id)' data-name='\($0.shownName)'" })>
                <a class="skip" href="#main">\(t("Skip to content"))</a>
                \(navigation)
                <a id="status" href="\(Section.device.entry.link)" aria-live="polite" hidden>\(icon: "offline")<span></span></a>
                \(Self.view(source: source?.text, content, detail: detail))
                <template id="preview">\(Self.view(source: nil, ItemScreen.preview))</template>
                <form id="act" method="post" action="/changes"></form>
                \(PlayerFrame.html)
                <div id="toast" role="status"></div>
                </body>
                """)
    }

    /// The part that script replaces when it goes to another page.
    static func view(source: String?, _ content: HTML, detail: HTML? = nil) -> HTML {
        """
        <div id="view"\(attribute: "data-source", source)><main id="main" tabindex="-1">\(content)</main>\(detail)</div>
        """
    }

    /// The page alone, for someone who is not signed in.
    var bareResponse: Response {
        document(
            scripts: "",
            body: """
                <body class="bare"><main><img src="\(Assets.path("logo.svg"))" width="64" height="64" alt="">\(content)</main></body>
                """)
    }

    /// Modules run in the page's order, so the catalog is there before any text is asked for.
    private static func scripts(isOffline: Bool) -> HTML {
        let catalog = BrowserCatalog.assetName(for: .current).map { name -> HTML in
            "<script type='module' src='\(Assets.path(name))'></script>"
        }
        return "\(catalog)\(isOffline ? offlineScripts : onlineScripts)"
    }

    private static let onlineScripts = appScripts(preloading: ["main.js"])
    private static let offlineScripts = appScripts(preloading: ["main.js", "offline/screens/draw.js"])

    private static func appScripts(preloading roots: [String]) -> HTML {
        """
        <script type="module" src="\(Assets.path("main.js"))"></script>
        \(each: Modules.graph(from: roots), { "<link rel='modulepreload' href='\(Assets.path($0))'>" })
        """
    }

    private var navigation: HTML {
        let links = Section.allCases.map { candidate -> HTML in
            let (title, icon, link) = candidate.entry
            let isCurrent = candidate == section || candidate == .more && section?.isUnderMore == true
            let width = candidate == .more ? "narrow-only" : candidate.isUnderMore ? "wide-only" : nil
            return
                "<a href='\(link)'\(attribute: "class", width)\(if: isCurrent, " aria-current='page'")>\(icon: icon)\(title)</a>"
        }
        return """
            <nav id="nav" aria-label="\(t("Main"))">
            <span class="brand"><img src="\(Assets.path("logo.svg"))" width="32" height="32" alt="">Satchel</span>\(links)
            </nav>
            """
    }

    private func document(scripts: HTML, isOffline: Bool = false, body: HTML) -> Response {
        let html: HTML = """
            <!doctype html>
            <html lang="\(Language.current.tag)" data-version="\(Assets.version)"\(if: isOffline, " data-offline")>
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
            <meta name="color-scheme" content="light dark">
            <meta name="theme-color" content="#faf7f2" media="(prefers-color-scheme: light)">
            <meta name="theme-color" content="#171513" media="(prefers-color-scheme: dark)">
            <title>\(title) · Satchel</title>
            <link rel="icon" href="\(Assets.path("logo.svg"))">
            <link rel="apple-touch-icon" href="\(Assets.path("icons/192.png"))">
            <link rel="manifest" href="/manifest.json">
            <link rel="stylesheet" href="\(Assets.path("app.css"))">
            \(scripts)
            </head>
            \(body)
            </html>
            """
        return Response(type: "text/html; charset=utf-8", bytes: html.bytes)
    }
}
