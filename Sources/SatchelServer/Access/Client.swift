import HTTPServer
import SatchelBase

/// Who is asking, and at what address they see this server.
struct Client: Equatable, Sendable {
    let address: String
    let host: String?
    let usesHTTPS: Bool

    init(of request: Request, trusting proxies: [IPRange]) {
        let isProxy = { (text: String) in IPAddress(text).map { ip in proxies.contains { $0.contains(ip) } } ?? false }
        let forwarded = { (name: String) -> [String] in
            guard let list = request.headers["x-forwarded-" + name], isProxy(request.peer) else { return [] }
            return list.split(separator: ",").map(\.trimmed)
        }
        // Each proxy appends its own peer, so everything before the last stranger may be made up.
        address = forwarded("for").last { !isProxy($0) }.flatMap { IPAddress($0)?.description } ?? request.peer
        host = forwarded("host").first ?? request.headers["host"]
        usesHTTPS = forwarded("proto").first.map { $0.lowercased() == "https" } ?? request.isSecure
    }

    /// This server, as the client sees it.
    var origin: String {
        (usesHTTPS ? "https://" : "http://")
            + (host ?? "localhost").filter { $0.isLetter || $0.isNumber || ".-_:[]".contains($0) }
    }

    /// What limits count by. One IPv6 subscriber has a whole /64.
    static func network(of address: String) -> String {
        IPAddress(address).flatMap { $0.isVersion4 ? nil : String($0.bits >> 64) } ?? address
    }
}
