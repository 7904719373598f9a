import HTML
import HTTPServer
import SatchelKit
import SatchelLibrary

/// Setting the first password, and signing in and out.
enum SignInPages {
    static let routes: [Route] = [
        .open("GET /sign-in") { visit in
            guard try await visit.authenticate() == nil else { return .redirect(to: Link.local(visit.query["next"])) }
            return try await signInPage(visit)
        },
        .open("POST /sign-in", signIn),
        .open("GET /set-up") { visit in
            try await visit.library.users.ownerHasPassword() ? .redirect(to: "/") : setUpPage(visit)
        },
        .open("POST /set-up", setUp),
        Route("POST /sign-out") { call in
            if let session = try await call.library.tokens.grant(for: call.visit.sessionSecret ?? "", isSession: true) {
                try await call.library.tokens.revoke(String(session.tokenID), of: session.user)
            }
            // Script clears what it has stored; this clears the pictures and files that the browser has cached.
            return call.visit.signingOut(with: .redirect(to: "/sign-in")).setting("Clear-Site-Data", #""cache""#)
        },
    ]

    @Sendable private static func signIn(_ visit: Visit) async throws -> Response {
        let input = try await visit.input()
        let name = input["name"]?.trimmed ?? ""
        do {
            guard let user = try await visit.verify(name: name, password: input["password"] ?? "") else {
                throw Problem(403, "the name or password is wrong")
            }
            return try await visit.signingIn(user, with: .redirect(to: Link.local(visit.query["next"])))
        } catch let problem as Problem {
            return problem.applied(to: try await signInPage(visit, name: name, problem: problem))
        }
    }

    @Sendable private static func setUp(_ visit: Visit) async throws -> Response {
        try checkSecret(of: visit)
        do {
            guard try await visit.library.users.claimOwner(password: visit.input().required("password")) else {
                throw Problem(403, "this link has been used already; sign in instead")
            }
        } catch let error as LibraryError {
            return Problem(error).applied(to: try setUpPage(visit, problem: Problem(error)))
        }
        return try await visit.signingIn(.owner, with: .redirect(to: "/"))
    }

    /// Hashes are compared, so that the time taken says nothing about the secret.
    private static func checkSecret(of visit: Visit) throws {
        guard Secret.hash(visit.query["secret"] ?? "") == Secret.hash(visit.app.setUpSecret) else {
            throw Problem(
                403, "this link is not the current one; use the link that Satchel printed when it last started")
        }
    }

    private static func signInPage(_ visit: Visit, name: String? = nil, problem: Problem? = nil) async throws
        -> Response
    {
        let firstTime: HTML = """
            <p class="hint">First time here? Open the link that Satchel printed when it started, \
            or run <code>satchel user password owner</code>.</p>
            """
        let form = HTML.form(
            to: visit.link,
            """
            \(.field("Name", name: "name", value: name, "autocomplete='username' autocapitalize='none' required autofocus"))
            \(.field("Password", name: "password", "type='password' autocomplete='current-password' required"))
            \(alert(problem))<button class="button primary">Sign in</button>
            """)
        let isNew = try await !visit.library.users.ownerHasPassword()
        return Page(title: "Sign in", content: "<h1>Sign in to Satchel</h1>\(if: isNew, firstTime)\(form)").bareResponse
    }

    private static func setUpPage(_ visit: Visit, problem: Problem? = nil) throws -> Response {
        try checkSecret(of: visit)
        let form = HTML.form(
            to: visit.link,
            """
            \(.field("Name", name: "name", value: User.owner.name, "autocomplete='username' readonly"))
            \(AccountCards.newPassword("Password"))\(alert(problem))<button class="button primary">Set password</button>
            """)
        let advice =
            "Choose a password of \(Password.lengths.lowerBound) characters or more. You can add other people later."
        return Page(title: "Welcome", content: "<h1>Make it yours</h1><p class='quiet'>\(advice)</p>\(form)")
            .bareResponse
    }

    private static func alert(_ problem: Problem?) -> HTML? {
        problem.map { "<p class='error' role='alert'>\($0.detail.asSentence)</p>" }
    }
}
