import HTML
import SatchelBase
import Testing

@testable import SatchelServer

@Suite struct LanguageTests {
    private let pseudo = ["accept-language": "en-XA"]

    @Test func everyShippedFileIsRead() throws {
        for file in Languages.files { _ = try Languages.language(inFile: file.name, bytes: file.bytes) }
        #expect(try Languages.language(inFile: "pt_BR.po", bytes: []).tag == "pt-BR")
    }

    @Test func onlyArgumentsBringMarkup() throws {
        let po = "msgid \"See {link}\"\nmsgstr \"<script>'{link}' {other}\""
        let title = "<img>{link}"
        let html: HTML = Language.$current.withValue(Language(tag: "eo", catalog: try Catalog(po: po))) {
            "\(tHTML("See {link}", ["link": "<b>\(title)</b>"])) \(Message("See {link}", ["link": title]))"
        }
        let expected = """
            &lt;script&gt;&#39;<b>&lt;img&gt;{link}</b>&#39; {other} \
            &lt;script&gt;&#39;&lt;img&gt;{link}&#39; {other}
            """
        #expect(String(decoding: html.bytes, as: UTF8.self) == expected)
    }

    @Test func aPluralTakesMarkup() {
        let html = tHTML("{count} in {tag}", plural: "All {count} in {tag}", count: 2, ["tag": "<b>Trip</b>"])
        #expect(String(decoding: html.bytes, as: UTF8.self) == "All 2 in <b>Trip</b>")
    }

    @Test func theOfflineAppFollowsTheRequestsLanguage() async throws {
        let site = try Site()
        let catalog = Assets.path("catalogs/en-XA.js")
        #expect(try await site.send("GET /offline", pseudo).text.contains(#"<html lang="en-XA""#))
        #expect(try await site.send("GET /offline").text.contains(#"<html lang="en""#))
        for line in ["GET /offline", "GET /worker.js"] {
            #expect(try await site.send(line, pseudo).text.contains(catalog))
            #expect(try await !site.send(line).text.contains("catalogs/"))
            #expect(try await site.send(line).text == site.send(line).text)
        }
    }

    @Test func aDeviceStoresTheTemplatesOfItsLanguageAlone() async throws {
        let worker = try await Site().send("GET /worker.js", pseudo).text
        #expect(worker.contains("templates/en-XA.html"))
        #expect(!worker.contains("templates/en.html"))
    }

    @Test func theBrowserGetsOnlyItsShare() throws {
        let po = "msgid \"Undo\"\nmsgstr \"Malfari\"\nmsgid \"Not in any script\"\nmsgstr \"Nenie\""
        let catalog = BrowserCatalog(of: Language(tag: "eo", catalog: try Catalog(po: po)))
        #expect(catalog.translations == ["Undo": ["Malfari"]])
        #expect(catalog.pluralForms.prefix(3) == [1, 0, 1])
    }
}
