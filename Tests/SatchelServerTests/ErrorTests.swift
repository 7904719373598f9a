import Foundation
import HTTPServer
import SQLite
import SatchelBase
import TestSupport
import Testing

@testable import SatchelLibrary
@testable import SatchelServer

/// Errors have codes, and their texts come from the catalog.
struct ErrorTests {
    private struct Answer: Decodable {
        let code: ErrorCode?
        let detail, reason: String?
        let failures: [String]?
        let failureCodes: [ErrorCode]?
    }

    private let site: Site
    private let english: Site.Headers
    private let pseudo: Site.Headers

    /// The pseudo-language's `the server answered HTTP 404 (not found)`.
    private let notFound = "⟦ţĥé šéŕṽéŕ áñšŵéŕéð ĤŢŢÞ 404 (⟦ñóţ ƒóúñð⟧)⟧"

    init() async throws {
        site = try Site()
        english = try await site.token()
        pseudo = english.merging(["accept-language": "en-XA"]) { $1 }
    }

    private func decoded<Value: Decodable>(_ response: Response, as type: Value.Type = Answer.self) async throws
        -> Value
    {
        try JSONDecoder().decode(type, from: Data(await response.text.utf8))
    }

    private func subscribe() async throws -> String {
        site.web.serve(feedURL, feed("", episode(1)))
        let report = try await site.library.importer(for: .owner).add([Source(link: feedURL)])
        return try #require(report.entries.first?.item.id)
    }

    @Test func theGuideListsEveryCodeWithItsStatus() throws {
        let guide = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "../../docs/api.md")
        let rows = try String(contentsOf: guide, encoding: .utf8).matches(of: /\| (\d{3}) \| `(\w+)` \|/)
        let documented = rows.map { "\($0.2) \($0.1)" }
        let actual = ErrorCode.allCases.map { "\($0.rawValue) \(Problem($0, Message(verbatim: "")).status)" }
        #expect(documented.sorted() == actual.sorted())
    }

    @Test(arguments: [
        ("GET /api/v1/items/none", "", ErrorCode.noSuchItem),
        ("GET /api/v1/items?limit=0", "", .invalidValue),
        ("GET /api/v1/items?cursor=x", "", .invalidCursor),
        ("PUT /api/v1/tags", "", .wrongMethod),
        ("POST /api/v1/changes", "[{", .malformedRequest),
        ("POST /api/v1/items", "url=https://feeds.example/none", .httpStatus),
        ("POST /api/v1/items", "url=https://unsplash.com/photos/Dwu85P9SOIk", .missingKey),
        ("PATCH /api/v1/settings", "tileURL=x", .invalidValue),
    ])
    func aProblemHasACodeAndATranslatedDetail(line: String, body: String, code: ErrorCode) async throws {
        let answer = try await decoded(site.send(line, pseudo, body: body))
        #expect(answer.code == code)
        let detail = try #require(answer.detail)
        #expect(detail.hasPrefix("⟦"))
        #expect(detail.hasSuffix("⟧"))
    }

    @Test func theErrorPageIsTranslated() async throws {
        let headers = try await site.session().merging(["accept-language": "en-XA", "accept": "text/html"]) { $1 }
        let response = await site.send("GET /nowhere", headers)
        #expect(response.status == 404)
        #expect(try await response.text.contains("⟦ţĥéŕé íš ñóţĥíñĝ áţ ţĥíš áððŕéšš⟧"))
    }

    @Test func aRejectedChangeHasACodeAndATranslatedReason() async throws {
        let changes = [#""type": "queue""#, #""type": "position""#].map {
            #"{"id": "\#(UUID())", "at": "2026-01-31T08:15:00Z", "item": "none", \#($0)}"#
        }
        let response = await site.send("POST /api/v1/changes", pseudo, body: "[\(changes.joined(separator: ","))]")
        let receipts = try await decoded(response, as: [Answer].self)
        #expect(receipts.map(\.code) == [.noSuchItem, .invalidValue])
        #expect(receipts.last?.reason == "⟦[1].seconds íš ɱíššíñĝ⟧")
    }

    @Test func anImportsFailuresHaveCodesAndAreTranslated() async throws {
        let places = "name,latitude,longitude\nMirador,28,-16\nNowhere,91,0\n"
        let answer = try await decoded(site.send("POST /api/v1/imports", pseudo, body: places))
        #expect(answer.failureCodes == [.invalidValue])
        let failure = try #require(answer.failures?.first)
        #expect(failure.contains("⟦ŕóŵ 3⟧"))
        #expect(failure.contains("⟦latitude íš ƒŕóɱ -90 ţó 90, ñóţ 91.0⟧"))
    }

    @Test func aStoredFeedErrorIsInTheReadersLanguage() async throws {
        let show = try await subscribe()
        site.web.serve(feedURL, .text("", status: 404))
        await site.send("POST /api/v1/items/\(show)/refresh", english)
        #expect(try await site.send("GET /api/v1/items/\(show)", pseudo).text.contains(notFound))
        #expect(try await site.send("GET /items/\(show)", pseudo).text.contains(notFound))
        #expect(try await site.send("GET /api/v1/items/\(show)", english).text.contains("HTTP 404 (not found)"))
    }

    @Test func aStoredDownloadErrorIsInTheReadersLanguage() async throws {
        let downloads = site.library.downloads(of: .owner)
        let queued = try await downloads.enqueue(subscribe())
        let episode = try #require(queued.first?.id)
        _ = try await Language.$current.withValue(.pseudo) { try await downloads.run(queued) }
        #expect(try await site.send("GET /api/v1/items/\(episode)", pseudo).text.contains(notFound))
        #expect(try await site.send("GET /downloads", pseudo).text.contains(notFound))
        #expect(try await site.send("GET /api/v1/items/\(episode)", english).text.contains("HTTP 404 (not found)"))
    }

    @Test func anErrorThatWasStoredAsEnglishIsShownVerbatim() async throws {
        let show = try await subscribe()
        try await site.library.database.write { try $0.run("UPDATE feed SET failures = 1, error = 'it is empty'") }
        #expect(try await site.send("GET /api/v1/items/\(show)", pseudo).text.contains(#""lastError":"it is empty""#))
    }
}
