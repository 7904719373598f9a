import SQLite
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

/// The owner is a member, with a bonus episode and a download. The guest follows the public feed.
struct FeedPrivacyTests {
    static let withPassword = "https://member:hunter2@members.example/show.xml"
    static let withToken = "https://members.example/show.xml?auth=hunter2"
    static let withTokenInPath = "https://members.example/hunter2/show.xml"

    let fixture: Fixture
    let guest: User

    init() async throws {
        fixture = try Fixture()
        guest = try await fixture.guest()
        fixture.web.serve(feedURL, feed(episode(1)))
        fixture.web.serve("https://members.example/1.mp3", .file(audio()))
    }

    /// Returns the show's id.
    func join(at url: String) async throws -> String {
        let members = feed(episode(1, url: "https://members.example/1.mp3"), episode(2, title: "Bonus"))
        fixture.web.serve(WebAddress(url).withoutUserInfo.text, members)
        let show = try #require(await fixture.add(url).entries.first?.item.id)
        _ = try await fixture.download(fixture.episodes()[1])
        return show
    }

    func guestsEpisodes() async throws -> [LibraryItem] {
        try await fixture.add(feedURL, as: guest)
        return try await fixture.library.items(of: guest).all(ItemQuery(kind: .episode))
    }

    func expectOnlyTheMemberToHaveTheExtras() async throws {
        let seen = try await guestsEpisodes()
        #expect(seen.titles == ["Episode 1"])
        #expect(seen.map(\.file) == [nil])
        let own = try await fixture.episodes()
        #expect(own.titles == ["Bonus", "Episode 1"])
        #expect(try contents(ofFile: own.last?.file) == audio())
    }

    @Test(arguments: [withPassword, withToken, withTokenInPath], [true, false])
    func aPublicAddressFromTheUserSharesNothing(url: String, guestIsFirst: Bool) async throws {
        let show = try await join(at: url)
        if guestIsFirst { try await fixture.add(feedURL, as: guest) }
        _ = try await fixture.library.subscriptions(of: .owner).relocate(show, to: Source(link: feedURL))
        try await expectOnlyTheMemberToHaveTheExtras()
    }

    @Test func mergingWithThePublicFeedThatTheMemberAlsoFollowsSharesNothing() async throws {
        let show = try await join(at: Self.withPassword)
        try await fixture.add(feedURL)
        _ = try await fixture.library.subscriptions(of: .owner).relocate(show, to: Source(link: feedURL))
        #expect(try await fixture.shows().map(\.url) == [feedURL])
        try await expectOnlyTheMemberToHaveTheExtras()
    }

    @Test(arguments: [withPassword, withToken], [true, false])
    func aPublicAddressFromThePublisherSharesNothing(url: String, guestIsFirst: Bool) async throws {
        _ = try await join(at: url)
        if guestIsFirst { try await fixture.add(feedURL, as: guest) }
        fixture.web.serve(WebAddress(url).withoutUserInfo.text, .redirect(301, to: feedURL))
        try await fixture.refresh()
        try await expectOnlyTheMemberToHaveTheExtras()
    }

    @Test func addingThePublicFeedByItsWebPageSharesNothing() async throws {
        _ = try await join(at: Self.withPassword)
        let link = #"<link rel="alternate" type="application/rss+xml" href="https://members.example/show.xml">"#
        fixture.web.serve("https://site.example/", .text("<html><head>\(link)</head></html>"))
        fixture.web.serve("https://members.example/show.xml", feed(episode(1)))
        try await fixture.add("https://site.example/")
        let seen = try await fixture.subscribe(feed(episode(1)), at: "https://members.example/show.xml", as: guest)
        #expect(seen.map(\.file) == [nil])
        #expect(try await fixture.shows().count == 1)
    }

    @Test func aNewcomerGetsAnEpisodeOnlyWhileItsFeedListsIt() async throws {
        _ = try await join(at: Self.withTokenInPath)
        fixture.web.serve(Self.withTokenInPath, .redirect(301, to: feedURL))
        try await fixture.refresh()
        #expect(try await guestsEpisodes().titles == ["Episode 1"])
        try await fixture.refresh(feed(episode(1), episode(2, title: "Bonus")))
        #expect(try await guestsEpisodes().titles == ["Bonus", "Episode 1"])
    }

    @Test func aMoveToAPagedFeedLeavesOutWhatNoPageLists() async throws {
        _ = try await join(at: Self.withTokenInPath)
        let next = #"<link xmlns="http://www.w3.org/2005/Atom" rel="next" href="https://feeds.example/older.xml"/>"#
        fixture.web.serve(feedURL, feed(next, episode(3)))
        fixture.web.serve("https://feeds.example/older.xml", feed(episode(1)))
        fixture.web.serve(Self.withTokenInPath, .redirect(301, to: feedURL))
        try await fixture.refresh()
        #expect(try await fixture.episodes().filter { $0.episode?.unlisted == true }.titles == ["Bonus"])
    }

    @Test func aFeedThatFormat7MayHaveMadePublicBecomesItsFollowersOwn() async throws {
        let path = try fixture.folder.write([], to: "old/satchel.db")
        let script = """
            INSERT INTO item (id, public_id, kind, parent_id, title, unlisted, digest) VALUES
                (1, 'a', 'show', NULL, 'Edited', 0, 0), (2, 'b', 'episode', 1, 'Bonus', 1, 0),
                (3, 'c', 'show', NULL, 'Plain', 0, 0), (4, 'd', 'episode', 3, 'Pilot', 0, 0);
            INSERT INTO feed (item_id, owner_id) VALUES (1, 0), (3, 0);
            INSERT INTO feed_address VALUES ('https://a.example/', 0, 1), ('https://c.example/', 0, 3);
            INSERT INTO user_item (item_id, user_id, kind, sort_key) SELECT id, 1, kind, 0 FROM item;
            INSERT INTO file VALUES (2, 'b.mp3', 1, 0), (4, 'd.mp3', 1, 0);
            """
        try await Database(path: path, migrations: Array(Schema.migrations.prefix(7)))
            .write { try $0.execute(script: script) }
        let owners = try await Fixture(home: File.parent(of: path)).library.database.read {
            try $0.values(
                "SELECT f.owner_id || a.owner_id FROM feed f JOIN feed_address a ON feed_id = item_id ORDER BY url",
                as: String.self)
        }
        #expect(owners == ["11", "00"])
    }
}
