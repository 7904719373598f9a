import Foundation
import HTTPServer
import SatchelBase
import SatchelLibrary

extension RequestContext {
    private static let appCookieName = "sessionid"

    /// Cookies ignore ports, and a browser lets no plain page replace a secure one. So each listener has its own.
    private var cookieName: String { request.isSecure ? "__Host-satchel_session" : "satchel_session" }

    var sessionSecret: String? { request.cookie(cookieName) }

    /// Nil without valid credentials.
    func authenticate() async throws -> Grant? {
        if isFromKOReader, let key = request.headers["x-auth-key"] {
            return try await grant(forKOReaderUser: request.headers["x-auth-user"], key: key)
        }
        if let grant = try await tokenGrant() { return grant }
        if isFromApp, request.headers["authorization"] == nil, let cookie = request.cookie(Self.appCookieName) {
            return try await library.tokens.grant(forAppCookie: cookie)
        }
        // A proxy in front may ask for Basic credentials of its own, which the browser then sends beside the cookie.
        guard let sessionSecret, authorization("bearer") == nil else { return nil }
        return try await library.tokens.grant(for: sessionSecret, isSession: true)
    }

    /// What the token in a private feed's address opens.
    func feedGrant() async throws -> Grant {
        if let grant = try await library.tokens.grant(for: parameter, isSession: false), grant.scope == .feed {
            return grant
        }
        try app.appThrottle.admit(name: "", from: client.address, at: library.now())
        throw Problem(.notFound, Message("there is no such feed; its token may have been revoked"))
    }

    /// Counts a wrong password, and throws once there have been too many. A right one is never held up, because a token cannot be guessed.
    func refusalOfApp() throws -> Problem {
        if request.headers["authorization"] != nil || request.headers["x-auth-key"] != nil {
            try app.appThrottle.admit(name: basicCredentials?.name ?? "", from: client.address, at: library.now())
        }
        return .appNotSignedIn
    }

    /// - Parameter value: Nil ends the session.
    func appCookie(_ value: String?) -> String {
        cookie(value ?? "", named: Self.appCookieName, seconds: value == nil ? 0 : 14 * 86_400)
    }

    var basicCredentials: (name: String, password: String)? {
        guard let data = authorization("basic").flatMap({ Data(base64Encoded: $0) }) else { return nil }
        let parts = String(decoding: data, as: UTF8.self).split(separator: ":", maxSplits: 1)
        return parts.count == 2 ? (String(parts[0]), parts[1].trimmed) : nil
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
            .crossSiteRequest,
            Message("this request came from another site; behind a proxy, pass on Host or set SATCHEL_TRUSTED_PROXIES"))
    }

    /// Checks a password, slowing down whoever keeps guessing.
    func verify(name: String, password: String) async throws -> User? {
        try app.throttle.admit(name: name, from: client.address, at: library.now())
        let user = try await library.users.verified(name: name, password: password)
        if user != nil { app.throttle.forgive(name: name, from: client.address) }
        return user
    }

    func signingIn(_ user: User, with response: Response) async throws -> Response {
        let secret = try await library.tokens.startSession(for: user, on: request.deviceName)
        // The server decides when the session ends; 400 days is the most that browsers allow.
        return response.setting("Set-Cookie", cookie(secret, named: cookieName, seconds: 400 * 86_400))
    }

    func signingOut(with response: Response) -> Response {
        response.setting("Set-Cookie", cookie("", named: cookieName, seconds: 0))
    }

    func cookie(_ value: String, named name: String, seconds: Int) -> String {
        "\(name)=\(value); Path=/; Max-Age=\(seconds); HttpOnly; SameSite=Lax"
            + (client.usesHTTPS ? "; Secure" : "")
    }

    private func authorization(_ scheme: String) -> String? {
        let parts = (request.headers["authorization"] ?? "").split(separator: " ", maxSplits: 1)
        return parts.first?.lowercased() == scheme ? parts.dropFirst().first?.trimmed ?? "" : nil
    }

    private func tokenGrant() async throws -> Grant? {
        if let token = authorization("bearer") { return try await library.tokens.grant(for: token, isSession: false) }
        guard let (name, password) = basicCredentials,
            let grant = try await library.tokens.grant(for: password, isSession: false)
        else { return nil }
        return grant.user.name.lowercased() == name.lowercased() ? grant : nil
    }
}
