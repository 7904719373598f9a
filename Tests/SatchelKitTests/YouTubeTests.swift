import Foundation
import SatchelKit
import TestSupport
import Testing

struct YouTubeTests {
    let web = FakeWeb()
    var youTube: YouTube { YouTube(key: "secret-key", client: web.client, retryPolicy: .never) }

    init() {
        web.serveYouTube()
    }

    @Test func pagesHaveDurationsAndNoRepeatsAndAreAskedForOneByOne() async throws {
        var pages = youTube.search("c++ & moths").makeAsyncIterator()
        #expect(web.requests().isEmpty)
        let video = try #require(await pages.next()?.items.first)
        #expect(web.requests("/search").map(\.address["q"]) == ["c++ & moths"])
        #expect((video.title, video.channelTitle, video.durationSeconds) == ("Video 1", "Moth TV", 1263))
        #expect(
            [video.thumbnails.default, video.thumbnails.medium, video.thumbnails.high].map { $0?.width } == [
                120, 320, 480,
            ])
        #expect(try JSONDecoder().decode(YouTube.Video.self, from: JSONEncoder().encode(video)) == video)
        #expect(try await pages.next()?.items.map(\.title) == ["Video 4", "Video 5"])
        #expect(try await pages.next() == nil)
        #expect(
            web.requests().allSatisfy { $0.headers["X-Goog-Api-Key"] == "secret-key" && !$0.url.contains("secret") })
    }

    @Test func aPageSurvivesBadItemsAndMissingDetails() async throws {
        let channel = #"{"id": {"kind": "youtube#channel"}}"#
        let hits = [channel, #"{"id": 7}"#, "null", searchHit(1, title: "Tom&#39;s &quot;A &amp;amp; B&quot;")]
        web.serve(youTubeAPI + "search", youTubeList(hits))
        web.serve(youTubeAPI + "videos", youTubeError(403, "quotaExceeded"))
        #expect(try await youTube.search("x").page().items.map(\.title) == [#"Tom's "A &amp; B""#])
    }

    @Test(arguments: [
        ("PT2M39S", 159), ("PT1H1M17S", 3677), ("P1DT2H3M4S", 93_784), ("P2D", 172_800), ("P0D", nil), ("soon", nil),
        ("PT99999999999999999999S", nil),
    ])
    func readsDurations(text: String, seconds: Int?) async throws {
        let video = #"{"id": "a", \#(videoSnippet(title: "A")), "contentDetails": {"duration": "\#(text)"}}"#
        web.serve(youTubeAPI + "videos", youTubeList([video]))
        #expect(try await youTube.videos(ids: ["a"]).map(\.durationSeconds) == [seconds])
    }

    @Test func asksAboutFiftyVideosAtATime() async throws {
        #expect(try await youTube.videos(ids: (1...101).map(videoID)).map(\.id) == (1...101).map(videoID))
        #expect(web.requests().count == 3)
    }

    @Test func aPlaylistHasNoPlaceholdersAndAListMayHaveNoItems() async throws {
        #expect(try await youTube.videos(inPlaylist: "UU1").page().items.map(\.id) == [videoID(1), videoID(7)])
        web.serve(youTubeAPI + "channels", .text(#"{"pageInfo": {}}"#))
        #expect(try await youTube.channel(handle: "@moths") == nil)
    }

    @Test(arguments: [
        (youTubeError(400, "badRequest", "API key not valid."), ServiceError.Kind.badKey, "key is not valid"),
        (youTubeError(403, "accessNotConfigured"), .badKey, "not enabled"),
        (youTubeError(403, "forbidden"), .badKey, "restrictions"),
        (youTubeError(403, "quotaExceeded"), .quotaSpent, "midnight"),
        (youTubeError(429, "rateLimitExceeded", "Limit 'Search Queries per day'"), .quotaSpent, "searches is spent"),
        (youTubeError(429, "rateLimitExceeded"), .throttled, "too many requests"),
        (
            youTubeError(403, "suspended", "<b>Consumer</b> secret-key is suspended"), .refused,
            "Consumer … is suspended"
        ),
        (Reply.text("{}").cut(after: 1, by: .timedOut(.seconds(15))), .timedOut, "timed out"),
        (.text("<html>", status: 503), .unavailable, "HTTP 503"), (.text("<html>"), .unreadable, "not valid JSON"),
        (youTubeList([#"{"id": {"videoId": "a"}, "snippet": {"title": 7}}"#]), .unreadable, "items[0].snippet.title"),
    ])
    func eachFailureHasItsOwnMessage(reply: Reply, kind: ServiceError.Kind, words: String) async {
        web.serve(youTubeAPI + "search", reply)
        let error = await #expect(throws: ServiceError.self) { try await youTube.search("x").page() }
        #expect(
            error?.kind == kind && error?.localizedDescription.contains(words) == true, "\(error?.description ?? "")")
    }

    @Test(arguments: [
        "https://www.youtube.com/watch?feature=share&v=Ks-_Mh1QhMc&list=PL12#t=3", "youtu.be/Ks-_Mh1QhMc?si=x",
        " http://M.YouTube.com/shorts/Ks-_Mh1QhMc/ ", "https://music.youtube.com/watch?v=Ks-_Mh1QhMc",
        "https://www.youtube-nocookie.com/embed/Ks-_Mh1QhMc", "youtube.com/live/Ks-_Mh1QhMc",
        "youtu.be/Ks-_Mh1QhMc&t=3",
        "https://www.youtube.com/attribution_link?u=%2Fwatch%3Fv%3DKs-_Mh1QhMc",
    ])
    func readsEveryFormOfAVideosLink(text: String) {
        #expect(YouTube.Link(text) == .video("Ks-_Mh1QhMc"))
    }

    @Test(arguments: [
        ("youtube.com/channel/\(channelID)/videos", YouTube.Link.channel(channelID)),
        (channelFeedURL, .channel(channelID)),
        ("youtube.com/playlist?list=PL12", .playlist("PL12")),
        ("youtube.com/embed/videoseries?list=PL12", .playlist("PL12")),
        ("@moths", .handle("moths")), ("https://www.youtube.com/%40m%C3%B6we/shorts", .handle("möwe")),
        ("youtube.com/user/moths", .username("moths")), ("youtube.com/watch?v=short", nil), ("youtube.com", nil),
        ("https://youtube.com.example/watch?v=Ks-_Mh1QhMc", nil), ("@", nil),
    ])
    func readsOtherLinks(text: String, link: YouTube.Link?) {
        #expect(YouTube.Link(text) == link)
    }
}
