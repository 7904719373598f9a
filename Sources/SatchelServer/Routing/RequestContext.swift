import Foundation
import HTTPServer
import SatchelBase
import SatchelLibrary

/// A request from anyone.
struct RequestContext: Sendable {
    static let bodyLimit = 4 << 20
    static let formLimit = 64 << 10

    let app: WebApp
    let request: Request
    let client: Client
    /// The values of the route's parameters.
    var parameters: [String] = []
    var grant: Grant?

    var library: Library { app.library }
    var parameter: String { parameters.first ?? "" }
    var query: Fields { request.query }
    var isAPI: Bool { request.segments.first == "api" || request.path == Metrics.route.path }
    /// Whether it is to one of the protocols of other apps, which want a challenge and never a page.
    var isFromApp: Bool {
        AppProtocol.all.contains { $0.prefix(of: request.segments) != nil }
    }
    var wantsHTML: Bool { request.headers["accept"]?.hasPrefix("text/html") == true }
    var isFormNavigation: Bool { request.method == "POST" && wantsHTML && request.headers["authorization"] == nil }

    /// The user's own choice once they are known, or else the browser's.
    var language: Language {
        grant?.profile.language.flatMap(Languages.offered(for:))
            ?? Language.negotiate(request.headers["accept-language"], among: Languages.all)
    }

    /// A form can only POST, so it names any other method in its query.
    var method: String {
        if request.method == "POST", let method = query["method"], ["PUT", "PATCH", "DELETE"].contains(method) {
            return method
        }
        return request.method == "HEAD" ? "GET" : request.method
    }

    /// This request's own path and query.
    var link: Link { Link(segments: request.segments, query: query) }

    /// This server, as other devices reach it.
    var publicOrigin: String { get async throws { try await library.settings.current()[.publicURL] ?? client.origin } }

    /// The page that a form was sent from.
    var referringPath: String {
        let address = WebAddress(request.headers["referer"] ?? "")
        return Link.local(address.path + (address.query.map { "?" + $0 } ?? ""))
    }

    /// The answer to a form that has nothing to show: script needs none, and a plain browser goes back to its page.
    var backOrDone: Response { isFormNavigation ? .redirect(to: referringPath) : .done }

    /// The file that the request carries. None of it has been read yet.
    var upload: Upload {
        Upload(announcedName: query["name"], announcedSize: request.declaredLength) { [request] limit, write in
            try await request.readUploadedFile(limit: limit, into: write)
        }
    }

    /// The fields of a form, or the members of a JSON object.
    func input() async throws -> Fields {
        let body = try await request.body(limit: Self.formLimit)
        // curl sends JSON under the type of a form unless it is told otherwise.
        let isJSON = request.headers["content-type"]?.contains("json") == true || body.first == UInt8(ascii: "{")
        guard isJSON, !body.isEmpty else { return Fields(urlEncoded: body) }
        return Fields(try Self.decode([String: Scalar].self, from: body).map { ($0, $1.text) })
    }

    static func decode<Value: Decodable>(_ type: Value.Type, from body: some Sequence<UInt8>) throws -> Value {
        do { return try JSONDecoder().decode(type, from: Data(body)) } catch let error as DecodingError {
            throw Problem(.malformedRequest, Message("the body cannot be read: {reason}", ["reason": error.summary]))
        }
    }
}

/// A request from a signed-in user.
@dynamicMemberLookup
struct UserContext: Sendable {
    let base: RequestContext
    let grant: Grant

    subscript<Value>(dynamicMember path: KeyPath<RequestContext, Value>) -> Value { base[keyPath: path] }

    var user: User { grant.user }
    var items: Items { base.library.items(of: user) }
    var changes: Changes { base.library.changes(of: user) }
    var downloads: Downloads { base.library.downloads(of: user) }
    var subscriptions: Subscriptions { base.library.subscriptions(of: user) }
    var finder: Finder { get async throws { try await base.library.finder(for: user) } }
    var books: Books { base.library.books(of: user) }
    var places: Places { base.library.places(of: user) }
    var notes: Notes { base.library.notes(of: user) }
    var shares: Shares { base.library.shares(of: user) }
    var playlists: Playlists { base.library.playlists(of: user) }
    var transcripts: Transcripts { base.library.transcripts(for: user) }
    var playback: Playback { base.library.playback(for: user) }
}

/// A JSON value as a form would send it.
private struct Scalar: Decodable {
    let text: String

    init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        text =
            try value.decodeNil()
            ? ""
            : (try? String(value.decode(Int.self))) ?? (try? String(value.decode(Bool.self)))
                ?? value.decode(String.self)
    }
}
