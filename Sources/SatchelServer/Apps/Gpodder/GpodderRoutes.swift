import HTTPServer
import SatchelBase
import SatchelLibrary

/// The gpodder.net API. Every success is exactly 200, and a body is JSON whatever its type says.
enum GpodderRoutes {
    private struct Pushed: Encodable {
        private enum CodingKeys: String, CodingKey {
            case timestamp, ignored
            case updatedURLs = "update_urls"
        }

        let timestamp: Int
        /// Not part of the protocol, and no app reads it: the addresses that were passed over.
        var ignored: [String]?
        /// It has to be there. Only gPodder would apply it, which would set the apps apart.
        let updatedURLs: [[String]] = []
    }

    private static let actionsLimit = 32 << 20

    static let all: [Route] =
        [
            route("POST /api/2/auth/{user}/login.json") { _ in Response() },
            route("POST /api/2/auth/{user}/logout.json") { context in
                try await context.library.tokens.endAppSession(of: context.grant)
                return Response(headers: ["Set-Cookie": context.base.appCookie(nil)])
            },
            route("GET /api/2/devices/{user}.json") { try .json(await $0.subscriptionSync.devices()) },
            route("POST /api/2/devices/{user}/{device}.json") { context in
                struct Settings: Decodable {
                    let caption, type: String?
                }
                let settings: Settings = try await context.body()
                try await context.subscriptionSync.describe(
                    device: context.device, caption: settings.caption, type: settings.type)
                // gPodder takes any body, even `{}`, for a failure.
                return Response()
            },
            route("GET /api/2/sync-devices/{user}.json", deviceGroups),
            route("POST /api/2/sync-devices/{user}.json") { context in
                _ = try await context.body() as JSONFields
                return try await deviceGroups(context)
            },
            route("GET /api/2/subscriptions/{user}/{device}.json") { context in
                try .json(await context.subscriptionSync.changes(since: context.since(), for: context.device))
            },
            route("POST /api/2/subscriptions/{user}/{device}.json") { context in
                struct Delta: Decodable {
                    let add, remove: [String]?
                }
                let delta: Delta = try await context.body()
                let receipt = try await context.subscriptionSync.update(
                    adding: delta.add ?? [], removing: delta.remove ?? [], from: context.device)
                return try .json(Pushed(timestamp: receipt.timestamp, ignored: receipt.ignored.nonEmpty))
            },
            route("GET /api/2/episodes/{user}.json", episodeActions),
            route("POST /api/2/episodes/{user}.json") { context in
                let sent: [EpisodeAction.Sent] = try await context.body(limit: actionsLimit)
                return try .json(Pushed(timestamp: await context.episodeSync.receive(sent.compactMap(\.action))))
            },
            route("PUT /subscriptions/{user}/{device}.json") { context in
                _ = try await context.subscriptionSync.update(
                    adding: context.body(), removing: nil, from: context.device)
                return Response()
            },
        ]
        + ["{user}", "{user}/{device}"].flatMap { path in
            [
                route("GET /subscriptions/\(path).json") { try .json(await $0.subscriptionSync.urls()) },
                route("GET /subscriptions/\(path).opml") {
                    Response(type: "text/x-opml; charset=utf-8", bytes: try await $0.subscriptionSync.opml().utf8)
                },
            ]
        }

    private static func route(_ line: String, _ handle: @escaping @Sendable (UserContext) async throws -> Response)
        -> Route
    {
        .app(line, scope: .sync) { context in
            guard context.parameter.lowercased() == context.user.name.lowercased() else {
                throw Problem(.forbidden, Message("these credentials are not those of the user in the address"))
            }
            var response = try await handle(context)
            // gPodder never signs in and answers only three challenges, so every reply carries the cookie.
            if response.headers["Set-Cookie"] == nil, let token = context.base.basicCredentials?.password,
                let cookie = try await context.library.tokens.startAppSession(with: token)
            {
                response.headers["Set-Cookie"] = context.base.appCookie(cookie)
            }
            return response
        }
    }

    /// A user's devices are always in step.
    @Sendable private static func deviceGroups(_ context: UserContext) async throws -> Response {
        struct Groups: Encodable {
            private enum CodingKeys: String, CodingKey {
                case synchronized
                case apart = "not-synchronized"
            }

            let synchronized: [[String]]
            let apart: [String]
        }
        let ids = try await context.subscriptionSync.devices().map(\.id)
        return try .json(ids.count > 1 ? Groups(synchronized: [ids], apart: []) : Groups(synchronized: [], apart: ids))
    }

    @Sendable private static func episodeActions(_ context: UserContext) async throws -> Response {
        let podcast = context.query["podcast"]
        var delta = try await context.episodeSync.actions(since: context.since(), isNarrowed: podcast != nil)
        if let podcast { delta.actions.removeAll { $0.podcast.percentDecoded != podcast.percentDecoded } }
        if context.query["aggregated"]?.lowercased() == "true" {
            // A later download must not hide where the listener is.
            let lastToFirst = delta.actions.reversed()
            let ranked = lastToFirst.filter { $0.kind == .play || $0.kind == .new } + lastToFirst
            delta.actions = ranked.withoutRepeats(of: \.episode).reversed()
        }
        return try .json(delta)
    }
}

extension UserContext {
    fileprivate var subscriptionSync: SubscriptionSync { base.library.subscriptionSync(for: grant) }
    fileprivate var episodeSync: EpisodeSync { base.library.episodeSync(for: grant) }
    fileprivate var device: String { base.parameters.last ?? "" }

    fileprivate func since() throws -> Int { try base.query.number("since", in: 0...(1 << 42)) ?? 0 }

    fileprivate func body<Value: Decodable>(limit: Int = RequestContext.bodyLimit) async throws -> Value {
        try RequestContext.decode(Value.self, from: await base.request.body(limit: limit))
    }
}
