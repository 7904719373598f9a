import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary

/// The owner's side of an invitation, and the page on which the guest makes an account.
enum InvitationPages {
    static let link = Link("invitation")
    private static let topic = SettingsPage.Topic.users

    static let routes: [Route] = [
        .owners("GET /api/v1/invitations") { try .json(await $0.library.invitations.all()) },
        .owners("POST /api/v1/invitations") { try .json(await invite($0), status: 201) },
        .owners("DELETE /api/v1/invitations/{id}") { context in
            try await context.library.invitations.withdraw(context.parameter)
            return .done
        },
        .owners("POST \(topic.link.path)", showNewLink),
        .open("GET \(link.path)") { try await accountPage($0) },
        .open("POST \(link.path)", accept),
    ]

    static func card(_ invitations: [Invitation]) -> HTML {
        let entries = invitations.map { invitation -> HTML in
            let withdraw = Button(
                t("Revoke"), posts: .api("invitations", String(invitation.id), method: "DELETE"), notice: t("Revoked"))
            let state = tHTML("Not used yet. Expires: {day}", ["day": "\(moment: invitation.expires)"])
            return "<li class='inline' data-key='\(invitation.id)'><p>\(state)</p>\(withdraw.html())</li>"
        }
        let invite = HTML.form(
            to: topic.link, "<button class='button primary'>\(icon: "plus")\(t("Invite someone"))</button>")
        return SettingsPage.card(
            t("Invitations"), id: "invitations",
            "<p class='quiet'>\(t("With a link, they choose their own name and password."))</p><ul>\(entries)</ul>\(invite)"
        )
    }

    private static func invite(_ context: UserContext) async throws -> Invitation {
        var (invitation, code) = try await context.library.invitations.make()
        invitation.url = ServerAddresses.invitationURL(at: try await DevicesPage.origin(for: context), code: code)
        return invitation
    }

    @Sendable private static func showNewLink(_ context: UserContext) async throws -> Response {
        let url = try await invite(context).url ?? ""
        let promise = t(
            "Send this link to one person. It works once, within {count} day.",
            plural: "Send this link to one person. It works once, within {count} days.",
            count: Invitations.lifetimeInDays)
        let trust = DevicesPage.trustCard(context.app.secure)
        let card = SettingsPage.card(
            trust == nil ? t("Invite someone") : t("Then open the invitation"), id: "invitation",
            "<p>\(promise)</p>\(DevicesPage.code(for: url))")
        let content = SettingsPage.page(of: topic, "\(DevicesPage.warning(about: url))\(trust)\(card)")
        return try await Page(title: topic.entry.title, section: .settings, content: content).response(for: context)
    }

    @Sendable private static func accept(_ context: RequestContext) async throws -> Response {
        let input = try await context.input()
        do {
            let user = try await context.library.invitations.accept(
                code: context.query["code"] ?? "", name: input.required("name").trimmed,
                password: input.required("password"), displayName: input["displayName"])
            return try await context.signingIn(user, with: .redirect(to: "/"))
        } catch let error as LibraryError {
            return Problem(error).applied(to: try await accountPage(context, typed: input, problem: Problem(error)))
        }
    }

    private static func accountPage(_ context: RequestContext, typed: Fields = Fields(), problem: Problem? = nil)
        async throws -> Response
    {
        try await context.library.invitations.check(code: context.query["code"] ?? "")
        let form = HTML.form(
            to: context.link,
            """
            \(ProfileRoutes.displayNameField(typed["displayName"]))
            \(.field(t("Name to sign in with"), name: "name", value: typed["name"], "autocomplete='username' autocapitalize='none' required"))
            <p class="quiet">\(t("Use letters from a to z and digits, with no spaces."))</p>
            \(AccountCards.newPassword(t("Password")))
            \(SignInPages.alert(problem))<button class="button primary">\(t("Create my account"))</button>
            """)
        return Page(title: t("Welcome"), content: "<h1>\(t("You are invited to Satchel"))</h1>\(form)").bareResponse
    }
}
