import SatchelBase
import SatchelKit
import TestSupport
import Testing

struct ApplePodcastsTests {
    let web = FakeWeb()

    func search(_ reply: Reply) async throws -> [ApplePodcasts.Show] {
        web.serve("https://itunes.apple.com/search", reply)
        return try await ApplePodcasts(client: web.client, country: #require(.init("de")), retryPolicy: .never)
            .search("c++ & más", limit: 500).page().items
    }

    @Test func readsWhatItCanAndMarksShowsWithNoFeed() async throws {
        let body = """

            {"results": [
              {"collectionId": 1, "collectionName": " Moths ", "artistName": "Ada", "feedUrl": "http://a.example/rss", "trackCount": "x"},
              {"collectionId": "broken"}, {"collectionId": 1, "collectionName": "Repeat"},
              {"collectionId": 2, "collectionName": "Paid", "feedUrl": null}]}
            """
        let shows = try await search(.text(body))
        #expect(shows.map(\.title) == ["Moths", "Paid"])
        #expect(shows.map(\.feedURL) == ["http://a.example/rss", nil])
        #expect(shows.last?.storeURL.absoluteString == "https://podcasts.apple.com/podcast/id2")
        #expect(
            web.requests().first?.address.query
                == "media=podcast&entity=podcast&term=c%2B%2B%20%26%20m%C3%A1s&country=DE&limit=200")
    }

    @Test(arguments: [
        (Reply.text("", status: 403), "too many requests"),
        (.text("", status: 429, headers: ["Retry-After": "600"]), "in 10 minutes"),
        (.text(#"{"errorMessage": "Invalid country"}"#, status: 400), "Invalid country"),
        (.text("<html>", status: 502), "HTTP 502"),
        (.text("<html>"), "not valid JSON"), (.text("{}"), "results is missing"),
    ])
    func namesTheCause(reply: Reply, words: String) async {
        let message = await #expect(throws: ServiceError.self) { try await search(reply) }?.description ?? ""
        #expect(message.hasPrefix("Apple Podcasts: ") && message.contains(words))
    }

    @Test(arguments: [
        ("https://podcasts.apple.com/gb/podcast/id5-slug/id12?i=99", 12), ("http://itunes.apple.com/podcast/id12/", 12),
        ("https://podcasts.apple.com/us/browse", nil), ("https://notpodcasts.apple.com.example/id12", nil),
        ("https://podcasts.apple.com/id99999999999999999999", nil),
    ])
    func readsLinks(url: String, showID: Int?) {
        #expect(ApplePodcasts.Link(WebAddress(url))?.showID == showID)
    }
}
