import Foundation
import HTTPServer
import SatchelLibrary
import SatchelModel
import TestSupport
import Testing

@testable import SatchelServer

/// The pseudo-language has no letter from A to Z, so a text that has one has bypassed the catalog.
struct PseudoLanguageTests {
    /// States that no route's example reaches.
    private static let otherPages = [
        "/search", "/search?q=night", "/search?q=moths&in=podcasts", "/search?q=moths&in=videos",
        "/search?q=moths&in=photos", "/search?q=moths&in=books", "/search?q=https://cdn.example/", "/search/videos",
        "/search/photos", "/search/books", "/library?tag=favorite", "/library?q=night", "/library?kind=book&view=tags",
        "/library?kind=book&view=recent", "/library?kind=book&view=finished", "/library?limit=0", "/shelves/inbox",
        "/shelves/started", "/shelves/recent", "/places?minRating=9", "/places?near=1,2&within=500", "/none",
    ]

    let site: Site
    private let finder: UntranslatedTextFinder

    init() throws {
        site = try Site()
        finder = try UntranslatedTextFinder()
    }

    @Test func aLiteralIsFound() {
        let markup = """
            <p class="hint" title='Tip'>⟦Ŕéɱóṽéð all⟧ &amp; Satchel<code>ls</code></p>
            <button value='[{"tag":"a>b"}]' data-notice="Done">⟦Úñðó⟧</button>Cancel
            """
        #expect(finder.texts(in: markup) == ["Tip", "⟦Ŕéɱóṽéð all⟧ & Satchel", "Done", "Cancel"])
    }

    @Test func thePagesOfAnEmptyLibrary() async throws {
        let routes = WebApp.routes.filter { $0.method == "GET" && Self.mayBePage($0) && !$0.path.contains("{") }
        try await expectTranslated(routes.map(\.path) + Self.otherPages, for: .owner)
    }

    @Test func thePagesBeforeSigningIn() async throws {
        let lines = [
            "GET /sign-in", "POST /sign-in", "GET /set-up", "GET /set-up?secret=\(site.app.setUpSecret)",
            "POST /set-up?secret=\(site.app.setUpSecret)",
        ]
        for line in lines {
            let response = await site.send(line, try await headers(of: nil), body: "name=owner&password=short")
            try await expectTranslated(response, to: line)
        }
    }

    @Test func theAnswerOfEveryRoute() async throws {
        let stock = try await site.stock()
        let routes = WebApp.routes.filter(Self.mayBePage)
        for route in routes.filter({ $0.method == "GET" }) + routes.filter({ $0.method != "GET" }) {
            let response = await site.send(Example(of: route, stock), try await headers(of: .owner))
            try await expectTranslated(response, to: route.line)
        }
    }

    @Test func thePagesOfAFullLibrary() async throws {
        let stock = try await site.stock()
        site.web.serve(channelFeedURL, channelFeed(1))
        let links = [channelFeedURL, "https://unsplash.com/photos/\(photoID(1))"]
        _ = try await site.library.importer(for: .owner).add(links.map { try Source(link: $0) })
        let importer = try await site.library.importer(for: .owner)
        let tags = ["IPRD": "Night Garden", "IART": "Lamp Studio"]
        let audiobook = try await importer.add(upload: wave(seconds: 1, tags: tags), name: "a.wav").entries[0].item
        _ = try await importer.add(upload: mobi(title: "Moths", author: "Lamp Studio"))
        var edits = BookEdits(language: "en")
        edits.series = "Moths"
        edits.seriesIndex = 1
        edits.narrators = ["Lamp Studio"]
        try await site.library.changes(of: .owner).perform([.edit(edits), .rate(4)], on: [audiobook.id, stock.book])
        for scope in ["sync", "books", "feed"] {
            let response = await site.send("POST /apps", try await headers(of: .owner), body: "scope=\(scope)&name=1")
            try await expectTranslated(response, to: "POST /apps")
        }
        let items = try await site.library.items(of: .owner).all(ItemQuery())
        #expect(Set(items.map(\.kind)) == Set(Item.Kind.allCases))
        let lists = Item.Kind.allCases.map { "/library?kind=\($0.rawValue)" }
        let others = ["/", "/apps", "/settings", "/library?open=\(stock.episode)"] + Self.otherPages
        let shelves =
            BooksScreen.View.allCases.map { "/library?kind=audiobook&view=\($0.rawValue)" }
            + ["/library?series=Moths", "/library?author=Lamp+Studio", "/library?narrator=Lamp+Studio"]
        try await expectTranslated(items.map { "/items/\($0.id)" } + lists + shelves + others, for: .owner)
        let guest = try await site.library.users.add("guest", password: password)
        try await expectTranslated(["/settings"], for: guest)
    }

