import SatchelBase
import SatchelKit
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct VideoTests {
    let fixture: Fixture
    let channelLink = "https://www.youtube.com/channel/\(channelID)/videos"
    let day = 86_400.0

    init() async throws {
        fixture = try Fixture()
        fixture.web.serveYouTube()
        fixture.web.serve(channelFeedURL, channelFeed(1, 2))
        try await fixture.library.settings.update([.youtubeKey: "key"])
    }

    func videos(of user: User = .owner) async throws -> [String] {
        try await fixture.library.items(of: user).all(ItemQuery(kind: .video)).titles.sorted()
    }

    func add(_ link: String, as user: User = .owner) async throws -> LibraryItem {
        let report = try await fixture.add(link, as: user)
        return try #require(report.entries.first?.item, "\(report.failures)")
    }

    func removeKey() async throws {
        try await fixture.library.settings.update([.youtubeKey: ""])
    }

    @Test func aVideoIsSavedOnceUnderAnyLinkAndByAnyUser() async throws {
        let (first, guest) = (try await add("https://youtu.be/\(videoID(1))?si=x"), try await fixture.guest())
        #expect(try await add("m.youtube.com/watch?v=\(videoID(1))&t=3").id == first.id)
        #expect(try await videos(of: guest) == [])
        _ = try await add("youtube.com/shorts/\(videoID(1))", as: guest)
        #expect(try await [videos(), videos(of: guest)] == [["Video 1"], ["Video 1"]])
        #expect(try await fixture.reread(first).description == "On lamps & wings")
        #expect(fixture.web.requests().count == 1)
    }

    @Test(arguments: [true, false])
    func aSavedVideoIsNotDoubledByItsChannelAndOutlivesIt(isSavedFirst: Bool) async throws {
        let link = "https://youtu.be/\(videoID(1))"
        if !isSavedFirst { _ = try await add(channelLink) }
        let (video, channel) = (try await add(link), try await add(channelLink))
        try await fixture.perform(.tag(.favorite), on: video)
        #expect(try await videos() == ["Upload 1", "Upload 2"])
        #expect(try await fixture.items.all(ItemQuery(text: "upload")).count == 2)

        try await fixture.perform(.remove, on: channel)
        #expect(try await fixture.items.all(ItemQuery(tag: .favorite)).map(\.parent) == [nil])
        try await fixture.perform(.restore, on: channel)
        #expect(try await fixture.reread(video).parent == channel.id)
    }

    @Test func aStrangersFeedCannotSpeakForYouTube() async throws {
        try await fixture.subscribe(channelFeed(1), as: fixture.guest())
        #expect(try await add("https://youtu.be/\(videoID(1))").title == "Video 1")
    }

    @Test func aChannelNeedsNoKeyButItsHandleDoes() async throws {
        let channel = try await add("@moths")
        #expect(try await fixture.add("@nobody").failures.description.contains("@nobody was not found"))
        try await removeKey()
        #expect(try await add(channelLink).id == channel.id)
        #expect(try await fixture.add("@moths").failures.description.contains("SATCHEL_YOUTUBE_KEY"))
        #expect(try await fixture.add("https://www.youtube.com/feed/history").failures.count == 1)
        #expect(fixture.web.requests("www.youtube.com").count == 1)
    }

    @Test func newVideosJoinTheInboxAndShortsCanBeLeftOut() async throws {
        let channel = try await add(channelLink)
        try await fixture.perform(.hideShorts(true), on: channel)
        fixture.web.serve(channelFeedURL, channelFeed(1, 2, 3, 4))
        try await fixture.refresh()
        try await fixture.perform(.remove, .restore, on: channel)
        #expect(try await videos() == ["Upload 1", "Upload 3"])
        try await fixture.perform(.hideShorts(false), on: channel)
        #expect(try await videos().count == 4)
        #expect(try await fixture.items.all(ItemQuery(shelf: .inbox)).titles == ["Upload 3"])
    }

    @Test func theAPIStandsInForAFeedThatIsDown() async throws {
        _ = try await add(channelLink)
        fixture.web.serve(channelFeedURL, .text("<html>", status: 404))
        #expect(try await fixture.refresh() == "")
        #expect(try await videos() == ["Upload 1", "Upload 2", "Video 7"])
        try await removeKey()
        #expect(try await fixture.refresh().contains("404"))

        fixture.web.serve(channelFeedURL, channelFeed(2, 7))
        try await fixture.refresh()
        fixture.advance(by: 40 * day)
        try await fixture.library.videoUpkeep.run()
        #expect(try await videos() == ["Upload 1", "Upload 2", "Upload 7"])
    }

    @Test func dataIsRefreshedOrDroppedWithinThirtyDaysAndTagsStay() async throws {
        let video = try await add("https://youtu.be/\(videoID(1))")
        try await fixture.perform(.tag(.favorite), .played(true), on: video)
        let after = { (days: Double) in
            fixture.advance(by: days * day)
            try await fixture.library.videoUpkeep.run()
            return try await fixture.reread(video)
        }
        fixture.web.serveYouTube(titled: "Renamed")
        #expect(try await after(10).title == "Video 1")
        #expect(try await after(11).title == "Renamed 1")

        fixture.web.serve(youTubeAPI + "videos", youTubeList([]))
        #expect(try await after(28).title == "Renamed 1")
        let dropped = try await after(1.5)
        #expect(dropped.title == "YouTube video \(videoID(1))" && dropped.tags == [.favorite] && dropped.isPlayed)
        #expect(
            dropped.description == nil && dropped.creators == [] && dropped.imageURL == nil && dropped.published == nil)
        #expect(try await fixture.items.all(ItemQuery(text: "lamps")).isEmpty)
        #expect(try await fixture.count("cached_result") == 0)

        fixture.web.serveYouTube(titled: "Back")
        #expect(try await after(2).title == "Back 1")
    }

    @Test(arguments: [
        "Channel Id,Channel Url,Channel Title\nID,http://www.youtube.com/channel/ID,\"Moths, \"\"live\"\"\",checked\n\n",
        "\u{FEFF}sep=;\r\nKanal-ID;Kanal-URL;Kanaltitel\r\nID;http://www.youtube.com/channel/ID;Moths, \"live\"\r\n;;\r\n",
        "\"Moths, \"\"live\"\"\"\t ID ",
    ])
    func readsTakeoutAsPeopleSaveIt(csv: String) async throws {
        fixture.web.serve(channelFeedURL, .text("", status: 404))
        try await removeKey()
        let bytes = Array(csv.replacing("-ID", with: "").replacing("ID", with: channelID).utf8)
        let channels = try await fixture.library.importer(for: .owner).add(upload: bytes).entries.map(\.item)
        #expect(
            channels.map { [$0.kind.rawValue, $0.title, $0.url] } == [["channel", #"Moths, "live""#, channelFeedURL]])
    }
}
