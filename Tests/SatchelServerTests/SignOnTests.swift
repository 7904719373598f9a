import Foundation
import HTTPServer
import PublicKeys
import SatchelBase
import SatchelLibrary
import TestSupport
import Testing

@testable import SatchelServer

/// Against a fake provider, whose tokens OpenSSL signs. `test_sign_on.py` has a real one.
struct SignOnTests {
    static let issuer = "https://id.example"

    let site: Site
    var keyPath: String { site.folder.path + "/provider.pem" }

    init() async throws {
        site = try Site()
        try await site.library.settings.update([
            .oidcIssuer: Self.issuer, .oidcClientID: "satchel", .oidcAddsUsers: "true",
        ])
        site.web.serve(
            Self.issuer + "/.well-known/openid-configuration",
            .text(
                """
                {"issuer": "\(Self.issuer)", "authorization_endpoint": "\(Self.issuer)/auth?tenant=1",
                 "token_endpoint": "\(Self.issuer)/token", "jwks_uri": "\(Self.issuer)/keys"}
                """))
        _ = try openssl("genrsa", "-out", keyPath, "2048")
        // In the DER of a key of this size, the modulus comes just before an exponent of five bytes.
        let modulus = try openssl("rsa", "-in", keyPath, "-pubout", "-outform", "DER").dropLast(5).suffix(256)
        site.web.serve(
            Self.issuer + "/keys",
            .text(#"{"keys": [7, {"kty": "RSA", "e": "AQAB", "n": "\#(Array(modulus).base64URL)"}]}"#))
    }

    func openssl(_ arguments: String...) throws -> [UInt8] {
        let output = Pipe()
        let process = Process()
        process.executableURL = URL(filePath: "/usr/bin/env")
        process.arguments = ["openssl"] + arguments
        process.standardOutput = output
        process.standardError = FileHandle.nullDevice
        try process.run()
        return Array(try output.fileHandleForReading.readToEnd() ?? Data())
    }

    /// - Parameter changes: JSON values in place of the right ones, of claims, of `alg`, or of `state` and `signature`.
    func signOn(changing changes: [String: String] = [:], from start: String = "/sign-in/sso", session: String = "")
        async throws -> Response
    {
        let departure = await site.send("GET " + start, ["cookie": session])
        let request = WebAddress(try #require(departure.headers["Location"]))
        #expect(request["tenant"] == "1")
        let right = [
            "iss": Self.issuer.jsonText, "aud": #""satchel""#, "sub": #""7""#,
            "nonce": (request["nonce"] ?? "").jsonText,
            "exp": "\(Int(site.clock.now.timeIntervalSince1970) + 300)", "preferred_username": #""Zoë@home""#,
        ]
        let claims = right.merging(changes) { $1 }.map { "\($0.jsonText): \($1)" }.joined(separator: ",")
        let signed = [#"{"alg": \#(changes["alg"] ?? #""RS256""#)}"#, "{\(claims)}"].map { Array($0.utf8).base64URL }
            .joined(separator: ".")
        try Data((signed + (changes["signature"] ?? "")).utf8).write(to: URL(filePath: keyPath + ".input"))
        let signature = try openssl("dgst", "-sha256", "-sign", keyPath, keyPath + ".input").base64URL
        site.web.serve(Self.issuer + "/token", .text(#"{"id_token": "\#(signed).\#(signature)"}"#))
        let cookie = (departure.headers["Set-Cookie"] ?? "").prefix { $0 != ";" }
        let state = changes["state"] ?? request["state"] ?? ""
        return await site.send("GET /sign-in/sso/callback?code=1&state=\(state)", ["cookie": "\(cookie); \(session)"])
    }

    func names() async throws -> [String] { try await site.library.users.all().map(\.name) }

    @Test func aGoodTokenSignsInOneUserWhoIsKnownByTheSubject() async throws {
        let response = try await signOn(from: "/sign-in/sso?next=%2Flibrary%3Fq%3Da%3Ab")
        #expect(response.headers["Location"] == "/library?q=a:b")
        #expect(response.headers["Set-Cookie"]?.hasPrefix("satchel_session=") == true)
        _ = try await signOn(
            changing: ["preferred_username": #""renamed""#], from: "/sign-in/sso?next=//elsewhere.example")
        _ = try await signOn(changing: ["sub": #""8""#])
        #expect(try await names() == ["owner", "zoe", "zoe2"])
    }

    @Test(arguments: [
        ("iss", #""https://other.example""#, "another issuer"), ("aud", #""other""#, "audience"),
        ("aud", #"["satchel", "other"]"#, "audience"), ("azp", #""other""#, "audience"), ("nonce", #""old""#, "nonce"),
        ("nonce", "null", "nonce"), ("exp", "1000", "expired"), ("exp", "null", "expired"),
        ("nbf", "1e12", "not valid yet"),
        ("alg", #""none""#, "algorithm"), ("alg", #""HS256""#, "algorithm"), ("alg", #""ES256""#, "signature"),
        ("signature", "1", "signature"), ("state", "1", "not begun in this browser"), ("sub", #""""#, "no subject"),
    ])
    func anythingWrongIsRefusedByName(field: String, value: String, reason: String) async throws {
        let response = try await signOn(changing: [field: value])
        #expect(response.status == 403)
        #expect(try await response.text.contains(reason))
        #expect(response.headers["Set-Cookie"] == nil)
        #expect(try await names() == ["owner"])
    }

    @Test func anAccountIsLinkedOnlyFromTheSessionsOwnPageAndToOneUser() async throws {
        func link(_ user: User, byItsPage: Bool = true) async throws -> Int {
            let session = try await site.session(of: user)
            let own = try await site.send("GET /settings", session).text.firstMatch(of: /\/sign-in\/sso\?link=\w+/)
            let start = byItsPage ? String(try #require(own).output) : "/sign-in/sso?link=guess"
            return try await signOn(from: start, session: session["cookie"] ?? "").status
        }
        let guest = try await site.library.users.add("guest", password: password)
        #expect(try await link(.owner, byItsPage: false) == 403)
        #expect(try await link(guest) == 303)
        #expect(try await link(.owner) == 422)
        _ = try await signOn()
        #expect(try await names() == ["owner", "guest"])
    }
}
