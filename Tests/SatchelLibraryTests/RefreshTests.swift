import Synchronization
import TestSupport
import Testing

@testable import SatchelLibrary

struct RefreshTests {
    let fixture: Fixture
    var web: FakeWeb { fixture.web }

    init() throws {
        fixture = try Fixture()
    }

    @Test func subscribingFetchesOnceAndAnUnchangedFeedCostsA304() async throws {
        let before = try await fixture.subscribe(feed(episode(1)))
        try await fixture.add(feedURL)
        try await fixture.refresh()
        #expect(web.statuses() == [200, 304])
        #expect(try await fixture.episodes() == before)
    }

    @Test func lastModifiedIsSentBack() async throws {
        try await fixture.subscribe(Reply(feed().body, headers: ["Last-Modified": "Tue, 05 Mar 2024 10:00:00 GMT"]))
        try await fixture.refresh()
        #expect(web.requests().last?.headers["If-Modified-Since"] == "Tue, 05 Mar 2024 10:00:00 GMT")
    }

    @Test(arguments: [
        (Reply.file("<html>Maintenance</html>".utf8), "web page"),
        (.file(feed(episode(2)).body.dropLast(9)), "cut off"),
        (.text("", status: 500), "HTTP 500"), (.redirect(302, to: feedURL), "too many redirects (the limit is 20)"),
        (.text("", headers: ["Content-Length": "67108865"]), "the limit is 64 MiB"),
    ])
    func aBadAnswerIsRecordedAndLosesNothing(reply: Reply, words: String) async throws {
        let before = try await fixture.subscribe(feed(episode(1)))
        for _ in 1...2 {
            let error = try await fixture.refresh(reply)
            #expect(error.contains(feedURL) && error.contains(words))
            #expect(try await fixture.shows().first?.show?.lastError?.description == error)
        }
        #expect(try await fixture.episodes() == before)
        try await fixture.refresh(feed(episode(1)))
        #expect(try await fixture.shows().first?.show?.lastError == nil)
    }

    @Test func aForcedRefreshGetsPastAWrong304() async throws {
        try await fixture.subscribe(feed(episode(1)))
        web.serve(feedURL) {
            $0.headers["If-None-Match"] == nil ? feed(episode(1), episode(2)) : .text("", status: 304)
        }
        try await fixture.refresh()
        #expect(try await fixture.episodes().count == 1)
        try await fixture.refresh(force: true)
        #expect(try await fixture.episodes().count == 2)
    }

    @Test func failuresBackOffButAreNeverGivenUp() async throws {
        try await fixture.subscribe(feed(episode(1)))
        try await fixture.refresh(.text("", status: 500))
        for minutes in [15, 30, 60, 120, 240, 480, 960, 1440, 1440] {
            fixture.advance(by: Double(minutes * 60 - 1))
            #expect(try await fixture.refresh(nil, .due).isEmpty)
            fixture.advance(by: 1)
            #expect(try await fixture.refresh(nil, .due).contains("500"))
        }
    }

    @Test func aLongRetryAfterIsHonouredWithoutWaiting() async throws {
        try await fixture.subscribe(feed(episode(1)))
        #expect(try await fixture.refresh(.text("", status: 429, headers: ["Retry-After": "7200"])).contains("2 hours"))
        #expect(try await fixture.refresh(feed(episode(2))).contains("not checked"))
        fixture.advance(by: 7200)
        try await fixture.refresh()
        #expect(web.statuses() == [200, 429, 200])
    }

    @Test func aShortRetryAfterIsWaitedOut() async throws {
        web.serve(feedURL, .text("", status: 429, headers: ["Retry-After": "0"]), feed(episode(1)))
        #expect(try await fixture.add(feedURL).entries.count == 1)
    }

    @Test func aHostGetsFourRequestsAtOnceAndIsLeftAloneWhenItRefuses() async throws {
        for number in 1...20 { try await fixture.subscribe(feed(), at: "\(feedURL)?\(number)") }
        let load = Mutex((now: 0, peak: 0))
        for number in 1...20 {
            web.serve("\(feedURL)?\(number)") { _ in
                load.withLock { $0 = ($0.now + 1, max($0.peak, $0.now + 1)) }
                defer { load.withLock { $0.now -= 1 } }
                for _ in 1...500 where load.withLock({ $0.peak }) < 4 { try await Task.sleep(for: .milliseconds(10)) }
                return .text("", status: 429)
            }
        }
        try await fixture.refresh()
        #expect(load.withLock { $0.peak } == 4)
        #expect(web.statuses().count { $0 == 429 } <= 6)
        #expect(try await fixture.shows().allSatisfy { $0.show?.lastError?.description.contains("429") == true })
    }

    @Test func onlyEpisodesThatAreNewSinceSubscribingReachTheInbox() async throws {
        try await fixture.subscribe(feed(episode(5)))
        try await fixture.refresh(feed(episode(6), episode(5), episode(1)))
        #expect(try await fixture.count("user_item WHERE inbox") == 1)
        #expect(try await fixture.count("user_item JOIN item ON id = item_id WHERE inbox AND guid = 'g6'") == 1)
    }

    @Test func subscribingReadsAllPagesAndStopsAtALoop() async throws {
        let next = { (page: Int) in "<atom:link rel='next' href='?page=\(page)'/>" }
        web.serve(feedURL + "?page=2", feed(next(3), episode(3), episode(2)))
        web.serve(feedURL + "?page=3", feed(next(2), episode(1)))
        #expect(try await fixture.subscribe(feed(next(2), episode(3))).count == 3)
        try await fixture.refresh(feed(next(2), episode(4)))
        #expect(web.requests("page").count == 2)
        #expect(try await fixture.episodes().map(\.episode?.unlisted) == [nil, nil, nil, nil])
    }

    @Test func endlessPagingStopsAtTheCap() async throws {
        web.serve(feedURL) { feed("<atom:link rel='next' href='?\($0.address.query ?? "")x'/>") }
        #expect(try await fixture.add(feedURL).failures.first?.description.contains("the limit is 100") == true)
        #expect(web.requests().count == 100)
    }

    @Test func aPageThatFailedIsFetchedByTheNextRefresh() async throws {
        web.serve(feedURL + "?2", .text("", status: 502), feed(episode(1)))
        #expect(try await fixture.subscribe(feed("<atom:link rel='next' href='?2'/>", episode(2))).count == 1)
        try await fixture.refresh()
        #expect(try await fixture.episodes().count == 2)
    }
}
