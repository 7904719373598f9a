import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary
@testable import SatchelServer

extension Site {
    func basic(_ scope: Scope, password: String? = nil) async throws -> Headers {
        let token = try await library.tokens.create(named: nil, scope: scope, for: .owner).token
        return ["authorization": "Basic " + Data("owner:\(password ?? token ?? "")".utf8).base64EncodedString()]
    }
}

/// What AntennaPod, Kasts and gPodder each need. The clock stands at 2027-01-15T08:00:00Z.
struct GpodderTests {
    struct Pull: Decodable {
        let add, remove: [String]?
        let actions: [EpisodeAction]?
        let timestamp: Int
    }

    static let subscriptions = "/api/2/subscriptions/owner/phone.json"
    static let episodes = "/api/2/episodes/owner.json"

    let site: Site
    let phone: Site.Headers

    init() async throws {
        site = try Site()
        phone = try await site.basic(.sync)
        site.web.serve(feedURL, feed(episode(1, more: "<itunes:duration>1800</itunes:duration>"), episode(2)))
    }

    @discardableResult
    func push(_ body: String, to path: String = episodes, _ headers: Site.Headers? = nil) async throws -> Int {
        site.clock.advance(by: 5)
        let form = (headers ?? phone).merging(["content-type": "application/x-www-form-urlencoded"]) { $1 }
        let response = await site.send("POST \(path)", form, body: body)
        let text = try await response.text
        try #require(response.status == 200 && text.contains(#""update_urls":[]"#), "\(text)")
        return try JSONDecoder().decode(Pull.self, from: Data(text.utf8)).timestamp
    }

    func pull(_ path: String = episodes, since: Int = 0, more: String = "", _ headers: Site.Headers? = nil) async throws
        -> Pull
    {
        site.clock.advance(by: 5)
        let text = try await site.send("GET \(path)?since=\(since)\(more)", headers ?? phone).text
        return try JSONDecoder().decode(Pull.self, from: Data(text.utf8))
    }

    func play(_ position: Int, of number: Int = 1, at time: String = "2027-01-01T10:00:00", total: Int = 1800) -> String
    {
        #"{"podcast": "\#(feedURL)", "episode": "https://cdn.example/\#(number).mp3", "action": "play", "device": "phone", "timestamp": "\#(time)", "started": 0, "position": \#(position), "total": \#(total)}"#
    }

    func subscribe() async throws {
        _ = try await site.library.importer(for: .owner).add([Source(link: feedURL)])
    }

    func item(_ number: Int = 1) async throws -> LibraryItem {
        try #require(await site.library.items(of: .owner).all(ItemQuery()).first { $0.title == "Episode \(number)" })
    }

    func perform(_ action: Action, on number: Int = 1) async throws {
        site.clock.advance(by: 5)
        try await site.library.changes(of: .owner).perform([action], on: [item(number).id])
    }

    func changeCount() async throws -> Int? {
        try await site.library.database.read { try $0.value("SELECT count(*) FROM change") }
    }

