import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

enum AccountCards {
    static func newPassword(_ label: String) -> HTML {
        .field(
            label, name: "password",
            "type='password' autocomplete='new-password' minlength='\(Password.lengths.lowerBound)' required")
    }

    static func account(_ context: UserContext) async throws -> HTML {
        let user = context.user
        let hasPassword = try await context.library.users.hasPassword(user)
        let current = HTML.field(
            t("Current password"), name: "currentPassword", "type='password' autocomplete='current-password' required")
        return SettingsPage.card(
            t("Account"), id: "account",
            """
            <div class="inline"><p>\(tHTML("Signed in as {name}", ["name": "<b>\(user.name)</b>"]))</p>
            <form method="post" action="/sign-out" data-sign-out><button class="button">\(t("Sign out"))</button></form></div>
            \(ProfileRoutes.form(for: context.grant.profile))
            \(try await SignOnCards.link(context))\(if: hasPassword, .disclosure(t("Change your password"), passwordForm(for: user, before: current)))
            """)
    }

    static func users(_ users: [User], shownAs people: [Person]) -> HTML {
        let entries = users.filter { !$0.isOwner }.map { user -> HTML in
            let remove = Button(
                t("Remove"), posts: .api("users", user.name, method: "DELETE"),
                notice: t("Removed {name}", ["name": user.name]),
                question: t(
                    "Remove {name}, with their subscriptions, tags and positions? This cannot be undone.",
                    ["name": user.name]))
            let displayName = people.first { $0.name == user.name && $0.displayName != user.name }?.displayName
            return """
                <li data-key="\(user.name)"><div class="inline"><p>\(.facts("<b>\(user.name)</b>", .text(displayName)))</p>\(remove.html())</div>
                \(.disclosure(t("Set a new password"), passwordForm(for: user)))</li>
                """
        }
        let add = HTML.form(
            to: .api("users"), notice: t("User added"),
            """
            \(.field(t("Name"), name: "name", "autocapitalize='none' autocomplete='off' required"))\(newPassword(t("Password")))
            <button class="button primary">\(t("Add user"))</button>
            """)
        return SettingsPage.card(
            t("Users"), id: "users",
            "<p class='quiet'>\(t("Each has their own shows, tags and positions."))</p><ul>\(entries)</ul>\(.disclosure(t("Add a user"), add))"
        )
    }

    static func tokens(_ tokens: [Token]) -> HTML {
        let entries = tokens.filter { !$0.scope.isForOneApp }.map { token in
            let use = token.lastUsed.map { tHTML("Last used {day}", ["day": "\(day: $0)"]) }
            return entry(token, purpose: token.scope.title, use: use ?? .text(t("Never used")))
        }
        let create = HTML.form(
            to: Link("tokens"),
            """
            \(.field(t("What it is for"), name: "name", "autocomplete='off' required"))
            <label>\(t("Rights"))<select name="scope">\(each: [Scope.all, .read], { "<option value='\($0.rawValue)'>\($0.title)</option>" })</select></label>
            <button class="button primary">\(t("Create token"))</button>
            """)
        let api: HTML = "<a href=\"\(Link.api("openapi.json"))\">\(t("API"))</a>"
        return SettingsPage.card(
            t("Tokens"), id: "api-tokens",
            """
            <p class="quiet">\(tHTML("For scripts and apps that use the {api}.", ["api": api]))</p>
            <ul>\(entries)</ul>\(.disclosure(t("Create a token"), create))
            """)
    }

    static func entry(_ token: Token, purpose: String, use: HTML) -> HTML {
        let revoke = Button(
            t("Revoke"), posts: .api("tokens", String(token.id), method: "DELETE"), notice: t("Revoked"),
            question: t("Revoke {name}? Whatever uses it will stop working.", ["name": token.name]))
        return
            "<li class='inline' data-key='\(token.id)'><p><b>\(token.name)</b><br><small>\(.facts(.text(purpose), use))</small></p>\(revoke.html())</li>"
    }

    private static func passwordForm(for user: User, before: HTML = "") -> HTML {
        .form(
            to: .api("users", user.name, "password", method: "PUT"), notice: t("Password changed"),
            "\(before)\(newPassword(t("New password")))<button class='button primary'>\(t("Change password"))</button>")
    }
}

extension Scope {
    var title: String {
        appProtocol?.purpose.translated ?? (self == .read ? t("Read only") : t("Everything"))
    }
}
