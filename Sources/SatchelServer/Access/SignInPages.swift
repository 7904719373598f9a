import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary

/// Setting the first password, and signing in and out.
enum SignInPages {
    static let routes: [Route] = [
        .open("GET /sign-in") { context in
            guard try await context.authenticate() == nil else {
                return .redirect(to: Link.local(context.query["next"]))
            }
            return try await signInPage(context)
        },
        .open("POST /sign-in", signIn),
        .open("GET /set-up") { context in
            try await context.library.users.ownerHasPassword() ? .redirect(to: "/") : setUpPage(context)
        },
        .open("POST /set-up", setUp),
        Route("POST /sign-out") { context in
            if let session = try await context.library.tokens.grant(
                for: context.base.sessionSecret ?? "", isSession: true)
            {
                try await context.library.tokens.revoke(String(session.tokenID), of: session.user)
            }
            // Script clears what it has stored; this clears the pictures and files that the browser has cached.
            return context.base.signingOut(with: .redirect(to: "/sign-in")).setting("Clear-Site-Data", #""cache""#)
        },
    ]

    @Sendable private static func signIn(_ context: RequestContext) async throws -> Response {
        let input = try await context.input()
        let name = input["name"]?.trimmed ?? ""
        do {
            guard let user = try await context.verify(name: name, password: input["password"] ?? "") else {
                throw Problem(.wrongPassword, Message("the name or password is wrong"))
            }
            return try await context.signingIn(user, with: .redirect(to: Link.local(context.query["next"])))
        } catch let problem as Problem {
            return problem.applied(to: try await signInPage(context, name: name, problem: problem))
        }
    }

    @Sendable private static func setUp(_ context: RequestContext) async throws -> Response {
        try checkSecret(of: context)
        do {
            guard try await context.library.users.claimOwner(password: context.input().required("password")) else {
                throw Problem(.forbidden, Message("this link has been used already; sign in instead"))
            }
        } catch let error as LibraryError {
            return Problem(error).applied(to: try setUpPage(context, problem: Problem(error)))
        }
        return try await context.signingIn(.owner, with: .redirect(to: "/"))
    }

    /// Hashes are compared, so that the time taken says nothing about the secret.
    private static func checkSecret(of context: RequestContext) throws {
        guard Secret.hash(context.query["secret"] ?? "") == Secret.hash(context.app.setUpSecret) else {
            throw Problem(
                .forbidden,
                Message("this link is not the current one; use the link that Satchel printed when it last started"))
        }
    }

    static func signInPage(_ context: RequestContext, name: String? = nil, problem: Problem? = nil) async throws
        -> Response
    {
        let firstTime = tHTML(
            "First time here? Open the link that Satchel printed when it started, or run {command}.",
            ["command": "<code>satchel user password owner</code>"])
        let form = HTML.form(
            to: Link("sign-in").with("next", context.query["next"]),
            """
            \(.field(t("Name"), name: "name", value: name, "autocomplete='username' autocapitalize='none' required autofocus"))
            \(.field(t("Password"), name: "password", "type='password' autocomplete='current-password' required"))
            \(alert(problem))<button class="button primary">\(t("Sign in"))</button>
            """)
        let signOn = try await context.library.signOn.provider().map { provider -> HTML in
            """
            <p><a class="button" href="\(SignOnRoutes.signInLink(next: context.query["next"]))">\
            \(t("Sign in with {provider}", ["provider": provider.host]))</a></p>
            """
        }
        let isNew = try await !context.library.users.ownerHasPassword()
        return Page(
            title: t("Sign in"),
            content:
                "<h1>\(t("Sign in to Satchel"))</h1>\(if: isNew, "<p class='hint'>\(firstTime)</p>")\(form)\(signOn)"
        ).bareResponse
    }

    private static func setUpPage(_ context: RequestContext, problem: Problem? = nil) throws -> Response {
        try checkSecret(of: context)
        let form = HTML.form(
            to: context.link,
            """
            \(.field(t("Name"), name: "name", value: User.owner.name, "autocomplete='username' readonly"))
            \(AccountCards.newPassword(t("Password")))\(alert(problem))<button class="button primary">\(t("Set password"))</button>
            """)
        let advice = t(
            "Choose a password of {count} character or more. You can add other people later.",
            plural: "Choose a password of {count} characters or more. You can add other people later.",
            count: Password.lengths.lowerBound)
        return Page(title: t("Welcome"), content: "<h1>\(t("Make it yours"))</h1><p class='quiet'>\(advice)</p>\(form)")
            .bareResponse
    }

    static func alert(_ problem: Problem?) -> HTML? {
        problem.map { "<p class='error' role='alert'>\($0.detail.asSentence)</p>" }
    }
}
