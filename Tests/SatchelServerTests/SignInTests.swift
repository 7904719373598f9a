import Foundation
import HTTPServer
import SatchelBase
import SatchelLibrary
import TestSupport
import Testing

@testable import SatchelServer

struct SignInTests {
    let site: Site
    let form = "name=owner&password=" + password.escapedForURL

    init() throws {
        site = try Site(trusting: ["10.0.0.0/8"])
    }

    func isSignedIn(_ headers: Site.Headers) async -> Bool {
        await site.send("GET /api/v1/me", headers).status == 200
    }

    @Test func theSetUpLinkWorksOnceAndOnlyWithItsSecret() async throws {
        #expect(await site.send("POST /sign-in", body: "name=owner&password=").status == 403)
        #expect(await site.send("POST /set-up?secret=guess", body: form).status == 403)
        #expect(await site.send("POST " + site.app.setUpPath, body: "password=short").status == 422)
        #expect(await isSignedIn(site.send("POST " + site.app.setUpPath, body: form).cookie))
        #expect(await site.send("POST " + site.app.setUpPath, body: "password=another+one").status == 403)
        #expect(!site.log.values.joined().contains(site.app.setUpSecret))
    }

    @Test func signingOutEndsTheSessionOnTheServer() async throws {
        let session = try await site.session()
        await site.send("POST /sign-out", session)
        #expect(await !isSignedIn(session))
    }

    @Test func aSessionLastsWhileItIsUsed() async throws {
        let (used, unused, token) = try await (site.session(), site.session(), site.token())
        for _ in 1...2 {
            site.clock.advance(by: 60 * 86_400)
            #expect(await isSignedIn(used))
        }
        #expect(await !isSignedIn(unused))
        #expect(await isSignedIn(token))
    }

    @Test func aNewPasswordNeedsTheOldOneAndEndsOtherSessions() async throws {
        try await site.library.users.setPassword(password, of: .owner)
        let (here, elsewhere) = try await (site.session(), site.session())
        let (line, new) = ("PUT /api/v1/users/owner/password", "password=battery+staple&currentPassword=")
        #expect(await site.send(line, here, body: new + "wrong").status == 403)
        #expect(await isSignedIn(site.send(line, here, body: new + password.escapedForURL).cookie))
        #expect(await !isSignedIn(elsewhere))
    }

    @Test func basicTakesATokenUnderItsUsersName() async throws {
        let token = try await site.library.tokens.create(named: "Phone", scope: .all, for: .owner)
        let basic = { (name: String) in
            ["authorization": "Basic " + Data("\(name):\(token.token ?? "")".utf8).base64EncodedString()]
        }
        #expect(await isSignedIn(basic("owner")))
        #expect(await !isSignedIn(basic("guest")))
        #expect(await !isSignedIn(["cookie": "satchel_session=\(token.token ?? "")"]))
        try await site.library.tokens.revoke(String(token.id), of: .owner)
        #expect(await !isSignedIn(basic("owner")))
    }

    @Test func guessingIsSlowedForTheGuesserAlone() async throws {
        try await site.library.users.setPassword(password, of: .owner)
        for _ in 1...5 { #expect(await site.send("POST /sign-in", body: "name=OWNER&password=guess").status == 403) }
        let refusal = await site.send("POST /sign-in", ["x-forwarded-for": "192.0.2.9"], body: form)
        #expect(refusal.status == 429 && refusal.headers["Retry-After"] == "15")
        #expect(await site.send("POST /sign-in", body: form, from: "192.0.2.2").status == 303)
        site.clock.advance(by: 15)
        #expect(await site.send("POST /sign-in", body: form).status == 303)
    }

    @Test func spreadingGuessesOverNamesOrAddressesDoesNotHelp() throws {
        let admitted = { (attempt: (Int) -> (name: String, address: String)) in
            let throttle = SignInThrottle()
            return (1...99).map(attempt).count { (try? throttle.admit(name: $0, from: $1, at: site.clock.now)) != nil }
        }
        #expect(admitted { ("user\($0)", "192.0.2.1") } == 20)
        #expect(admitted { ("owner", "192.0.2.\($0)") } == 50)
        #expect(admitted { ("owner", "2001:db8::\($0)") } == 5)
    }

    @Test func forwardedHeadersCountOnlyFromANamedProxy() async throws {
        try await site.library.users.setPassword(password, of: .owner)
        let headers = [
            "x-forwarded-for": "203.0.113.1, 198.51.100.7, 10.0.0.3", "x-forwarded-proto": "https",
            "x-forwarded-host": "home.example", "origin": "https://home.example",
        ]
        let proxied = await site.send("POST /sign-in", headers, body: form, from: "10.0.0.2")
        #expect(proxied.headers["Set-Cookie"]?.hasSuffix("HttpOnly; SameSite=Lax; Secure") == true)
        #expect(await site.send("POST /sign-in", headers, body: form).status == 403)
        #expect(site.log.values.map { $0.prefix { $0 != " " } } == ["198.51.100.7", "192.0.2.1"])
    }

    @Test(arguments: ["//other.example", "https://other.example", "/\\other.example", "/\t/other.example"])
    func signingInLeadsNowhereElse(next: String) async throws {
        let response = await site.send("GET /sign-in?next=" + next.escapedForURL, try await site.session())
        #expect(response.headers["Location"] == "/")
    }
}
