import HTML
import HTTPServer
import SatchelKit
import SatchelLibrary

/// One screen, before the frame is put around it.
struct Page {
    enum Section: CaseIterable {
        case home, search, library, places, downloads, settings, more

        /// A phone reaches these through More, and a wide screen lists them all.
        var isUnderMore: Bool { self == .downloads || self == .settings }

        var entry: (title: String, icon: String, link: Link) {
            switch self {
            case .home: ("Home", "home", .home)
            case .search: ("Search", "search", .search)
            case .library: ("Library", "library", .library)
            case .places: ("Places", "pin", .places)
            case .more: ("More", "more", Link("more"))
            case .downloads: ("Downloads", "download", .downloads)
            case .settings: ("Settings", "settings", .settings)
            }
        }
    }

    let title: String
    var section: Section?
    let content: HTML

    /// The page with navigation and the player. On a wide screen, `open=ID` puts an item beside it.
    func response(for call: Call) async throws -> Response {
        var detail: HTML?
        if let id = call.query["open"] {
            do { detail = try await ItemScreen.pane(for: id, call) } catch LibraryError.noSuchItem {}
        }
        return response(for: call.visit, user: call.user, detail: detail)
    }

    func response(for visit: Visit, user: User, detail: HTML? = nil) -> Response {
        // Only what a GET made can be fetched again to bring it up to date.
        let source = visit.request.method == "POST" ? nil : visit.link
        return document(
            scripts: Self.scripts,
            body: """
                <body data-user="\(user.id)">
                <a class="skip" href="#main">Skip to content</a>
                \(navigation)
                <div id="view"\(attribute: "data-source", source?.text)><main id="main" tabindex="-1">\(content)</main>\(detail)</div>
                <form id="act" method="post" action="/changes"></form>
                \(PlayerFrame.html)
                <div id="toast" role="status"></div>
                </body>
                """)
    }

    /// The page alone, for someone who is not signed in.
    var bareResponse: Response {
        document(
            scripts: "",
            body: """
                <body class="bare"><main><img src="\(Assets.path("logo.svg"))" width="64" height="64" alt="">\(content)</main></body>
                """)
    }

    private static let scripts: HTML = """
        <script type="module" src="\(Assets.path("main.js"))"></script>
        \(each: Assets.names.filter { $0.hasSuffix(".js") && !$0.hasPrefix("reader/") && !$0.hasPrefix("places/") }, { "<link rel='modulepreload' href='\(Assets.path($0))'>" })
        """

    private var navigation: HTML {
        let links = Section.allCases.map { candidate -> HTML in
            let (title, icon, link) = candidate.entry
            let isCurrent = candidate == section || candidate == .more && section?.isUnderMore == true
            let width = candidate == .more ? "narrow-only" : candidate.isUnderMore ? "wide-only" : nil
            return
                "<a href='\(link)'\(attribute: "class", width)\(if: isCurrent, " aria-current='page'")>\(icon: icon)\(title)</a>"
        }
        return """
            <nav id="nav" aria-label="Main">
            <span class="brand"><img src="\(Assets.path("logo.svg"))" width="32" height="32" alt="">Satchel</span>\(links)
            </nav>
            """
    }

    private func document(scripts: HTML, body: HTML) -> Response {
        let html: HTML = """
            <!doctype html>
            <html lang="en" data-version="\(Assets.version)">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
            <meta name="color-scheme" content="light dark">
            <meta name="theme-color" content="#faf7f2" media="(prefers-color-scheme: light)">
            <meta name="theme-color" content="#171513" media="(prefers-color-scheme: dark)">
            <title>\(title) · Satchel</title>
            <link rel="icon" href="\(Assets.path("logo.svg"))">
            <link rel="stylesheet" href="\(Assets.path("app.css"))">
            \(scripts)
            </head>
            \(body)
            </html>
            """
        return Response(type: "text/html; charset=utf-8", bytes: html.bytes)
    }
}
