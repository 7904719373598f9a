import SatchelBase

/// The cookies that are set during one chain of redirects. Some servers redirect in a circle until theirs comes back.
///
/// Each returns only to the very host that set it, whatever its `Domain` says, and none outlives the chain.
struct RedirectCookies {
    private struct Cookie {
        let host: String
        let name: Substring
        let value: Substring
        let isSecure: Bool
    }

    private static let countLimit = 50
    private static let sizeLimit = 4096

    private var cookies: [Cookie] = []

    mutating func store(from headers: HTTPHeaders, sentBy address: WebAddress) {
        for (field, line) in headers.fields where field.lowercased() == "set-cookie" {
            let parts = line.split(separator: ";").map(\.trimmed)
            guard let pair = parts.first, pair.utf8.count <= Self.sizeLimit, let sign = pair.firstIndex(of: "=") else {
                continue
            }
            let attributes = parts.dropFirst().map { $0.lowercased() }
            let cookie = Cookie(
                host: address.host, name: pair[..<sign], value: pair[sign...].dropFirst(),
                isSecure: attributes.contains("secure"))
            cookies.removeAll { $0.host == cookie.host && $0.name == cookie.name }
            if !attributes.contains("max-age=0"), cookies.count < Self.countLimit { cookies.append(cookie) }
        }
    }

    /// The value of the `Cookie` header; nil if there is none to send.
    func header(for address: WebAddress) -> String? {
        cookies.filter { $0.host == address.host && (!$0.isSecure || address.scheme == "https") }
            .map { "\($0.name)=\($0.value)" }.joined(separator: "; ").nonEmpty
    }
}
