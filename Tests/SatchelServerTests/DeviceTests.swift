import SatchelBase
import SatchelLibrary
import TestSupport
import Testing

@testable import SatchelServer

struct DeviceTests {
    let site: Site

    init() throws {
        site = try Site()
    }

    func link(for user: User = .owner) async throws -> String {
        "/join?code=" + (try await site.library.devices.makeLinkCode(for: user))
    }

    @Test func aLinkIsUsedUpByAPressAndNotByALook() async throws {
        let link = try await link(for: site.library.users.add("guest", password: password))
        #expect(try await site.send("GET " + link).text.contains("Sign in as guest"))
        let joined = await site.send("POST " + link, ["user-agent": "Mozilla/5.0 (iPhone) Version/18.0 Safari/604.1"])
        let cookie = String(try #require(joined.headers["Set-Cookie"]).prefix { $0 != ";" })
        #expect(try await site.send("GET /api/v1/devices", ["cookie": cookie]).text.contains("Safari, iPhone"))
        #expect(try await site.send("GET /api/v1/devices", site.token()).text == "[]")
        #expect(try await site.send("DELETE /api/v1/devices/1", site.token()).status == 404)
        #expect(await site.send("POST " + link).status == 403)
    }

    @Test func aLinkEndsWithTimeANewerOneASignOutOrANewPassword() async throws {
        let first = try await link()
        let second = try await link()
        #expect(await site.send("POST " + first).status == 403)
        site.clock.advance(by: 601)
        #expect(await site.send("POST " + second).status == 403)
        _ = try await site.session()
        let fromLostDevice = try await link()
        try await site.library.devices.signOut("1", of: .owner)
        #expect(await site.send("POST " + fromLostDevice).status == 403)
        let third = try await link()
        try await site.library.users.setPassword(password, of: .owner)
        #expect(await site.send("POST " + third).status == 403)
    }

    @Test func metricsNeedTheOwnersTokenAndCountRequests() async throws {
        #expect(await site.send("GET /metrics").status == 401)
        let text = try await site.send("GET /metrics", site.token(scope: .read)).text
        #expect(text.contains(#"satchel_http_requests_total{status="4xx"} 1\#n"#))
        #expect(text.contains(#"satchel_http_request_duration_seconds_bucket{le="+Inf"} 1\#n"#))
        #expect(text.contains("satchel_users 1\n"))
    }
}
