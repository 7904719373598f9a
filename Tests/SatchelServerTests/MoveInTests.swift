import SatchelLibrary
import SatchelModel
import TestSupport
import Testing

@testable import SatchelServer

struct MoveInTests {
    static let export = """
        <opml><body><outline text="feeds">
        <outline type="rss" overcastId="1" title="&lt;b&gt;Garden" xmlUrl="\(feedURL)" subscribed="1">
        <outline type="podcast-episode" enclosureUrl="https://cdn.example/1.mp3" played="1"/></outline>
        <outline type="rss" overcastId="2" title="&lt;b&gt;Left" xmlUrl="https://left.example/"/></outline></body></opml>
        """

    let site: Site
    let owner: Site.Headers

    init() async throws {
        site = try Site()
        owner = try await site.session()
        site.web.serve(feedURL, feed(episode(1)))
    }

    func upload(to route: String = "/move-in") async throws -> String {
        try #require(await site.send("POST " + route, owner, body: Self.export).headers["Location"])
    }

    @Test(arguments: ["/move-in", "/import"])
    func aHistoryIsShownBeforeAnythingIsFetched(route: String) async throws {
        let page = try await upload(to: route)
        #expect(try await site.send("GET " + page, owner).text.contains("1 played mark"))
        #expect(site.web.requests().isEmpty)

        for _ in 1...2 { await site.send("POST " + page, owner) }
        #expect(try await eventually { try await site.send("GET " + page, owner).text.contains("What arrived") })
        #expect(try await site.send("GET " + page, owner).text.contains("&lt;b&gt;Left: you do not follow it"))
        #expect(site.web.requests().count == 1)
    }

    @Test func anImportIsItsUsersAlone() async throws {
        let page = try await upload()
        let guest = try await site.session(of: site.library.users.add("guest", password: password))
        #expect(await site.send("GET " + page, guest).status == 404)
        #expect(await site.send("POST " + page, guest).status == 404)
        await site.send("DELETE " + page, guest)
        #expect(await site.send("GET " + page, owner).status == 200)
        await site.send("DELETE " + page, owner)
        #expect(await site.send("GET " + page, owner).status == 404)
    }

    @Test(arguments: ["/move-in", "/import", "/api/v1/imports"])
    func anEmptyListIsRefused(route: String) async throws {
        #expect(await site.send("POST " + route, owner, body: "<opml><body/></opml>").status == 422)
    }

    @Test func theAPISaysWhatArrived() async throws {
        let answer = try await site.send("POST /api/v1/imports", owner, body: Self.export).text
        #expect(answer.contains(#""summary":["added 1 show","added 1 played mark"]"#))
    }
}
