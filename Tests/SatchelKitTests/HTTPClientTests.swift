import SatchelBase
import SatchelKit
import TestSupport
import Testing

struct HTTPClientTests {
    let web = FakeWeb()

    func get(_ url: String, headers: HTTPHeaders = [:], credentials: Credentials? = nil) async throws -> HTTPResponse {
        try await web.client.fetch(
            HTTPRequest(WebAddress(url), headers: headers, credentials: credentials), limit: 1000)
    }

    @Test func secretsStayWithTheirOriginAndTheUserAgentGoesEverywhere() async throws {
        web.serve("https://paid.example/a", .redirect(302, to: "/b"))
        web.serve("https://paid.example/b", .redirect(302, to: "http://paid.example/c"))
        web.serve("http://paid.example/c", .redirect(302, to: "https://paid.example:8443/d"))
        let credentials = Credentials(origin: "https://paid.example", username: "me", password: "hunter2")
        _ = try await get(
            "https://paid.example/a", headers: ["X-Api-Key": "key", "Range": "bytes=1-"], credentials: credentials)
        let sent = { (name: String) in web.requests().map { $0.headers[name] } }
        #expect(sent("Authorization") == ["Basic bWU6aHVudGVyMg==", "Basic bWU6aHVudGVyMg==", nil, nil])
        #expect(sent("X-Api-Key") == ["key", "key", nil, nil])
        #expect(Set(sent("Range")) == ["bytes=1-"])
        #expect(Set(sent("User-Agent")) == ["Satchel tests"])
    }

    @Test func aCookieReturnsOnlyToItsOwnHostAndOnlyInItsChain() async throws {
        let gate: HTTPHeaders = [
            "Location": "https://cdn.gate.example/b", "Set-Cookie": "seen=1; Domain=gate.example; Path=/",
            "set-cookie": "safe=2; Secure",
        ]
        web.serve("https://gate.example/a", .text("", status: 302, headers: gate))
        web.serve("https://cdn.gate.example/b", .redirect(302, to: "https://gate.example/c"))
        web.serve("https://gate.example/c", .redirect(302, to: "http://gate.example/d"))
        _ = try await get("https://gate.example/a")
        _ = try await get("http://gate.example/d")
        #expect(web.requests().map { $0.headers["Cookie"] } == [nil, nil, "seen=1; safe=2", "seen=1", nil])
    }

    @Test func anAddressThatIsGivenACookieIsNoMove() async throws {
        web.serve(
            "https://gate.example/a", .text("", status: 301, headers: ["Location": "/b", "Set-Cookie": "seen=1"]))
        #expect(try await get("https://gate.example/a").movedTo == nil)
    }

    @Test func aPasswordFollowsAnUpgradeToHTTPS() async throws {
        web.serve("http://paid.example/", .redirect(301, to: "https://paid.example/"))
        _ = try await get(
            "http://paid.example/",
            credentials: Credentials(origin: "http://paid.example", username: "a", password: "b"))
        #expect(web.requests("https:").first?.headers["Authorization"] == "Basic YTpi")
    }

    @Test(arguments: [
        ([301, 308], "https://h2.example/"), ([301, 302, 301], "https://h1.example/"), ([307, 301], nil),
    ])
    func onlyAnUnbrokenRunOfPermanentRedirectsIsAMove(statuses: [Int], expected: String?) async throws {
        for (hop, status) in statuses.enumerated() {
            web.serve("https://h\(hop).example/", .redirect(status, to: "//h\(hop + 1).example/"))
        }
        #expect(try await get("https://h0.example/").movedTo?.text == expected)
    }

    @Test func neverFollowsARedirectToAFile() async {
        web.serve("https://a.example/", .redirect(302, to: "file:///etc/passwd"))
        #expect(await #expect(throws: FetchError.self) { try await get("https://a.example/") }?.cause == .notHTTP)
    }

    @Test(arguments: [true, false])
    func refusesABodyPastTheLimit(statesLength: Bool) async {
        var reply = Reply(repeatElement(0, count: 1001))
        reply.statesLength = statesLength
        web.serve("https://a.example/", reply)
        #expect(
            await #expect(throws: FetchError.self) { try await get("https://a.example/") }?.cause
                == .tooLarge(limit: 1000))
    }

    @Test(arguments: [
        ("120", 120), ("Tue, 05 Mar 2024 10:01:00 GMT", 60), ("-5", 0), ("1e400", 86_400), ("nan", nil), ("x", nil),
    ])
    func readsRetryAfter(text: String, seconds: Int?) {
        let head = HTTPResponseHead(
            status: 429, headers: ["retry-after": text, "Date": "Tue, 05 Mar 2024 10:00:00 GMT"])
        #expect(head.retryAfter == seconds.map { .seconds($0) })
    }
}
