import Foundation
import SatchelBase
import SatchelFormats
import SatchelLibrary
import TestSupport
import Testing

@testable import SatchelServer

/// What Apple Podcasts and AntennaPod need.
struct PrivateFeedTests {
    let site: Site
    let stock: Stock

    init() async throws {
        site = try Site()
        stock = try await site.stock()
    }

    func path(tag: String?) async throws -> String {
        let token = try await site.library.tokens.create(
            named: nil, scope: .feed, tag: tag.flatMap { .init($0) }, for: .owner)
        return "/feeds/\(token.token ?? "")/satchel.xml"
    }

    func channel(_ path: String) async throws -> Element {
        try #require(await Element.parse(Array(site.send("GET \(path)").text.utf8)).child("channel"))
    }

    func media(in path: String) async throws -> String {
        WebAddress(try #require(await channel(path).child("item")?.child("enclosure")?["url"])).path
    }

    @Test func isAPodcastThatDirectoriesLeaveAlone() async throws {
        try await site.library.settings.update([.publicURL: "https://home.example:8443/"])
        let path = try await path(tag: nil)
        let (channel, token) = (try await channel(path), path.split(separator: "/")[1])
        let (item, enclosure) = (channel.child("item"), channel.child("item")?.child("enclosure"))
        #expect(channel.text(of: "itunes:block") == "Yes" && item?.text(of: "guid") == "satchel:\(stock.episode)")
        #expect(item?.text(of: "pubdate") == "Fri, 01 Mar 2024 10:00:00 GMT")
        #expect(enclosure?["url"] == "https://home.example:8443/feeds/\(token)/media/\(stock.episode).mp3")
        #expect(enclosure?["length"] == "20000" && enclosure?["type"] == "audio/mpeg")
        let artwork = WebAddress(channel.child("itunes:image")?["href"] ?? "").path
        #expect(
            await site.send("GET \(artwork)").headers["Content-Type"] == "image/png" && artwork.hasSuffix("1400.png"))

        let version = try #require(await site.send("HEAD \(path)").headers["ETag"])
        #expect(await site.send("GET \(path)", ["if-none-match": version]).status == 304)
        #expect(!site.log.values.joined().contains(token))
    }

    @Test func servesRangesUncompressedAndFallsBackToThePublisher() async throws {
        let media = try await media(in: path(tag: "favorite"))
        let head = await site.send("HEAD \(media)", ["accept-encoding": "gzip"])
        #expect(head.headers["Accept-Ranges"] == "bytes" && head.headers["Content-Encoding"] == nil)
        #expect(await site.send("GET \(media)", ["range": "bytes=0-1"]).headers["Content-Range"] == "bytes 0-1/20000")
        #expect(await site.send("GET \(media)", ["range": "bytes=20000-"]).status == 416)
        for (version, status) in [(head.headers["ETag"] ?? "", 206), ("\"other\"", 200)] {
            #expect(await site.send("GET \(media)", ["range": "bytes=9-", "if-range": version]).status == status)
        }
        try await site.library.downloads(of: .owner).discard(stock.episode)
        let moved = await site.send("GET \(media)")
        #expect(moved.status == 302 && moved.headers["Location"] == "https://cdn.example/1.mp3")
    }

    @Test func followsItsTagToAShowsEpisodesAndThroughARenaming() async throws {
        site.web.serve(feedURL, feed(episode(1), episode(30_000, title: "From the future")))
        _ = try await site.library.subscriptions(of: .owner).refresh()
        let (path, changes) = (try await path(tag: "car"), site.library.changes(of: .owner))
        try await changes.perform([.tag(.init(key: "car"))], on: [stock.show])
        try await changes.rename(.init(key: "car"), to: .init(key: "van"))
        let dates = try await channel(path).children("item").compactMap {
            $0.text(of: "pubdate").flatMap(Timestamp.parse)
        }
        #expect(dates.count == 2 && dates.first == site.clock.now)
    }

    @Test func itsTokenOpensNothingElseAndCanBeRevoked() async throws {
        let path = try await path(tag: nil)
        let media = try await media(in: path)
        #expect(await site.send("GET \(media.replacing(stock.episode, with: stock.book))").status == 404)
        try await site.library.changes(of: .owner).perform([.unqueue], on: [stock.episode])
        #expect(await site.send("GET \(media)").status == 404)

        let full = try await site.library.tokens.create(named: nil, scope: .all, for: .owner)
        #expect(await site.send("GET /feeds/\(full.token ?? "")/satchel.xml").status == 404)
        try await site.library.tokens.revoke(String(full.id - 1), of: .owner)
        #expect(await site.send("GET \(path)").status == 404)
    }
}
