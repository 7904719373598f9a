import Foundation
import SatchelBase
import SatchelKit
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct KeylessTests {
    static let playlistFeedURL = "https://www.youtube.com/feeds/videos.xml?playlist_id=PLmoths"

    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
        fixture.web.serveOpenverse()
        fixture.web.serveYouTube()
        fixture.web.serve(channelFeedURL, channelFeed(1, 3))
        fixture.web.serve(oEmbedURL, .text(#"{"title": "Lamps", "author_name": "Moth TV"}"#))
    }

    func add(_ link: String?) async throws -> LibraryItem {
        let report = try await fixture.add(link ?? "")
        return try #require(report.entries.first?.item, "\(report.failures)")
    }

    func search(_ request: SearchRequest, in source: String) async throws -> SearchResults {
        try await fixture.library.finder(for: .owner).search(request, in: source)[0]
    }

    @Test func anOpenPhotoIsSavedFromItsSearchAndDownloadedWithItsAttribution() async throws {
        let found = try await search(SearchRequest("moth", limit: 20), in: "openverse")
        #expect(found.allowance == Allowance(used: 1, limit: 200, period: .day))
        let photo = try await add(found.items[0].url)
        let bare = try await add(found.items[1].url)
        #expect(photo.photo?.attribution == "Moth 1 by Lamp Studio is licensed under CC BY-ND 2.0.")
        #expect(bare.photo?.attribution == "CC BY-ND")
        #expect(fixture.web.requests("api.openverse.org").count == 1)
        #expect(photo.canBeKept)
        #expect(try await fixture.download(photo).bytes == image(count: 5000))
        #expect(try await fixture.library.playback(for: .owner).file(of: photo.id).mediaType == "image/png")

        fixture.web.serve("https://host.example/2.png", .text("<html>Gone</html>"))
        #expect(try await fixture.download(bare).error.contains("web page"))
    }

    @Test func aVideoIsSavedWithNoKeyAndGainsItsLengthWithOne() async throws {
        let video = try await add("https://youtu.be/\(videoID(1))")
        #expect([video.title] + video.creators == ["Lamps", "Moth TV"])
        try await fixture.library.settings.update([.youtubeKey: "key"])
        try await fixture.library.videoUpkeep.run()
        #expect(try await fixture.reread(video).durationSeconds == 1263)
    }

    @Test(arguments: [(403, "is private"), (400, "deleted"), (404, "deleted"), (429, "too many requests")])
    func aVideoThatCannotBeHadSaysWhy(status: Int, reason: String) async throws {
        fixture.web.serve(oEmbedURL, .text("Forbidden", status: status))
        #expect(try await fixture.add("https://youtu.be/\(videoID(1))").failures.description.contains(reason))
        #expect(try await fixture.count("item") == 0)
    }

    @Test func aVideoThatMayNotBeEmbeddedIsStillSaved() async throws {
        fixture.web.serve(oEmbedURL, .text("Unauthorized", status: 401))
        #expect(try await add("https://youtu.be/\(videoID(1))").video?.embeddable == false)
    }

    @Test func aChannelsLengthsAndPictureOutlastItsFeedButNotThirtyDays() async throws {
        let channel = try await add(channelFeedURL)
        try await fixture.library.settings.update([.youtubeKey: "key"])
        for _ in 1...2 { try await fixture.library.videoUpkeep.run() }
        #expect(fixture.web.requests(youTubeAPI + "videos").count == 1)
        try await fixture.refresh(force: true)
        let videos = { try await fixture.items.all(ItemQuery(kind: .video)) }
        #expect(try await videos().map(\.durationSeconds) == [1263, 1263])
        #expect(try await videos().map(\.video?.viewCount) == [12345, 12345])
        #expect(try await fixture.reread(channel).imageURL == "https://yt3.ggpht.com/moth")

        fixture.web.serve(youTubeAPI + "videos", youTubeError(403, "quotaExceeded"))
        fixture.advance(by: 30 * 86_400)
        try await fixture.library.videoUpkeep.run()
        #expect(try await videos().map(\.durationSeconds) == [nil, nil])
        #expect(try await videos().titles == ["Upload 3", "Upload 1"])
        #expect(try await fixture.reread(channel).imageURL == nil)
    }

    @Test func channelsAreAmongTheResultsOnlyForThoseWhoAsk() async throws {
        try await fixture.library.settings.update([.youtubeKey: "key"])
        let channel =
            #"{"id": {"kind": "youtube#channel", "channelId": "\#(channelID)"}, "snippet": {"title": "M &amp; L"}}"#
        fixture.web.serve(youTubeAPI + "search", youTubeList([channel, searchHit(1)]))
        var request = SearchRequest("moth", limit: 5)
        #expect(try await search(request, in: "videos").items.map(\.kind) == [.video])
        request.includesChannels = true
        let first = try await search(request, in: "videos").items[0]
        #expect([first.title, first.url] == ["M & L", channelFeedURL])

        request.filters = ["order": "date", "length": "long"]
        _ = try await search(request, in: "videos")
        let sent = fixture.web.requests(youTubeAPI + "search").map {
            ["type", "order", "videoDuration"].map($0.address.value)
        }
        #expect(sent == [["video,channel", nil, nil], ["video", "date", "long"]])
    }

    @Test func aVideoInAChannelAndAPlaylistIsListedOnceAndWatchedInBoth() async throws {
        fixture.web.serve(Self.playlistFeedURL, channelFeed(3, 5))
        let channel = try await add(channelFeedURL)
        let playlist = try await add(Self.playlistFeedURL)
        let videos = { try await fixture.items.all(ItemQuery(kind: .video)) }
        #expect(try await videos().titles == ["Upload 5", "Upload 3", "Upload 1"])
        #expect(try await fixture.search("upload 3").count == 1)

        let copy = try await fixture.items.all(ItemQuery(parent: playlist.id))[1]
        try await fixture.perform(.played(true), .tag(.favorite), on: copy)
        #expect(try await videos().map(\.isPlayed) == [false, true, false])
        #expect(try await fixture.exportedText().contains(#""id":"\#(copy.id)""#))
        try await fixture.perform(.remove, on: channel)
        #expect(try await videos().titles == ["Upload 5", "Upload 3"])
    }

    @Test func watchLaterIsEachUsersOwnAndCannotBeDeleted() async throws {
        let video = try await add("https://youtu.be/\(videoID(1))")
        let guest = try await fixture.guest()
        #expect(try await fixture.library.playlists(of: .owner).all().isEmpty)
        try await fixture.perform(.addToPlaylist(.watchLater, rank: nil), on: video)
        #expect(try await fixture.library.playlists(of: .owner).all().map(\.name) == ["Watch later"])
        #expect(try await fixture.items.all(ItemQuery(playlist: .watchLater)).titles == ["Lamps"])
        #expect(try await fixture.library.items(of: guest).all(ItemQuery(playlist: .watchLater)).isEmpty)
        let deletion = try await fixture.send("deletePlaylist", #""playlist": "\#(ListID.watchLater.rawValue)""#)
        #expect(deletion.status == .rejected)

        let copy = try Fixture()
        copy.web.serve(oEmbedURL, .text(#"{"title": "Lamps"}"#))
        try await Data(fixture.exportedText().utf8).write(to: URL(filePath: copy.folder.path + "/export.json"))
        try await copy.add(copy.folder.path + "/export.json")
        #expect(try await copy.items.all(ItemQuery(playlist: .watchLater)).titles == ["Lamps"])
    }

    @Test(arguments: [(400, "keyInvalid", "not valid"), (503, "", "could not be tested"), (403, "quotaExceeded", nil)])
    func aKeyIsTestedWithoutSpendingASearch(status: Int, reason: String, refusal: String?) async throws {
        fixture.web.serve(youTubeAPI + "videos", youTubeError(status, reason))
        var message: String?
        do { try await fixture.library.settings.testKeys(among: [.youtubeKey: "wrong-key"]) } catch {
            message = "\(error)"
        }
        #expect(refusal.map { message?.contains($0) == true } ?? (message == nil), "\(message ?? "accepted")")
        #expect(fixture.web.requests().map(\.address.path) == ["/youtube/v3/videos"])
    }
}

extension WebAddress {
    fileprivate func value(of parameter: String) -> String? { self[parameter] }
}
