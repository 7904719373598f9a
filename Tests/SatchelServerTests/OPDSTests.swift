import Foundation
import HTTPServer
import SatchelBase
import SatchelFormats
import SatchelLibrary
import TestSupport
import Testing

@testable import SatchelServer

/// What the specification and KOReader need.
struct OPDSTests {
    let site: Site
    let reader: Site.Headers

    init() async throws {
        site = try Site()
        reader = try await site.basic(.books).merging(["accept": "application/opds+json", "accept-encoding": "gzip"]) {
            $1
        }
        let books = (0..<52).map { number in
            #"{"title": "Book \#(number) <&>", "authors": "Zoë & Co, Ada", "tags": "zebra, art", "favorite": \#(number == 7), "pdf_url": "https://cdn.example/\#(number).pdf"}"#
        }
        _ = try await site.library.importer(for: .owner).add(upload: Array("[\(books.joined(separator: ","))]".utf8))
        site.clock.advance(by: 60)
        _ = try await site.library.importer(for: .owner).add(upload: epub(title: "Éclair"))
    }

    func page(_ path: String) async throws -> Element {
        let response = await site.send("GET \(path)", reader)
        #expect(
            response.status == 200 && response.headers["Content-Encoding"] == nil
                && response.headers["Last-Modified"] == nil)
        return try Element.parse(Array(await response.text.utf8))
    }

    func link(_ relation: String, in element: Element?) -> String? {
        element?.children("link").first { $0["rel"] == relation }?["href"]
    }

    func titles(_ path: String?) async throws -> [String] {
        guard let path else { return [] }
        let feed = try await page(path)
        return try await feed.children("entry").compactMap { $0.text(of: "title") } + titles(link("next", in: feed))
    }

    @Test func everyPageIsOneKindOfEntryWithTypedLinks() async throws {
        var (paths, index) = (["/opds"], 0)
        while let path = paths.dropFirst(index).first {
            let (feed, type) = (try await page(path), await site.send("HEAD \(path)", reader).headers["Content-Type"])
            #expect(feed.descendants("link").allSatisfy { $0["type"] != nil })
            #expect(link("self", in: feed) == path && link("start", in: feed) == "/opds")
            for entry in feed.children("entry") {
                #expect(
                    ["id", "title", "updated"].allSatisfy { entry.text(of: $0) != nil }
                        && entry.children("author").count < 2)
                let kind = link("http://opds-spec.org/acquisition", in: entry) == nil ? "navigation" : "acquisition"
                #expect(type == "application/atom+xml;profile=opds-catalog;kind=" + kind)
                paths += ["subsection", "http://opds-spec.org/sort/new"].compactMap { link($0, in: entry) }
            }
            index += 1
        }
        #expect(paths.count > 10)
    }

    @Test func listsInOrderAndPages() async throws {
        let catalog = (0..<52).map { "Book \($0) <&>" }
        #expect(try await titles("/opds/titles") == catalog + ["Éclair"])
        #expect(try await titles("/opds/new").first == "Éclair")
        #expect(try await titles("/opds/tags").prefix(2) == ["Favorite", "Art"])
        #expect(try await titles("/opds/authors") == ["Ada", "Zoë & Co", "Lamp Studio"])
        #expect(try await titles("/opds/authors?name=zoe+%26+co") == catalog)
    }

    @Test func searchesThroughADescriptionWithOnePlaceholder() async throws {
        let url = try await page(#require(await link("search", in: page("/opds")))).child("url")
        #expect(url?["template"] == "http://satchel.example/opds/search?q={searchTerms}")
        #expect(url?["type"]?.hasSuffix("kind=acquisition") == true)
        #expect(try await titles("/opds/search?q=eclair") == ["Éclair"])
    }

    @Test func servesFilesUnalteredAndCoversAsJPEG() async throws {
        let entry = try await page("/opds/new").child("entry")
        let path = try #require(link("http://opds-spec.org/acquisition", in: entry))
        let response = await site.send("GET \(path)", reader)
        #expect(path.hasSuffix(".epub") && response.headers["Content-Type"] == "application/epub+zip")
        #expect(
            response.headers["Content-Disposition"]?.hasPrefix(#"attachment; filename="Lamp Studio - Eclair.epub""#)
                == true)
        guard case .file(_, let range) = response.body else {
            throw Problem(.internalError, Message("not the file itself"))
        }
        #expect(range.count == epub(title: "Éclair").count)
        for relation in ["http://opds-spec.org/image", "http://opds-spec.org/image/thumbnail"] {
            let cover = await site.send("GET \(try #require(link(relation, in: entry)))", reader)
            #expect(["image/jpeg", "image/png"].contains(cover.headers["Content-Type"]))
        }
        let refused = await site.send("GET \(path)", ["accept": "text/html"])
        #expect(refused.status == 401 && refused.headers["WWW-Authenticate"]?.hasPrefix("Basic") == true)
    }

    @Test func fetchesACatalogsBookOnDemand() async throws {
        let path = try #require(await link("http://opds-spec.org/acquisition", in: page("/opds/titles").child("entry")))
        #expect(await site.send("GET \(path)", reader).status == 424)
        site.web.serve("https://cdn.example/0.pdf", .file(pdf()))
        #expect(await site.send("GET \(path)", reader).headers["Content-Type"] == "application/pdf")
    }
}
