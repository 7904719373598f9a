import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct BackgroundWorkTests {
    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    /// How many times the feed is asked for while this many minutes pass.
    func checks(during minutes: Int) async throws -> Int {
        let before = fixture.web.requests(feedURL).count
        for _ in 0..<minutes / 5 {
            fixture.advance(by: 300)
            try await fixture.library.jobs.runDue(for: RefreshJobs(library: fixture.library))
        }
        return fixture.web.requests(feedURL).count - before
    }

    @Test func aLiveShowIsCheckedHourlyAndConditionally() async throws {
        try await fixture.subscribe(feed(episode(1050)))
        #expect(try await checks(during: 50) == 0)
        #expect(try await checks(during: 20) == 1)
        #expect(fixture.web.statuses(feedURL).last == 304)
    }

    @Test func aSilentShowIsCheckedLessAndARemovedOneNever() async throws {
        try await fixture.subscribe(feed(episode(1)))
        #expect(try await checks(during: 420) == 1)
        try await fixture.perform(.remove, on: fixture.shows()[0])
        #expect(try await checks(during: 420) == 0)
    }

    @Test func aFailingFeedIsAskedLessAndLess() async throws {
        try await fixture.subscribe(feed(episode(1050)))
        try await fixture.refresh(.text("", status: 404))
        #expect(try await checks(during: 15 + 30 + 60) == 3)
        #expect(try await checks(during: 115) == 0)
    }

    @Test func aFailingFeedIsMendedWithANewAddress() async throws {
        let old = try await fixture.subscribe(feed(episode(1)))[0]
        try await fixture.perform(.position(seconds: 9), on: old)
        try await fixture.refresh(.text("", status: 404))
        let (subscriptions, moved) = (fixture.library.subscriptions(of: .owner), "https://feeds.example/moved.xml")
        let show = try #require(await subscriptions.failing().first)
        await #expect(throws: FetchError.self) { try await subscriptions.relocate(show.id, to: Source(link: moved)) }
        #expect(try await fixture.reread(show).url == feedURL)

        fixture.web.serve(moved, feed(episode(1), episode(2)))
        #expect(try await subscriptions.relocate(show.id, to: Source(link: moved)).url == moved)
        #expect(try await fixture.episodes().map(\.positionSeconds) == [nil, 9])
        #expect(try await subscriptions.failing().isEmpty)
    }

    @Test func oneUsersNewAddressMovesNobodyElse() async throws {
        let (guest, moved) = (try await fixture.guest(), "https://feeds.example/moved.xml")
        let show = try #require(await fixture.subscribe(feed(episode(1)))[0].parent)
        try await fixture.add(feedURL, as: guest)
        fixture.web.serve(moved, feed(episode(1), episode(2), title: "Impostor"))
        _ = try await fixture.library.subscriptions(of: guest).relocate(show, to: Source(link: moved))
        #expect(try await fixture.items.all(ItemQuery()).titles.sorted() == ["Episode 1", "Night Garden"])
    }

    @Test func theQueueIsWorkedThroughAndReported() async throws {
        let extras = #"<podcast:chapters url="https://cdn.example/1.json" type="application/json+chapters"/>"#
        let episodes = try await fixture.subscribe(feed(episode(1, more: extras), episode(2)))
        fixture.web.serve("https://cdn.example/1.mp3", .file(audio()))
        fixture.web.serve("https://cdn.example/1.json", .text(#"{"chapters": [{"startTime": 0, "title": "Dusk"}]}"#))
        let (library, states) = (fixture.library, Recorder<DownloadStatus.State?>())
        let work = [
            Task { await library.jobs.run { Issue.record($0) } },
            Task {
                try await library.activity(of: .owner).follow { event in
                    if case .downloads(let downloads) = event { states.record(downloads[episodes[0].id]?.state) }
                }
            },
        ]
        defer { for task in work { task.cancel() } }

        _ = try await library.downloads(of: .owner).enqueue(fixture.shows()[0].id, newest: 2)
        #expect(try await eventually { states.values.last == .failed })
        #expect(try await eventually { try await fixture.count("companion") == 1 })
        #expect(try contents(ofFile: await fixture.reread(episodes[1]).file) == audio())
        fixture.web.serve("https://cdn.example/1.json", .text("", status: 500))
        #expect(try await library.playback(for: .owner).chapters(of: episodes[1].id).map(\.title) == ["Dusk"])
    }

    @Test func aUserHearsOnlyOfTheirOwnChanges() async throws {
        let (guest, item) = (try await fixture.guest(), try await fixture.subscribe(feed(episode(1)))[0])
        try await fixture.add(feedURL, as: guest)
        let heard = Recorder<Action?>()
        let listener = Task {
            try await fixture.library.activity(of: guest).follow { event in
                if case .changed(let change) = event { heard.record(change.action) } else { heard.record(nil) }
            }
        }
        defer { listener.cancel() }
        #expect(try await eventually { !heard.values.isEmpty })
        try await fixture.perform(.tag(.favorite), on: item)
        try await fixture.perform(.played(true), on: item, as: guest)
        #expect(try await eventually { heard.values.contains(.played(true)) })
        #expect(!heard.values.contains(.tag(.favorite)))
    }
}
