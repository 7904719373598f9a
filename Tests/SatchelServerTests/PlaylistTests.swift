import TestSupport
import Testing

@testable import SatchelLibrary
@testable import SatchelServer

/// A playlist's feed has its first 15 videos, and only the API has the rest.
struct PlaylistTests {
    let site: Site

    init() throws {
        site = try Site()
        site.web.serveYouTube()
        site.web.serve("https://www.youtube.com/feeds/videos.xml", channelFeed(1...15))
    }

    func publish(_ count: Int, hiding hidden: Range<Int> = 0..<0) {
        site.web.serve(youTubeAPI + "playlistItems") { request in
            let start = Int(request.address["pageToken"] ?? "") ?? 1
            let end = min(start + (Int(request.address["maxResults"] ?? "") ?? 5), count + 1)
            let entries = (start..<end).map { number in
                let date = hidden.contains(number) ? "" : #", "videoPublishedAt": "2026-02-01T00:00:00Z""#
                return
                    #"{\#(videoSnippet(title: "Entry")), "contentDetails": {"videoId": "\#(videoID(number))"\#(date)}}"#
            }
            let next = end > count ? "" : #""nextPageToken": "\#(end)", "#
            return .text(
                #"{\#(next)"pageInfo": {"totalResults": \#(count)}, "items": [\#(entries.joined(separator: ","))]}"#)
        }
    }

    func setKey() async throws { try await site.library.settings.update([.youtubeKey: "key"]) }

    /// Returns the playlist's page.
    @discardableResult
    func followOrRefresh() async throws -> String {
        let source = try Source(link: "https://www.youtube.com/playlist?list=PLmoths")
        let entry = try #require(await site.library.importer(for: .owner).add([source]).entries.first)
        if !entry.isNew { _ = try await site.library.subscriptions(of: .owner).refresh() }
        return try await site.send("GET /items/\(entry.item.id)", site.session()).text
    }

    func videoCount() async throws -> Int {
        try await site.library.items(of: .owner).all(ItemQuery(kind: .video)).count
    }

    @Test func withoutAKeyItsPageSaysSoAndAKeyBringsTheRest() async throws {
        publish(120, hiding: 51..<101)
        #expect(try await followOrRefresh().contains("only the first 15 videos"))
        #expect(try await videoCount() == 15)
        try await setKey()
        #expect(try await !followOrRefresh().contains("first 15"))
        #expect(try await videoCount() == 70)
    }

    @Test func aVideoAddedAtTheEndArrivesAndAnUnchangedPlaylistCostsOneCall() async throws {
        try await setKey()
        publish(15)
        try await followOrRefresh()
        publish(16)
        try await followOrRefresh()
        let calls = site.web.requests(youTubeAPI).count
        try await followOrRefresh()
        #expect(site.web.requests(youTubeAPI).count == calls + 1)
        #expect(try await videoCount() == 16)
    }

    @Test func aSpentQuotaKeepsTheFeedsVideosAndSaysSo() async throws {
        try await setKey()
        site.web.serve(youTubeAPI + "playlistItems", youTubeError(403, "quotaExceeded"))
        #expect(try await followOrRefresh().contains("may be missing"))
        #expect(try await videoCount() == 15)
    }
}