    @Test func thePagesThatReportAFailure() async throws {
        let stock = try await site.stock()
        site.web.serve(feedURL, feed("", episode(2) + episode(1)))
        let browser = try await headers(of: .owner)
        await site.send("POST /api/v1/items/\(stock.show)/refresh", browser)
        let downloads = site.library.downloads(of: .owner)
        site.web.serve("https://cdn.example/2.mp3", .text("", status: 404))
        _ = try await downloads.run(downloads.enqueue(stock.show))
        site.web.serve(feedURL, .text("", status: 404))
        await site.send("POST /api/v1/items/\(stock.show)/refresh", browser)
        try await expectTranslated(["/", "/downloads", "/settings", "/library", "/items/\(stock.show)"], for: .owner)
        let adding = await site.send("POST /add", browser, body: "url=https://cdn.example/2.mp3")
        try await expectTranslated(adding, to: "POST /add")
    }

    @Test func theOfflineTemplates() async throws {
        let markup = try await site.send("GET " + Assets.path("templates/en-XA.html")).text
        #expect(markup.contains("⟦"))
        #expect(finder.texts(in: markup.replacing(/\{\w+\}/, with: "")) == [])
    }

    private static func mayBePage(_ route: Route) -> Bool {
        route.appScope == nil && !route.path.hasPrefix("/api/") && !route.path.hasPrefix("/assets/")
    }

    private func headers(of user: User?) async throws -> Site.Headers {
        let browser = ["accept": "text/html", "accept-language": "en-XA"]
        guard let user else { return browser }
        return try await site.session(of: user).merging(browser) { $1 }
    }

    private func expectTranslated(_ paths: [String], for user: User) async throws {
        let browser = try await headers(of: user)
        for path in paths { try await expectTranslated(site.send("GET \(path)", browser), to: path) }
    }

    private func expectTranslated(_ response: Response, to request: String) async throws {
        guard response.headers["Content-Type"]?.hasPrefix("text/html") == true else { return }
        let untranslated = finder.texts(in: try await response.text)
        #expect(untranslated == [], "\(request): use the catalog, or add a name or sample to Cases/untranslated.txt")
    }
}

/// Finds what people read or hear in the server's markup, where it has plain letters that are not allowed.
private struct UntranslatedTextFinder {
    private static let attributes = [
        "alt", "aria-description", "aria-label", "aria-valuetext", "data-done", "data-notice", "data-question", "label",
        "placeholder", "title",
    ]
    private static let entities = [("&#39;", "'"), ("&quot;", "\""), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")]

    private let allowed: NSRegularExpression
    private let commands: NSRegularExpression
    private let tagsAndTexts: NSRegularExpression
    private let attribute: NSRegularExpression

    init() throws {
        let file = URL(filePath: #filePath).appending(path: "../../Cases/untranslated.txt").standardized
        let lines = try String(contentsOf: file, encoding: .utf8).split(separator: "\n").filter { !$0.hasPrefix("#") }
        allowed = try NSRegularExpression(pattern: "(?<![A-Za-z])(?:\(lines.joined(separator: "|")))(?![A-Za-z])")
        commands = try NSRegularExpression(pattern: #"(?s)<(code|pre)>.*?</\1>"#)
        tagsAndTexts = try NSRegularExpression(pattern: #"<(?:[^>"']+|"[^"]*"|'[^']*')*+>|[^<]+"#)
        attribute = try NSRegularExpression(pattern: #"([\w-]+)=(["'])(.*?)\2"#)
    }

    func texts(in markup: String) -> [String] {
        let pieces = matches(of: tagsAndTexts, in: removing(commands, from: markup)).map { $0[0] }
        let texts = pieces.flatMap { piece -> [String] in
            guard piece.hasPrefix("<") else { return [piece] }
            return matches(of: attribute, in: piece).filter { Self.attributes.contains($0[1]) }.map { $0[3] }
        }
        return texts.map(unescaped).filter { text in
            removing(allowed, from: text).contains { $0.isASCII && $0.isLetter }
        }
    }

    private func unescaped(_ text: String) -> String {
        Self.entities.reduce(text) { $0.replacingOccurrences(of: $1.0, with: $1.1) }
    }

    private func removing(_ pattern: NSRegularExpression, from text: String) -> String {
        pattern.stringByReplacingMatches(in: text, range: NSRange(text.startIndex..., in: text), withTemplate: "")
    }

    /// Each match, followed by its groups.
    private func matches(of pattern: NSRegularExpression, in text: String) -> [[String]] {
        let source = NSString(string: text)
        return pattern.matches(in: text, range: NSRange(location: 0, length: source.length)).map { match in
            (0..<match.numberOfRanges).map { source.substring(with: match.range(at: $0)) }
        }
    }
}
