import SatchelBase
import TestSupport
import Testing

@testable import SatchelLibrary

struct AddTests {
    let fixture: Fixture
    var web: FakeWeb { fixture.web }

    init() throws {
        fixture = try Fixture()
    }

    @Test(arguments: [feedURL, " feed://feeds.example/show.xml", "feed:" + feedURL, "feeds.example/show.xml"])
    func acceptsLinksAsPeoplePasteThem(text: String) async throws {
        web.serve(feedURL, feed())
        #expect(try await fixture.add(text).entries.map(\.item.url) == [feedURL])
    }

    @Test func aDeadFeedOrMissingFileIsNotStoredAndStopsNothingElse() async throws {
        web.serve(feedURL, feed())
        let report = try await fixture.add("https://dead.example/", "missing.opml", feedURL)
        #expect(report.failures.count == 2)
        #expect(report.failures.last?.description.hasSuffix("missing.opml: No such file or directory") == true)
        #expect(try await fixture.shows().count == 1)
    }

    @Test func aPageLeadsToItsPodcastRatherThanItsBlog() async throws {
        let links = ["/gone", "/blog", feedURL].map { "<link rel=alternate type=application/rss+xml href='\($0)'>" }
        web.serve("https://site.example/", .text("<html>" + links.joined()))
        web.serve("https://site.example/blog", feed(title: "Blog"))
        web.serve(feedURL, feed(episode(1)))
        #expect(try await fixture.add("https://site.example/").entries.map(\.item.url) == [feedURL])
    }

    @Test func aPageThatWasDownAtImportLeadsToItsFeedLater() async throws {
        try await fixture.add(
            fixture.folder.write("<opml><outline xmlUrl='https://site.example/'/></opml>".utf8, to: "in.opml"))
        web.serve("https://site.example/", .text("<html><link type=application/rss+xml href='\(feedURL)'>"))
        #expect(try await fixture.refresh(feed(episode(1))).isEmpty)
        #expect(try await fixture.shows().map(\.url) == [feedURL])
    }

    @Test func aCopyOfAFileOrAFragmentChangesNothing() async throws {
        web.serve(feedURL, feed())
        for name in ["a.xml", "b.xml"] {
            try await fixture.add(fixture.folder.write(feed().body, to: name), feedURL + "#" + name)
        }
        #expect(try await fixture.shows().count == 2)
    }

    @Test func passwordsInOddPlacesAreNotShown() async throws {
        let error = #expect(throws: LibraryError.self) { try Source(link: "https://me:hun#ter2@paid.example/feed") }
        #expect(error?.description.contains("hun") == false)
        let item = try await fixture.subscribe(feed(episode(1, url: "https://a:b@cdn.example/1.mp3")))[0]
        #expect(item.mediaURL == "https://cdn.example/1.mp3")
        _ = try await fixture.download(item)
        #expect(web.requests(".mp3").first?.headers["Authorization"] == "Basic YTpi")
    }

