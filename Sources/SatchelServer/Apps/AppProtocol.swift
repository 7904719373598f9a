import HTML
import SatchelBase
import SatchelLibrary

/// A protocol by which other apps use the library, each device with a token that opens nothing else.
struct AppProtocol: Sendable {
    /// In the order of their cards on the page that connects an app.
    static let all: [AppProtocol] = [
        .gpodder,
        .opds,
        .privateFeeds,
    ]

    /// What a person types into the app.
    struct Connection {
        let origin: String
        let userName: String
        let token: String

        var account: [(label: String, value: String)] { [(t("User name"), userName), (t("Password"), token)] }
    }

    let scope: Scope
    /// What a token of this scope is for, as in `Podcast sync`.
    let purpose: Message
    /// Why such a token opens no other route.
    let refusal: Message
    /// The beginnings of its paths. A request there is answered as an app expects, and never with a page.
    let pathPrefixes: [[String]]
    /// Whether the segment after the prefix is the token, which must stay out of the log.
    var hasTokenInPath = false
    let routes: [Route]

    /// Its card: which apps speak it, what they can do, and a name that a device might have.
    let apps: Message
    let summary: Message
    let exampleDevice: Message
    /// Whether a token is for one tag, or else for Up next.
    var takesTag = false
    let fields: @Sendable (Connection) -> [(label: String, value: String)]
    /// Where each app takes the fields.
    let steps: [(app: Message, how: Message)]

    func prefix(of segments: [String]) -> [String]? {
        pathPrefixes.first { segments.starts(with: $0) }
    }

    /// A path with a dash in place of its token. Nil if it holds none.
    static func hidingToken(in segments: [String]) -> [String]? {
        let prefix = all.filter(\.hasTokenInPath).firstValue { $0.prefix(of: segments) }
        return prefix.map { $0 + ["-"] + segments.dropFirst($0.count + 1) }
    }
}

extension Scope {
    /// Nil unless it is for one app.
    var appProtocol: AppProtocol? { AppProtocol.all.first { $0.scope == self } }
}
