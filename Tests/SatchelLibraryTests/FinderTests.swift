import TestSupport
import Testing

@testable import SatchelLibrary

struct FinderTests {
    let fixture: Fixture

    init() async throws {
        fixture = try Fixture()
        fixture.web.serveYouTube()
        fixture.web.serveUnsplash()
        try await fixture.library.settings.update([.youtubeKey: "key", .unsplashKey: "key"])
    }

    func search(_ text: String = "moths", in source: String, limit: Int = 25, cursor: String? = nil) async throws
        -> SearchResults
    {
        var request = SearchRequest(text, limit: limit)
        request.cursor = cursor
        return try await fixture.library.finder(for: .owner).search(request, in: source)[0]
    }

    @Test(arguments: 1...6)
    func pagesOfAnySizeGiveEachResultOnceForTheSameQuota(limit: Int) async throws {
        var (titles, cursor) = ([String](), String?.none)
        repeat {
            let found = try await search(in: "videos", limit: limit, cursor: cursor)
            (titles, cursor) = (titles + found.items.map(\.title), found.next)
        } while cursor != nil
        #expect(titles == (1...5).map { "Video \($0)" })
        #expect(fixture.web.requests("/search").count == 2)
    }

    @Test func answersAreKeptForADayAndSearchesCountedUntilMidnightPacific() async throws {
        // The clock starts at midnight Pacific.
        _ = try await search(in: "videos", limit: 1)
        fixture.advance(by: 86_000)
        #expect(
            try await search(" MOTHS ", in: "videos", limit: 1).allowance?.description == "1 of 100 searches used today"
        )
        fixture.web.serve(youTubeAPI + "search", youTubeError(500, "backendError"))
        #expect(try await search("lamps", in: "videos").allowance?.used == 2)
        fixture.advance(by: 400)
        let next = try await search(in: "videos")
        #expect(next.error != nil && next.allowance?.used == 1)
    }

    @Test func openingOrSavingAResultSpendsNothingMore() async throws {
        let found = try await search(in: "photos", limit: 1)
        #expect(found.allowance?.description == "41 of 50 requests left this hour")
        #expect(try await fixture.library.finder(for: .owner).lookUp(photoID(2), in: "photos").title == "Moth number 2")
        let saved = try await fixture.add(#require(found.items[0].url)).entries[0].item
        #expect(try await search(in: "photos", limit: 2).items.map(\.id) == [saved.id, nil])
        #expect(fixture.web.requests().map(\.address.path) == ["/search/photos", "/photos/photo-00001/download"])
    }

    @Test func aFailureKeepsEarlierPagesAndOtherSources() async throws {
        fixture.web.serve(
            youTubeAPI + "search", youTubeList([searchHit(1)], next: "2"), youTubeError(403, "quotaExceeded"))
        let groups = try await fixture.library.finder(for: .owner).search(SearchRequest("moths", limit: 9), in: nil)
        #expect(groups.map(\.items.count) == [0, 0, 1, 0, 3, 0])
        #expect(groups.map { $0.error == nil } == [true, false, false, false, true, false])
    }

    @Test func aServiceWithNoKeyIsLeftOutUnlessItIsNamed() async throws {
        try await fixture.library.settings.update([.youtubeKey: ""])
        let groups = try await fixture.library.finder(for: .owner).search(SearchRequest("moths", limit: 1), in: nil)
        #expect(groups.map(\.service.profile.source) == ["library", "podcasts", "openverse", "photos", "books"])
        #expect(try await search(in: "videos").error.map { "\($0)" }?.contains("console.cloud.google.com") == true)
    }

    @Test func aShowWithNoFeedLeadsToItsPageAtApple() async throws {
        let body = #"{"results": [{"collectionId": 2, "collectionName": "Paid", "feedUrl": null}]}"#
        fixture.web.serve("https://itunes.apple.com/search", .text(body))
        let show = try #require(await search(in: "podcasts").items.first)
        #expect(show.url == "https://podcasts.apple.com/podcast/id2")
        #expect(show.show?.hasFeed == false)
    }

    @Test func aPhotoWithNoDescriptionIsNamedForItsPhotographer() async throws {
        let bare = """
            {"id": "a", "width": 1, "height": 1, "urls": {"regular": "https://images.unsplash.com/a"},
             "user": {"username": "lamp"}}
            """
        fixture.web.serve(unsplashAPI + "photos", .text("[\(bare)]"))
        #expect(try await search("", in: "photos").items.map(\.title) == ["Photo by lamp"])
    }
}