    @Test func anAppleLinkIsLookedUpInItsOwnStore() async throws {
        web.serve(feedURL, feed())
        web.serve(
            "https://itunes.apple.com/lookup?id=1&country=FR",
            .text(#"{"results": [{"collectionId": 1, "collectionName": "A", "feedUrl": "\#(feedURL)"}]}"#))
        web.serve(
            "https://itunes.apple.com/lookup", .text(#"{"results": [{"collectionId": 2, "collectionName": "Paid"}]}"#))
        let report = try await fixture.add(
            "https://podcasts.apple.com/fr/podcast/a/id1?i=5", "https://podcasts.apple.com/podcast/id2")
        #expect(report.entries.map(\.item.url) == [feedURL])
        #expect(report.failures.first?.description.contains("\"Paid\" has no feed") == true)
    }

    @Test func opmlFoldersBecomeTagsAndADeadFeedIsKeptForLater() async throws {
        web.serve(feedURL, feed(episode(1)))
        let opml = """
            <opml><body><outline text="NATURE"><outline xmlUrl="\(feedURL)"/><outline text="Sleepy" xmlUrl="https://dead.example/"/></outline>
            <outline text="calm"><outline xmlUrl="\(feedURL)"/></outline><outline xmlUrl="file:///etc/passwd"/><outline xmlUrl="no url"/>
            </body></opml>
            """
        let report = try await fixture.add(fixture.folder.write(opml.utf8, to: "in.opml"))
        #expect(report.entries.map(\.item.title) == ["Night Garden", "Sleepy"])
        #expect(report.entries.map { $0.item.tags.map(\.name) } == [["Calm", "Nature"], ["Nature"]])
        #expect(report.failures.map(\.outcome?.description) == ["kept for a later try", nil, nil])
        #expect(web.requests(feedURL).count == 1)

        web.serve("https://dead.example/", feed(episode(1), title: "Awake"))
        try await fixture.refresh()
        #expect(try await fixture.reread(report.entries[1].item).title == "Awake")
        #expect(try await fixture.count("user_item WHERE inbox") == 0)

        let exported = try await fixture.library.exporter(for: .owner).opml()
        let copy = try await fixture.add(fixture.folder.write(exported.utf8, to: "out.opml"), as: fixture.guest())
        #expect(copy.entries.map { $0.item.tags.map(\.name) } == [["Nature"], ["Calm", "Nature"]])
    }

    @Test func usersShareAPublicFeedButNotWhatTheyDo() async throws {
        let guest = try await fixture.guest()
        let first = try await fixture.subscribe(feed(episode(1)))[0]
        await #expect(throws: LibraryError.self) { try await fixture.library.items(of: guest).item(first.id) }
        #expect(try await fixture.library.items(of: guest).all(ItemQuery(text: "moths")).isEmpty)
        try await fixture.perform(.tag(.favorite), on: first)
        #expect(try await fixture.subscribe(feed(episode(1)), as: guest) == [first])
    }

    @Test func aFeedWithAPasswordBelongsToItsUser() async throws {
        let good = "Basic bWU6cEBzcw=="
        web.serve(feedURL) { $0.headers["Authorization"] == good ? feed(episode(1)) : .text("", status: 401) }
        #expect(try await fixture.add("https://me:p%40ss@feeds.example/show.xml").entries.map(\.item.url) == [feedURL])
        let wrong = try await fixture.add("https://me:hunter2@feeds.example/show.xml").failures.map(\.description)
            .joined()
        #expect(wrong.contains("401") && !wrong.contains("hunter2"))
        #expect(try await fixture.refresh(force: true).isEmpty)
        #expect(try await fixture.add(feedURL, as: fixture.guest()).entries.isEmpty)

        try await fixture.perform(.remove, on: fixture.shows()[0])
        try await fixture.library.housekeeping.sweep()
        #expect(try await fixture.count("feed WHERE password IS NOT NULL") == 0)
    }

    @Test func addingAShowAgainBringsBackWhatThePersonDid() async throws {
        let episodes = try await fixture.subscribe(feed(episode(1), episode(2)))
        try await fixture.perform(.position(seconds: 5), .tag(.favorite), on: episodes[0])
        try await fixture.perform(.remove, on: episodes[1])
        try await fixture.perform(.remove, on: fixture.shows()[0])
        #expect(try await fixture.items.all(ItemQuery()).isEmpty)
        #expect(try await fixture.items.tags().isEmpty)
        let again = try await fixture.subscribe(feed(episode(1), episode(2), episode(3)))
        #expect((again.titles, again.map(\.positionSeconds)) == (["Episode 3", "Episode 2"], [nil, 5]))
    }

    @Test func onlyALocalFeedMayNameLocalMedia() async throws {
        let media = try fixture.folder.write(audio(), to: "a b.mp3")
        let fetched = try await fixture.subscribe(feed(episode(1, url: WebAddress(filePath: media).text)))[0]
        #expect(try await fixture.download(fetched).error.contains("only a feed named on the command line"))
        try await fixture.add(fixture.folder.write(feed(episode(2, url: "a b.mp3")).body, to: "feed #1.xml"))
        #expect(try await fixture.download(fixture.episodes()[0]).bytes == audio())
    }
}
