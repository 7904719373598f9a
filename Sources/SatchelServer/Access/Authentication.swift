import Foundation
import HTTPServer
import SatchelKit
import SatchelLibrary

extension Visit {
    private static let cookieName = "satchel_session"

    var sessionSecret: String? { request.cookie(Self.cookieName) }

    /// Nil without valid credentials.
    func authenticate() async throws -> Grant? {
        if let grant = try await tokenGrant() { return grant }
        // A proxy in front may ask for Basic credentials of its own, which the browser then sends beside the cookie.
        guard let sessionSecret, authorization("bearer") == nil else { return nil }
        return try await library.tokens.grant(for: sessionSecret, isSession: true)
    }

    /// Refuses a write that a browser makes for another site. Programs send neither header, and need no check.
    func checkOrigin() throws {
        guard method != "GET", authorization("bearer") == nil else { return }
        let isOwn =
            request.headers["sec-fetch-site"].map { $0 == "same-origin" || $0 == "none" }
            ?? request.headers["origin"].map {
                WebAddress($0).hostAndPort?.lowercased() == client.host?.lowercased() ?? ""
            }
        guard isOwn == false else { return }
        throw Problem(
            403, "this request came from another site; behind a proxy, pass on Host or set SATCHEL_TRUSTED_PROXIES")
    }

    /// Checks a password, slowing down whoever keeps guessing.
    func verify(name: String, password: String) async throws -> User? {
        try app.throttle.admit(name: name, from: client.address, at: library.now())
        let user = try await library.users.verified(name: name, password: password)
        if user != nil { app.throttle.forgive(name: name, from: client.address) }
        return user
    }

    func signingIn(_ user: User, with response: Response) async throws -> Response {
        // The server decides when the session ends; 400 days is the most that browsers allow.
        response.setting("Set-Cookie", cookie(try await library.tokens.startSession(for: user), days: 400))
    }

    func signingOut(with response: Response) -> Response {
        response.setting("Set-Cookie", cookie("", days: 0))
    }

    private func cookie(_ value: String, days: Int) -> String {
        "\(Self.cookieName)=\(value); Path=/; Max-Age=\(days * 86_400); HttpOnly; SameSite=Lax"
            + (client.usesHTTPS ? "; Secure" : "")
    }

    private func authorization(_ scheme: String) -> String? {
        let parts = (request.headers["authorization"] ?? "").split(separator: " ", maxSplits: 1)
        return parts.first?.lowercased() == scheme ? parts.dropFirst().first?.trimmed ?? "" : nil
    }

    private func tokenGrant() async throws -> Grant? {
        if let token = authorization("bearer") { return try await library.tokens.grant(for: token, isSession: false) }
        guard let data = authorization("basic").flatMap({ Data(base64Encoded: $0) }) else { return nil }
        let parts = String(decoding: data, as: UTF8.self).split(separator: ":", maxSplits: 1)
        guard parts.count == 2, let grant = try await library.tokens.grant(for: String(parts[1]), isSession: false)
        else { return nil }
        return grant.user.name.lowercased() == parts[0].lowercased() ? grant : nil
    }
}