    @Test func challengesAndThenGivesACookieThatIsAsNarrowAndMortalAsItsToken() async throws {
        let devices = "GET /api/2/devices/owner.json"
        #expect(await site.send(devices).headers["WWW-Authenticate"]?.hasPrefix("Basic") == true)
        let login = await site.send("POST /api/2/auth/owner/login.json", phone)
        #expect(
            login.status == 200 && login.headers["Set-Cookie"]?.contains(/^sessionid=\w+; Path=\/;(?!.*Secure)/) == true
        )
        #expect(await site.send(devices, phone).cookie == login.cookie)
        #expect(
            await [site.send(devices, login.cookie).status, site.send("GET /opds", login.cookie).status] == [200, 403])
        #expect(await site.send("GET /api/v1/items", login.cookie).status == 401)
        #expect(await site.send("GET /api/2/devices/ada.json", phone).status == 403)

        #expect(await site.send("POST /api/2/auth/owner/logout.json", login.cookie).status == 200)
        #expect(await site.send(devices, login.cookie).status == 401)
        await site.send(devices, phone)
        try await site.library.tokens.revoke("1", of: .owner)
        #expect(await site.send(devices, login.cookie).status == 401)
    }

    @Test(arguments: ["GET /api/2/devices/owner.json", "GET /opds", "GET /feeds/wrong/satchel.xml"])
    func guessingIsThrottled(line: String) async throws {
        let wrong = try await site.basic(.sync, password: "guess")
        var statuses: [Int] = []
        for _ in 0..<6 { statuses.append(await site.send(line, wrong).status) }
        #expect(statuses.firstIndex(of: 429) == 5)
        #expect(await site.send("GET /api/2/devices/owner.json", phone).status == 200)
    }

    @Test func devicesHaveAllFourFieldsAndAreMadeOnFirstUse() async throws {
        try await subscribe()
        let update = await site.send(
            "POST /api/2/devices/owner/my.car.json", phone, body: #"{"caption": "Car", "type": "mobile"}"#)
        #expect(try await (update.status, update.text) == (200, ""))
        _ = try await pull(Self.subscriptions)
        #expect(
            try await site.send("GET /api/2/devices/owner.json", phone).text
                == #"[{"caption":"Car","id":"my.car","subscriptions":1,"type":"mobile"},{"caption":"","id":"phone","subscriptions":1,"type":"other"}]"#
        )
        #expect(
            try await site.send("POST /api/2/sync-devices/owner.json", phone, body: #"{"synchronize": [["phone"]]}"#)
                .text
                == #"{"not-synchronized":[],"synchronized":[["my.car","phone"]]}"#)
    }

    @Test func aFeedIsKnownInAnySpellingAndToldInTheAppsOwn() async throws {
        let (spelled, decoded) = ("https://feeds.example/a%3Ab.xml", "https://feeds.example/a:b.xml")
        let start = try await push(#"{"add": ["\#(spelled)"], "remove": []}"#, to: Self.subscriptions)
        site.web.serve(spelled, .redirect(301, to: feedURL))
        _ = try await site.library.subscriptions(of: .owner).refresh()
        let count = try await changeCount()
        try await push(#"{"add": ["\#(decoded)", "\#(feedURL)"]}"#, to: Self.subscriptions)
        #expect(try await changeCount() == count)
        #expect(try await pull(Self.subscriptions).add == [spelled])

        try await push(#"{"remove": ["\#(decoded)"]}"#, to: Self.subscriptions)
        let (later, first) = (try await pull(Self.subscriptions, since: start), try await pull(Self.subscriptions))
        #expect(later.add == [])
        #expect(later.remove == [spelled, feedURL])
        #expect(first.remove == [])
    }

    @Test(arguments: [true, false])
    func removingAMovedFeedNamesEachAddressThatItHad(isMovedByUser: Bool) async throws {
        let moved = "https://new.example/show.xml"
        try await subscribe()
        let show = try #require(await item().parent)
        site.web.serve(moved, feed(episode(1)))
        site.web.serve(feedURL, .redirect(301, to: moved))
        let subscriptions = site.library.subscriptions(of: .owner)
        if isMovedByUser {
            _ = try await subscriptions.relocate(show, to: Source(link: moved))
        } else {
            _ = try await subscriptions.refresh()
        }
        let since = try await pull(Self.subscriptions).timestamp
        try await site.library.changes(of: .owner).perform([.remove], on: [show])
        #expect(try await pull(Self.subscriptions, since: since).remove == [moved, feedURL])
    }

    @Test func aRemovalNamesNoAddressThatOnlyAnotherUserHad() async throws {
        let secret = "https://members.example/hunter2.xml"
        let ada = try await site.library.users.add("ada", password: password)
        site.web.serve(secret, .redirect(301, to: feedURL))
        _ = try await site.library.importer(for: ada).add([Source(link: secret)])
        try await subscribe()
        let since = try await pull(Self.subscriptions).timestamp
        try await site.library.changes(of: .owner).perform([.remove], on: [#require(await item().parent)])
        #expect(try await pull(Self.subscriptions, since: since).remove == [feedURL])
    }

    @Test func aWholeListRemovesOnlyWhatThatDeviceAdded() async throws {
        try await subscribe()
        for list in [#"["https://feeds.example/a", "https://feeds.example/b"]"#, #"["https://feeds.example/b"]"#] {
            #expect(try await site.send("PUT /subscriptions/owner/desk.json", phone, body: list).text == "")
        }
        let opml = try await site.send("GET /subscriptions/owner.opml", phone).text
        #expect(opml.matches(of: /xmlUrl="(.*?)"/).map { String($0.1) } == [feedURL, "https://feeds.example/b"])
    }

    @Test func theNewestPositionWinsInBothDirections() async throws {
        try await subscribe()
        try await push("[\(play(90)), \(play(60)), \(play(500, at: "2026-12-31T10:00:00"))]")
        #expect(try await item().positionSeconds == 90)
        try await perform(.position(seconds: 120.7))
        try await push("[\(play(100, at: "2027-01-02T10:00:00"))]")
        #expect(
            try await site.send("GET \(Self.episodes)", phone).text.hasPrefix(
                #"{"actions":[{"action":"play","episode":"https://cdn.example/1.mp3","guid":"g1","podcast":"\#(feedURL)","position":120,"started":0,"timestamp":"2027-01-15T08:00:10","total":1800}]"#
            ))
    }

    @Test func finishedIsAPositionNearTheTotal() async throws {
        try await subscribe()
        try await perform(.queue(rank: nil))
        site.clock.advance(by: 5)
        try await push("[\(play(1785, at: "2027-01-15T08:00:08"))]")
        let finished = try await item()
        #expect(finished.isPlayed && finished.queueRank == nil)

        try await perform(.position(seconds: 50), on: 2)
        let told = { try await pull().actions?.last }
        #expect(try await told().map { [$0.position == 50, $0.isFinished] } == [true, false])
        try await perform(.played(true), on: 2)
        #expect(try await told()?.isFinished == true)
        for action in [Action.played(false), .position(seconds: 0)] { try await perform(action, on: 2) }
        #expect(try await told()?.kind == .new)
    }

    @Test(arguments: [nil, 100.0, 3600])
    func aPlayedEpisodeIsToldPastTheEndOfAFileWithAdverts(furthest: Double?) async throws {
        try await subscribe()
        if let furthest { try await perform(.position(seconds: furthest)) }
        for action in [Action.played(true), .position(seconds: 0)] { try await perform(action) }
        let told = try #require(await pull().actions?.first)
        #expect(told.position ?? 0 >= max(1950, Int(furthest ?? 0)))
        #expect(told.isFinished)
    }

    @Test func playedWithNoKnownLengthIsPlayedHereAndOnOtherDevices() async throws {
        try await subscribe()
        try await push("[\(play(0, of: 2, total: 0))]")
        #expect(try await item(2).isPlayed)
        let told = try #require(await pull(Self.episodes, site.basic(.sync)).actions?.first)
        #expect(told.position ?? 0 > 0)
        #expect(told.isFinished)
    }

    @Test func anOddAddressFailsNoOther() async throws {
        let odd = ["file:///etc/hosts", "ftp://feeds.example/a.xml", "antennapod_local:content://a", ""]
        let body = ["add": odd + [feedURL]].jsonText
        let answer = try await site.send("POST \(Self.subscriptions)", phone, body: body).text
        #expect(answer.contains(#""ignored":\#(odd.jsonText)"#))
        #expect(try await pull(Self.subscriptions).add == [feedURL])
        _ = try await site.library.subscriptions(of: .owner).refresh()
        try await push("[\(play(5).replacing("https://cdn.example/1.mp3", with: "")), \(play(30))]")
        #expect(try await item().positionSeconds == 30)
    }

    @Test func takesNextcloudsSpellingAndAnswersInGpodders() async throws {
        try await subscribe()
        let download = play(-1, total: -1).replacing("play", with: "DOWNLOAD")
        try await push("[\(play(30, at: "2027-01-01T09:00:00+00:00")), \(download)]")
        let text = try await site.send("GET \(Self.episodes)", phone).text
        #expect(text.contains(#""action":"download""#) && !text.contains("-1,") && !text.contains("+00:00"))
        #expect(text.ranges(of: "position").count == 1)
        #expect(try await pull(more: "&aggregated=true").actions?.map(\.position) == [30])
        #expect(try await pull(more: "&podcast=https://feeds.example/other").actions == [])
    }

    @Test func matchesByGUIDWhenTheAddressHasChanged() async throws {
        try await subscribe()
        try await push("[\(play(30, of: 9).replacing(#""action""#, with: #""guid": "g2", "action""#))]")
        #expect(try await item(2).positionSeconds == 30)
        #expect(try await pull().actions?.map(\.episode) == ["https://cdn.example/9.mp3"])
    }

    @Test func sinceGoesByArrivalAndIncludesItsOwnSecond() async throws {
        try await subscribe()
        let since = try await pull().timestamp
        let arrival = try await push("[\(play(30, at: "2020-01-01T00:00:00"))]", try await site.basic(.sync))
        #expect(arrival == 1_800_000_010)
        #expect(try await pull(since: arrival, site.basic(.sync)).actions?.count == 1)
        let pulled = try await pull(since: since)
        #expect(pulled.actions?.count == 1)
        #expect(try await pull(since: pulled.timestamp + 1).actions == [])
    }

    @Test func whatArrivesBetweenAPullAndAPushIsNotSkipped() async throws {
        try await subscribe()
        _ = try await pull()
        #expect(try await pull(since: push("[\(play(10))]") + 1).actions == [])
        try await perform(.position(seconds: 77), on: 2)
        let since = try await push("[\(play(20))]")
        #expect(try await pull(since: since + 1).actions?.contains { $0.position == 77 } == true)

        _ = try await pull(Self.subscriptions)
        try await push(
            #"{"remove": ["\#(feedURL)"]}"#, to: "/api/2/subscriptions/owner/desk.json", try await site.basic(.sync))
        #expect(try await pull(Self.subscriptions, since: push("{}", to: Self.subscriptions)).remove == [feedURL])
    }

    @Test func aResentBatchChangesNothingEvenFromAWrongClock() async throws {
        try await subscribe()
        let undated = play(5, of: 2).replacing(#""timestamp": "2027-01-01T10:00:00","#, with: "")
        let batch = "[\(play(30, at: "2099-01-01T00:00:00")), \(undated)]"
        try await push(batch)
        try await perform(.position(seconds: 99))
        let (count, since) = (try await changeCount(), try await pull().timestamp)
        try await push(batch)
        #expect(try await (changeCount(), item().positionSeconds) == (count, 99))
        #expect(try await pull(since: since).actions == [])
    }

    @Test func syncGoesOnOnceAFastClockIsPutRight() async throws {
        try await subscribe()
        site.clock.advance(by: 365 * 86_400)
        try await push("[\(play(30, at: "2028-01-15T08:00:00"))]")
        let since = try await pull().timestamp
        site.clock.advance(by: -365 * 86_400)
        try await perform(.position(seconds: 77), on: 2)
        #expect(try await pull(since: since).actions?.contains { $0.position == 77 } == true)
        try await push("[\(play(90, at: "2027-01-15T08:00:20"))]")
        #expect(try await item().positionSeconds == 90)
    }

    @Test func actionsWaitForTheirEpisodes() async throws {
        try await push("[\(play(30)), \(play(40, of: 3))]")
        #expect(try await pull().actions?.count == 2)
        try await push(#"{"add": ["\#(feedURL)"]}"#, to: Self.subscriptions)
        _ = try await site.library.subscriptions(of: .owner).refresh()
        #expect(try await item().positionSeconds == 30)
        site.web.serve(feedURL, feed(episode(1), episode(2), episode(3)))
        _ = try await site.library.subscriptions(of: .owner).refresh()
        #expect(try await item(3).positionSeconds == 40)
    }

    @Test func anAppThatFollowsAPrivateFeedMovesTheEpisodeItself() async throws {
        try await subscribe()
        let own = "https://satchel.example/feeds/secret/"
        try await push(#"{"add": ["\#(own)satchel.xml"]}"#, to: Self.subscriptions)
        let action = play(30).replacing(feedURL, with: own + "satchel.xml")
            .replacing("https://cdn.example/1", with: own + "media/\(try await item().id)")
        try await push("[\(action)]")
        #expect(try await (item().positionSeconds, pull(Self.subscriptions).add) == (30, [feedURL]))
    }

    @Test(arguments: [
        (episodes, #"{"podcast": "a"}"#, "top level"),
        (episodes, #"[GOOD, {"podcast": "a", "action": "play"}]"#, "episode"),
        (episodes, #"[GOOD, {"podcast": "a", "episode": "b", "action": "eat"}]"#, "action"),
        (episodes, #"[GOOD, {"podcast": "a", "episode": "b", "action": "play", "position": 1e99}]"#, "position"),
        (episodes, #"[GOOD, {"podcast": "a", "episode": "b", "action": "new", "timestamp": "soon"}]"#, "timestamp"),
        (subscriptions, #"{"add": ["https://a.example/"], "remove": ["https://a.example/"]}"#, "both"),
        ("/api/2/devices/owner/phone.json", #"{"type": "toaster"}"#, "type"),
        ("/api/2/devices/owner/a%2Fb.json", "{}", "id"),
    ])
    func aMalformedRequestNamesItsCauseAndChangesNothing(path: String, body: String, cause: String) async throws {
        try await subscribe()
        let count = try await changeCount()
        let response = await site.send("POST \(path)", phone, body: body.replacing("GOOD", with: play(30)))
        let text = try await response.text
        #expect([400, 422].contains(response.status) && text.contains(cause), "\(text)")
        #expect(try await (changeCount(), site.send("GET /api/2/devices/owner.json", phone).text) == (count, "[]"))
    }
}
