import Foundation
import SatchelKit
import TestSupport
import Testing

struct UnsplashTests {
    let web = FakeWeb()
    let limits = Recorder<Unsplash.RateLimit>()

    var unsplash: Unsplash {
        Unsplash(
            key: "secret-key", appName: "Moth App", client: web.client, retryPolicy: .never, onRateLimit: limits.record)
    }

    init() {
        web.serveUnsplash()
    }

    @Test func searchesWithFiltersAndCreditsThePhotographer() async throws {
        let photos = try await unsplash.search("moths", orientation: .portrait, color: .blackAndWhite)
            .reduce(into: []) { $0 += $1.items }
        #expect(photos.map(\.id) == (1...3).map(photoID))
        #expect(
            web.requests().map(\.address.query).last
                == "query=moths&page=2&per_page=30&orientation=portrait&color=black_and_white")
        #expect(
            photos[0].photographer.profileURL.absoluteString
                == "https://unsplash.com/@lamp?utm_source=Moth%20App&utm_medium=referral")
        #expect(photos[0].created == Date(timeIntervalSince1970: 1_428_681_783))
        #expect(limits.values.map(\.remaining) == [41, 41])
    }

    @Test func anEmptyQueryGivesTheLatest() async throws {
        #expect(try await unsplash.search(" ").reduce(0) { $0 + $1.items.count } == 3)
        #expect(web.requests("/search").isEmpty)
    }

    @Test func theReportKeepsItsQueryAndGoesOnlyToTheAPI() async throws {
        let stored = try await JSONEncoder().encode(unsplash.photo(id: photoID(1)))
        let file = try await unsplash.reportDownload(of: JSONDecoder().decode(Unsplash.Photo.self, from: stored))
        #expect(file.path == "/original")
        #expect(web.requests().last?.url == unsplashAPI + "photos/photo-00001/download?ixid=found-by-1")
        #expect(web.requests().last?.headers["Authorization"] == "Client-ID secret-key")
    }

    @Test func whatIsMissingOrUnsafeIsLeftOut() async throws {
        let bare = """
            {"id": "a", "width": 1, "height": 1, "color": "red;", "urls": {"regular": "https://images.unsplash.com/a"},
             "user": {"username": "lamp", "name": null, "portfolio_url": "javascript:x()"}}
            """
        web.serve(unsplashAPI + "photos", .text(#"[{"id": "broken"}, \#(bare)]"#))
        let photo = try #require(await unsplash.latest().page().items.first)
        #expect(photo.color == nil && photo.photographer.portfolioURL == nil)
        #expect(photo.photographer.name == "lamp")
    }

    @Test(arguments: [
        (Reply.text(#"{"errors": ["OAuth error"]}"#, status: 401), ServiceError.Kind.badKey, "key is not valid"),
        (.text("Rate Limit Exceeded", status: 403), .quotaSpent, "hour's limit"),
        (.text("Rate Limit Exceeded", status: 429), .quotaSpent, "hour's limit"),
        (.text("", status: 429, headers: ["Retry-After": "120"]), .throttled, "in 2 minutes"),
        (.text("{}", status: 410), .refused, "spam"), (.text("<html>"), .unreadable, "not valid JSON"),
        (.text(#"{"results": [{"id": "a", "urls": {}}]}"#), .unreadable, "results[0].urls.regular is missing"),
    ])
    func eachFailureHasItsOwnMessage(reply: Reply, kind: ServiceError.Kind, words: String) async {
        web.serve(unsplashAPI + "search/photos", reply)
        let error = await #expect(throws: ServiceError.self) { try await unsplash.search("x").page() }
        #expect(error?.kind == kind && error?.description.contains(words) == true, "\(error?.description ?? "")")
    }

    @Test(arguments: [
        ("https://unsplash.com/photos/a-small-dog--qkTxxK_2ZY?utm_source=x", "-qkTxxK_2ZY"),
        ("unsplash.com/de/fotos/möwe-Sg3XwuEpybU/", "Sg3XwuEpybU"),
        ("unsplash.com/photos/Sg3XwuEpybU/download", "Sg3XwuEpybU"),
        ("https://unsplash.com/s/photos/small-brown-dogs", nil), ("https://unsplash.com/@lamp", nil),
        ("https://example.com/photos/Sg3XwuEpybU", nil),
    ])
    func readsLinks(text: String, id: String?) {
        #expect(Unsplash.photoID(inLink: text) == id)
    }
}
