import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Users, tokens and settings.
enum AccountRoutes {
    static let all: [Route] = [
        .owners("GET /api/v1/users") { try .json(await $0.library.users.all().map { ["name": $0.name] }) },
        .owners("POST /api/v1/users") { context in
            let input = try await context.base.input()
            let user = try await context.library.users.add(input.required("name"), password: input.required("password"))
            return try .json(["name": user.name], status: 201)
        },
        .owners("DELETE /api/v1/users/{name}") { context in
            try await context.library.users.remove(context.library.users.named(context.parameter))
            return .done
        },
        Route("PUT /api/v1/users/{name}/password", setPassword),

        Route("GET /api/v1/tokens") { try .json(await $0.library.tokens.all(of: $0.user)) },
        Route("POST /api/v1/tokens") { try .json(await $0.createToken(), status: 201) },
        Route("DELETE /api/v1/tokens/{id}") { context in
            try await context.library.tokens.revoke(context.parameter, of: context.user)
            return .done
        },

        .owners("GET /api/v1/backup", sendBackup),
        .owners("GET /api/v1/settings", describeSettings),
        .owners("PATCH /api/v1/settings") { context in
            var values: [Setting: String] = [:]
            for (name, value) in try await context.base.input().pairs {
                guard let setting = Setting(rawValue: name) else {
                    throw Problem(.invalidValue, Message("{name} is not a setting", ["name": name]))
                }
                values[setting] = value
            }
            try await context.library.settings.testKeys(among: values)
            try await context.library.settings.update(values)
            return try await describeSettings(context)
        },
    ]

    @Sendable private static func sendBackup(_ context: UserContext) async throws -> Response {
        guard context.grant.scope == .all else {
            throw Problem(
                .insufficientScope, Message("a backup holds every secret, so a token that may only read cannot have it")
            )
        }
        // The file is unlinked as soon as it is open, and goes when the answer has been sent.
        let file = try await blocking {
            let (path, keeper) = try context.library.backups.temporary()
            return withExtendedLifetime(keeper) { OpenFile(path: path) }
        }
        guard let file else { throw Problem(.fileMissing, Message("the backup is no longer there")) }
        let headers = [
            "Content-Type": "application/zip",
            "Content-Disposition": #"attachment; filename="satchel-\#(Readable.day(context.library.now())).zip""#,
        ]
        return Response(headers: headers, body: .file(file, 0..<file.size))
    }

    @Sendable private static func setPassword(_ context: UserContext) async throws -> Response {
        let (users, isOwn) = (context.library.users, context.parameter.lowercased() == context.user.name.lowercased())
        guard isOwn || context.user.isOwner else {
            throw Problem(.forbidden, Message("only the owner may set another user's password"))
        }
        let input = try await context.base.input()
        let password = try input.required("password")
        // So that a borrowed browser or a leaked token cannot take the account.
        if isOwn,
            try await context.base.verify(name: context.user.name, password: input.required("currentPassword")) == nil
        {
            throw Problem(.wrongPassword, Message("the current password is wrong"))
        }
        try await users.setPassword(password, of: users.named(context.parameter))
        return isOwn && context.base.sessionSecret != nil
            ? try await context.base.signingIn(context.user, with: .done) : .done
    }

    @Sendable private static func describeSettings(_ context: UserContext) async throws -> Response {
        struct Description: Encodable {
            let isSet: Bool
            let value: String?
            let overriddenBy: String?
        }
        let values = try await context.library.settings.current()
        let described = Setting.allCases.map { setting in
            let variable = context.library.overriddenSettings[setting] == nil ? nil : setting.variable
            let shown = setting.isSecret ? nil : values[setting]
            return (setting.rawValue, Description(isSet: values[setting] != nil, value: shown, overriddenBy: variable))
        }
        return try .json(Dictionary(described) { first, _ in first })
    }
}

extension UserContext {
    func createToken() async throws -> Token {
        let input = try await base.input()
        return try await base.library.tokens.create(
            named: input["name"], scope: input.choice("scope") ?? .all, tag: input["tag"].map(Tag.init(validating:)),
            playlist: input.playlist(), for: user)
    }
}
