import HTTPServer
import SatchelLibrary

/// A method, a path in which a segment may begin with a `{parameter}`, and who may use it.
struct Route: Sendable {
    enum Handler: Sendable {
        case open(@Sendable (RequestContext) async throws -> Response)
        case closed(isOwnersOnly: Bool, @Sendable (UserContext) async throws -> Response)
    }

    let method: String
    let path: String
    let handler: Handler
    private(set) var whenCheckinsAreOpen: (@Sendable (RequestContext) async throws -> Response)?
    /// The narrow token that opens it, besides those for everything.
    private(set) var appScope: Scope?
    private let pattern: [(isParameter: Bool, literal: String)]

    /// A route for any signed-in user, written as `GET /items/{id}`.
    init(_ line: String, _ handle: @escaping @Sendable (UserContext) async throws -> Response) {
        self.init(line, handler: .closed(isOwnersOnly: false, handle))
    }

    static func owners(_ line: String, _ handle: @escaping @Sendable (UserContext) async throws -> Response) -> Route {
        Route(line, handler: .closed(isOwnersOnly: true, handle))
    }

    /// A route that the owner may open to people who have not signed in.
    static func checkins(_ line: String, _ handle: @escaping @Sendable (RequestContext) async throws -> Response)
        -> Route
    {
        var route = Route(line) { try await handle($0.base) }
        route.whenCheckinsAreOpen = handle
        return route
    }

    static func app(_ line: String, scope: Scope, _ handle: @escaping @Sendable (UserContext) async throws -> Response)
        -> Route
    {
        var route = Route(line, handle)
        route.appScope = scope
        return route
    }

    static func open(_ line: String, _ handle: @escaping @Sendable (RequestContext) async throws -> Response) -> Route {
        Route(line, handler: .open(handle))
    }

    private init(_ line: String, handler: Handler) {
        method = String(line.prefix { $0 != " " })
        path = String(line.dropFirst(method.count + 1))
        pattern = path.split(separator: "/").map { segment in
            (segment.hasPrefix("{"), String(segment.firstIndex(of: "}").map { segment[$0...].dropFirst() } ?? segment))
        }
        self.handler = handler
    }

    func matches(_ segments: [String]) -> Bool {
        pattern.count == segments.count
            && zip(pattern, segments).allSatisfy { $0.isParameter ? $1.hasSuffix($0.literal) : $1 == $0.literal }
    }

    func parameters(in segments: [String]) -> [String] {
        zip(pattern, segments).filter(\.0.isParameter).map { String($1.dropLast($0.literal.count)) }
    }
}
