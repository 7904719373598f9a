import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary

/// Who is asking, and their display name and language.
enum ProfileRoutes {
    static let routes: [Route] = [
        Route("GET /api/v1/me") { try describe($0.grant.profile, $0) },
        Route("PATCH /api/v1/me", update),
    ]

    static func displayNameField(_ value: String?) -> HTML {
        .field(t("Name that others see"), name: "displayName", value: value, "autocomplete='name'")
    }

    static func form(for profile: Profile) -> HTML {
        let options = Languages.offered.map { language -> HTML in
            let isChosen = language.tag == profile.language
            return """
                <option value="\(language.tag)" lang="\(language.tag)"\(if: isChosen, " selected")>\(language.ownName)</option>
                """
        }
        return .form(
            to: .api("me", method: "PATCH"), notice: t("Saved"),
            """
            \(displayNameField(profile.displayName))
            <label>\(t("Language"))<select name="language"><option value="">\(t("Same as the browser"))</option>\(options)</select></label>
            <button class="button">\(t("Save"))</button>
            """)
    }

    /// A field that is left out stays as it is, and an empty one is cleared.
    @Sendable private static func update(_ context: UserContext) async throws -> Response {
        var profile = context.grant.profile
        for (name, value) in try await context.base.input().pairs {
            switch name {
            case "displayName": profile.displayName = value
            case "language": profile.language = try value.nonEmpty.map(offeredTag)
            default: throw Problem(.invalidValue, Message("{name} is not a setting", ["name": name]))
            }
        }
        return try describe(await context.library.profiles.set(profile, of: context.user), context)
    }

    private static func offeredTag(for tag: String) throws -> String {
        if let language = Languages.offered(for: tag) { return language.tag }
        let tags = Languages.offered.map(\.tag).joined(separator: ", ")
        throw Problem(.invalidValue, Message("the language must be one of {tags}", ["tags": tags]))
    }

    private static func describe(_ profile: Profile, _ context: UserContext) throws -> Response {
        let fields = [
            "name": context.user.name, "scope": context.grant.scope.rawValue, "displayName": profile.displayName,
            "language": profile.language,
        ]
        return try .json(fields.compactMapValues { $0 })
    }
}
