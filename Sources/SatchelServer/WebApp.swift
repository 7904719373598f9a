import Foundation
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary

/// The web app and the API, as a function from a request to a response.
package final class WebApp: Sendable {
    /// Every route. Each needs credentials unless it is made with `Route.open`.
    static let routes: [Route] = [
        AssetRoutes.all, ItemRoutes.all, SearchRoutes.all, BookRoutes.all, ReaderRoutes.all, MediaRoutes.all,
        FeedRoutes.all, ShareRoutes.all,
        AccountRoutes.all, JobRoutes.all, SpeechRoutes.all, ListeningRoutes.all,
        EventRoutes.all, PlaceRoutes.all, CheckinRoutes.all, AppProtocol.all.flatMap(\.routes),
        AppsPage.routes,
        SignInPages.routes, HomePage.routes, ShelfPage.routes, PlaylistPages.routes, HistoryPage.routes,
        SearchPage.routes, ServicePage.routes, PreviewPage.routes,
        LibraryPage.routes,
        ItemScreen.routes, ReaderPage.routes, NotesPage.routes, BookForms.routes, InstalledScripts.routes,
        PlacesPage.routes, TownsPage.routes, PlaceForm.routes, MorePage.routes, OfflineApp.routes, DevicePage.routes,
        DownloadsPage.routes, SettingsPage.routes, FormRoutes.all, MoveInPage.routes, ImportPages.routes,
        SignOnRoutes.routes, DevicesPage.routes, TrustPage.routes, JoinPages.routes, ProfileRoutes.routes,
        InvitationPages.routes, SharePages.routes, [Metrics.route],
    ].flatMap { $0 }

    /// A response may set any of these for itself.
    private static let defaultHeaders = [
        "Content-Security-Policy": contentPolicy(tiles: nil),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-store",
    ]

    let library: Library
    let throttle = SignInThrottle()
    /// Apart, so that a device that keeps trying a revoked token cannot lock its owner out of the web app.
    let appThrottle = SignInThrottle()
    let openPosting = PostingLimit()
    let imports = ImportSessions()
    let metrics = Metrics()
    let secure: SecureSetUp
    /// Lets whoever can read the server's output set the owner's first password.
    let setUpSecret = Secret.random()

    /// Built with the app, because the assets take long enough for a first visitor to think that the server is away.
    private let routes = WebApp.routes
    private let trustedProxies: [IPRange]
    private let opensCheckins: Bool
    private let log: @Sendable (String) -> Void

    /// - Parameters:
    ///   - trustedProxies: The only peers whose `X-Forwarded-*` headers are believed.
    ///   - opensCheckins: Whether `/api/checkins` works without credentials.
    package init(
        library: Library, trustedProxies: [IPRange], opensCheckins: Bool = false, secure: SecureSetUp = SecureSetUp(),
        log: @escaping @Sendable (String) -> Void
    ) {
        self.library = library
        self.trustedProxies = trustedProxies
        self.opensCheckins = opensCheckins
        self.secure = secure
        self.log = log
    }

    package var setUpPath: String { Link("set-up").with("secret", setUpSecret).text }

    @Sendable package func respond(to request: Request) async -> Response {
        var context = RequestContext(app: self, request: request, client: Client(of: request, trusting: trustedProxies))
        var response = await Language.$current.withValue(context.language) { await respond(in: &context) }
        // A streamed body is made after this returns, and may hold stored errors.
        if case .stream(let length, let produce) = response.body {
            response.body = .stream(length: length) { [language = context.language] write in
                try await Language.$current.withValue(language) { try await produce(write) }
            }
        }
        return response
    }

    /// The current language is the browser's until the user is known.
    private func respond(in context: inout RequestContext) async -> Response {
        let request = context.request
        let start = ContinuousClock.now
        var (response, fault) = (Response(), "")
        do {
            response = try await dispatch(&context)
        } catch {
            response = Language.$current.withValue(context.language) { Problem(error).response(for: context) }
            if response.status >= 500 { fault = " \(error)" }
        }
        let type = response.headers["Content-Type"] ?? ""
        // Any page may go on to show the map without being loaded again.
        if type.hasPrefix("text/html") {
            response.headers["Content-Security-Policy"] = Self.contentPolicy(
                tiles: try? await library.settings.current().tiles)
        }
        response.headers.merge(Self.defaultHeaders) { own, _ in own }
        if request.acceptsGzip, type.hasPrefix("text/") || type.hasSuffix("json") {
            response = response.compressed(level: 1)
        }

        metrics.record(status: response.status, duration: start.duration(to: .now))
        // Never the query, which may hold a search, a feed's token or the set-up secret, nor a private feed's own token.
        let path = AppProtocol.hidingToken(in: request.segments).map { Link(segments: $0).path } ?? request.path
        let milliseconds = Int(start.duration(to: .now) / .milliseconds(1))
        log(
            "\(context.client.address) \(context.grant?.user.name ?? "-") \(request.method.prefix(10)) "
                + "\(path.prefix(200)) \(response.status) \(milliseconds)ms\(fault)")
        return response
    }

    /// Media is streamed straight from publishers, and some services serve their own player and images.
    private static func contentPolicy(tiles: MapTiles?) -> String {
        let images = ["'self'", "data:"] + Artwork.hotlinkedDomains.map { "https://*." + $0 } + [tiles?.origin ?? ""]
        let players = ServiceProfile.outside.compactMap(\.playerOrigin)
        return
            "default-src 'self'; media-src 'self' https: http:; object-src 'none'; img-src \(images.joined(separator: " ")); "
            + "frame-src 'self' \(players.joined(separator: " ")); base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    }

    private func dispatch(_ context: inout RequestContext) async throws -> Response {
        let segments = context.request.segments
        let candidates = routes.filter { $0.matches(segments) }
        let route = candidates.first { $0.method == context.method }
        context.parameters = route?.parameters(in: segments) ?? []
        try context.checkOrigin()
        if case .open(let handle)? = route?.handler { return try await handle(context) }

        guard let grant = try await context.authenticate() else {
            if context.isFromApp { throw try context.refusalOfApp() }
            // Wrong credentials are refused, rather than taken for a stranger's lack of any.
            guard opensCheckins, context.request.headers["authorization"] == nil,
                let handle = route?.whenCheckinsAreOpen
            else { throw Problem.notSignedIn }
            return try await handle(context)
        }
        context.grant = grant
        // A tab says whose it is, so that what one user left unsent is never stored as the next one's.
        if context.isAPI, let expected = context.request.headers["satchel-user"], expected != String(grant.user.id) {
            throw Problem.notSignedIn
        }
        guard case .closed(let isOwnersOnly, let handle)? = route?.handler else {
            throw candidates.isEmpty
                ? Problem(.notFound, Message("there is nothing at this address")) : .wrongMethod(allowing: candidates)
        }
        guard !grant.scope.isForOneApp || grant.scope == route?.appScope else {
            throw Problem.onlyFor(grant.scope)
        }
        guard grant.scope != .read || context.method == "GET" else { throw Problem.onlyFor(.read) }
        guard grant.user.isOwner || !isOwnersOnly else {
            throw Problem(.forbidden, Message("only the owner may do this"))
        }
        let response = try await Language.$current.withValue(context.language) {
            try await handle(UserContext(base: context, grant: grant))
        }
        // Forms post straight to the API. With no script to read the answer, the browser is sent back to its page.
        guard context.isAPI, context.isFormNavigation else { return response }
        var back = Response.redirect(to: context.referringPath)
        back.headers["Set-Cookie"] = response.headers["Set-Cookie"]
        return back
    }
}
