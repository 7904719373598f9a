import TestSupport
import Testing

@testable import SatchelLibrary

struct MovedFeedTests {
    let fixture: Fixture
    let newURL = "https://new.example/show.xml"
    var web: FakeWeb { fixture.web }

    init() throws {
        fixture = try Fixture()
    }

    func announcing(_ url: String) -> Reply { feed("<itunes:new-feed-url>\(url)</itunes:new-feed-url>", episode(1)) }
    func urls() async throws -> [String?] { try await fixture.shows().map(\.url) }

    @Test(arguments: [(301, true), (308, true), (302, false), (307, false)])
    func onlyAPermanentRedirectChangesTheAddress(status: Int, moves: Bool) async throws {
        let first = try await fixture.subscribe(feed(episode(1)))[0]
        try await fixture.perform(.position(seconds: 12), on: first)
        // The same bytes, and so the same ETag: the new address answers 304 at first.
        web.serve(newURL, feed(episode(1)))
        try await fixture.refresh(.redirect(status, to: newURL))
        #expect(try await urls() == [moves ? newURL : feedURL])
        #expect(try await fixture.reread(first).positionSeconds == 12)
        #expect(try await fixture.add(feedURL).entries.map(\.isNew) == [false])
    }

    @Test func aRedirectToSomethingElseIsNotKept() async throws {
        try await fixture.subscribe(feed(episode(1)))
        web.serve(newURL, .text("<html>Domain for sale</html>"))
        #expect(try await fixture.refresh(.redirect(301, to: newURL)).contains("web page"))
        #expect(try await urls() == [feedURL])
    }

    @Test func anAnnouncedMoveHappensOnceTheTargetParses() async throws {
        try await fixture.subscribe(feed(episode(1)))
        #expect(try await fixture.refresh(announcing(newURL)).isEmpty)
        #expect(try await urls() == [feedURL])
        web.serve(newURL, announcing(newURL))
        try await fixture.refresh()
        #expect(try await urls() == [newURL])
        #expect(try await fixture.episodes().count == 1)
    }

    @Test(arguments: [feedURL, "https://cycle.example/", "https://back.example/", "file:///etc/passwd"])
    func selfReferencesCyclesAndFilesAreIgnored(target: String) async throws {
        web.serve("https://cycle.example/", announcing(feedURL))
        web.serve("https://back.example/", .redirect(302, to: feedURL))
        try await fixture.subscribe(announcing(target))
        #expect(try await fixture.refresh(force: true).isEmpty)
        #expect(try await urls() == [feedURL])
    }

    @Test func movingOntoAnotherSubscriptionMergesThemAndKeepsEverything() async throws {
        let old = try await fixture.subscribe(feed(episode(1), episode(2)))
        web.serve("https://cdn.example/2.mp3", .file(audio()))
        _ = try await fixture.download(old[0])
        try await fixture.perform(.tag(.favorite), .position(seconds: 30), on: old[0])
        try await fixture.perform(.tag(.favorite), on: fixture.shows()[0])
        try await fixture.subscribe(feed(episode(2), episode(3)), at: newURL)

        try await fixture.refresh(.redirect(301, to: newURL))
        try await fixture.library.housekeeping.sweep()
        let shows = try await fixture.shows()
        #expect((shows.map(\.url), shows.map(\.tags)) == ([newURL], [[.favorite]]))
        #expect(
            try await fixture.items.all(ItemQuery(parent: shows[0].id)).titles == [
                "Episode 3", "Episode 2", "Episode 1",
            ])
        let merged = try await fixture.reread(old[0])
        #expect((merged.tags, merged.positionSeconds) == ([.favorite], 30))
        #expect(try contents(ofFile: merged.file) == audio())
    }
}
