import HTML
import SatchelLibrary
import SatchelModel

enum AccountCards {
    static func newPassword(_ label: String) -> HTML {
        .field(
            label, name: "password",
            "type='password' autocomplete='new-password' minlength='\(Password.lengths.lowerBound)' required")
    }

    static func account(of user: User) -> HTML {
        let current = HTML.field(
            "Current password", name: "currentPassword", "type='password' autocomplete='current-password' required")
        return SettingsPage.card(
            "Account", id: "account",
            """
            <div class="inline"><p>Signed in as <b>\(user.name)</b></p>
            <form method="post" action="/sign-out" data-sign-out><button class="button">Sign out</button></form></div>
            \(.disclosure("Change your password", passwordForm(for: user, before: current)))
            """)
    }

    static func users(_ users: [User]) -> HTML {
        let entries = users.filter { !$0.isOwner }.map { user -> HTML in
            let remove = Button(
                "Remove", posts: .api("users", user.name, method: "DELETE"), notice: "Removed \(user.name)",
                question: "Remove \(user.name), with their subscriptions, tags and positions? This cannot be undone.")
            return """
                <li data-key="\(user.name)"><div class="inline"><b>\(user.name)</b>\(remove.html())</div>
                \(.disclosure("Set a new password", passwordForm(for: user)))</li>
                """
        }
        let add = HTML.form(
            to: .api("users"), notice: "User added",
            """
            \(.field("Name", name: "name", "autocapitalize='none' autocomplete='off' required"))\(newPassword("Password"))
            <button class="button primary">Add user</button>
            """)
        return SettingsPage.card(
            "Users", id: "users",
            "<p class='quiet'>Each has their own shows, tags and positions.</p><ul>\(entries)</ul>\(.disclosure("Add a user", add))"
        )
    }

    static func tokens(_ tokens: [Token]) -> HTML {
        let entries = tokens.filter { !$0.scope.isForOneApp }.map { token in
            entry(token, purpose: token.scope.title, use: token.lastUsed.map { "Last used \(day: $0)" } ?? "Never used")
        }
        let create = HTML.form(
            to: Link("tokens"),
            """
            \(.field("What it is for", name: "name", "autocomplete='off' required"))
            <label>Rights<select name="scope">\(each: [Scope.all, .read], { "<option value='\($0.rawValue)'>\($0.title)</option>" })</select></label>
            <button class="button primary">Create token</button>
            """)
        return SettingsPage.card(
            "Tokens", id: "api-tokens",
            """
            <p class="quiet">For scripts and apps that use the <a href="\(Link.api("openapi.json"))">API</a>.</p>
            <ul>\(entries)</ul>\(.disclosure("Create a token", create))
            """)
    }

    static func entry(_ token: Token, purpose: String, use: HTML) -> HTML {
        let revoke = Button(
            "Revoke", posts: .api("tokens", String(token.id), method: "DELETE"), notice: "Revoked",
            question: "Revoke \(token.name)? Whatever uses it will stop working.")
        return
            "<li class='inline' data-key='\(token.id)'><p><b>\(token.name)</b><br><small>\(.facts(.text(purpose), use))</small></p>\(revoke.html())</li>"
    }

    private static func passwordForm(for user: User, before: HTML = "") -> HTML {
        .form(
            to: .api("users", user.name, "password", method: "PUT"), notice: "Password changed",
            "\(before)\(newPassword("New password"))<button class='button primary'>Change password</button>")
    }
}

extension Scope {
    var title: String {
        switch self {
        case .all: "Everything"
        case .read: "Read only"
        case .sync: "Podcast sync"
        case .books: "Books"
        case .feed: "One feed"
        }
    }
}
