import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary

/// The trip to an OpenID Connect provider and back, to sign in or to link an account.
enum SignOnRoutes {
    /// What the browser keeps meanwhile, so that the server keeps nothing for a stranger.
    private struct Trip {
        static let lifetimeInSeconds = 900

        var secret = Secret.random()
        /// A path on this server.
        let next: String
        /// Nil for signing in.
        let linkProof: String?

        var text: String { [secret, next, linkProof ?? ""].map(\.escapedForURL).joined(separator: ":") }
    }

    private static let start = Link("sign-in", "sso")
    private static let callback = Link("sign-in", "sso", "callback")

    static let routes: [Route] = [
        .open("GET \(start.path)") { context in try await explainingFailure(in: context, begin) },
        .open("GET \(callback.path)") { context in try await explainingFailure(in: context, finish) },
        Route("DELETE /api/v1/me/sign-on") { context in
            try await context.library.signOn.unlink(context.user)
            return .done
        },
    ]

    static func signInLink(next: String?) -> Link { start.with("next", next) }

    static func linkingLink(for context: RequestContext) -> Link { start.with("link", linkProof(for: context)) }

    /// What the provider must be told to allow.
    static func redirectURL(for context: RequestContext) -> String { context.client.origin + callback.text }

    /// Only this session's own pages know it, so another site cannot have an account of its choice linked.
    private static func linkProof(for context: RequestContext) -> String? {
        context.sessionSecret.map { String(Secret.hash("link " + $0).filter(\.isLetter)) }
    }

    private static func cookieName(in context: RequestContext) -> String {
        context.client.usesHTTPS ? "__Host-satchel_sign_on" : "satchel_sign_on"
    }

    private static func begin(_ provider: OpenIDProvider, _ context: RequestContext) async throws -> Response {
        let trip = Trip(next: Link.local(context.query["next"]), linkProof: context.query["link"])
        let url = try await provider.authorizationURL(
            for: .init(secret: trip.secret, redirectURL: redirectURL(for: context)))
        let cookie = context.cookie(trip.text, named: cookieName(in: context), seconds: Trip.lifetimeInSeconds)
        return Response.redirect(to: url).setting("Set-Cookie", cookie)
    }

    private static func finish(_ provider: OpenIDProvider, _ context: RequestContext) async throws -> Response {
        let parts = context.request.cookie(cookieName(in: context))?.split(
            separator: ":", omittingEmptySubsequences: false)
        guard let parts = parts?.map({ String($0).percentDecoded }), parts.count == 3 else {
            throw SignOnError.wrongState
        }
        let trip = Trip(secret: parts[0], next: Link.local(parts[1]), linkProof: parts[2].nonEmpty)
        let attempt = OpenIDProvider.Attempt(secret: trip.secret, redirectURL: redirectURL(for: context))
        let token = try await provider.finish(attempt) { context.query[$0] }

        guard let proof = trip.linkProof else {
            return try await context.signingIn(context.library.signOn.user(for: token), with: .redirect(to: trip.next))
        }
        guard proof == linkProof(for: context),
            let session = try await context.library.tokens.grant(for: context.sessionSecret ?? "", isSession: true)
        else { throw SignOnError.wrongState }
        try await context.library.signOn.link(token, to: session.user)
        return .redirect(to: Link.settings.text + "#account")
    }

    /// It has no script, which would fetch the page again and so send a used code to the provider.
    private static func failurePage(_ problem: Problem) -> Response {
        let content: HTML = """
            <h1>\(t("Single sign-on"))</h1><p class="error" role="alert">\(problem.detail.asSentence)</p>
            <p><a class="button" href="\(Link.settings)">\(t("Settings"))</a></p>
            """
        return Page(title: t("Single sign-on"), content: content).bareResponse
    }

    /// Someone who is not signed in gets the form for a password along with the reason.
    private static func explainingFailure(
        in context: RequestContext, _ step: (OpenIDProvider, RequestContext) async throws -> Response
    ) async throws -> Response {
        do {
            guard let provider = try await context.library.signOn.provider() else { throw SignOnError.notSetUp }
            return try await step(provider, context)
        } catch let error as SignOnError {
            let problem = Problem(error)
            guard try await context.authenticate() == nil else { return problem.applied(to: failurePage(problem)) }
            return problem.applied(to: try await SignInPages.signInPage(context, problem: problem))
        }
    }
}
