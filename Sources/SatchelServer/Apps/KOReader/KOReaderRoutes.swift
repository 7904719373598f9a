import HTTPServer
import SatchelBase
import SatchelLibrary

/// KOReader's progress sync. It signs in with the MD5 of a token for books.
enum KOReaderRoutes {
    static let prefix = ["kosync"]

    static let all: [Route] = [
        .open("POST /kosync/users/create", register),
        .app("GET /kosync/users/auth", scope: .books) { _ in try .json(["authorized": "OK"]) },
        .app("PUT /kosync/syncs/progress", scope: .books, receive),
        .app("GET /kosync/syncs/progress/{document}", scope: .books) { context in
            let progress = try await context.library.koreaderSync(for: context.user).progress(of: context.parameter)
            return try progress.map { try .json($0) } ?? .json([String: String]())
        },
    ]

    /// No account is made here. Someone who presses Register with a password that works has lost nothing by it.
    @Sendable private static func register(_ context: RequestContext) async throws -> Response {
        let input = try await context.input()
        if let grant = try await context.grant(forKOReaderUser: input["username"], key: input["password"]) {
            return try .json(["username": grant.user.name], status: 201)
        }
        try context.app.appThrottle.admit(name: "", from: context.client.address, at: context.library.now())
        return try .json(
            ["message": t("Get a password under “Connect an app” in Satchel, and log in with it.")], status: 402)
    }

    @Sendable private static func receive(_ context: UserContext) async throws -> Response {
        struct Receipt: Encodable {
            let document: String
            let timestamp: Int
        }
        let body = try await context.request.body(limit: RequestContext.bodyLimit)
        guard let progress = try? RequestContext.decode(KOReaderSync.Progress.self, from: body) else {
            // The protocol has 403 for this.
            throw Problem(.forbidden, Message("a place needs its document, progress, percentage and device"))
        }
        let timestamp = try await context.library.koreaderSync(for: context.user).receive(progress)
        return try .json(Receipt(document: progress.document, timestamp: timestamp))
    }
}

extension RequestContext {
    var isFromKOReader: Bool { request.segments.starts(with: KOReaderRoutes.prefix) }

    func grant(forKOReaderUser name: String?, key: String?) async throws -> Grant? {
        guard let name, let key, let grant = try await library.tokens.grant(forMD5: key) else { return nil }
        return grant.user.name.lowercased() == name.lowercased() ? grant : nil
    }
}
