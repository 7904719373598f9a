import Foundation

/// A URL split into its parts (RFC 3986) with every character kept as written.
///
/// Foundation's `URL` escapes some addresses twice, and publishers' servers then answer 404.
package struct WebAddress: Hashable, Sendable {
    /// In lower case.
    package var scheme: String?
    package var userInfo: String?
    package var hostAndPort: String?
    package var path: String
    package var query: String?
    package var fragment: String?

    package init(_ text: String) {
        var rest = text.utf8[...]
        fragment = rest.removeTail(after: "#")
        query = rest.removeTail(after: "?")
        if let colon = rest.firstIndex(where: { !($0.isASCIIAlphanumeric || $0 == "+" || $0 == "-" || $0 == ".") }),
            rest[colon] == ":", rest.first?.isASCIILetter == true
        {
            scheme = String(Substring(rest[..<colon])).lowercased()
            rest = rest[colon...].dropFirst()
        }
        if rest.starts(with: "//".utf8) {
            var authority = rest.dropFirst(2).prefix { $0 != "/" }
            rest = rest[authority.endIndex...]
            if let at = authority.lastIndex(where: { $0 == "@" }) {
                userInfo = String(Substring(authority[..<at]))
                authority = authority[at...].dropFirst()
            }
            hostAndPort = String(Substring(authority))
        }
        path = String(Substring(rest))
    }

    /// The `file:` address of an absolute path.
    package init(filePath: String) {
        self.init("file://" + filePath.percentEscaped { $0.isUnreserved || $0 == "/" })
    }

    package var text: String {
        var text = scheme.map { $0 + ":" } ?? ""
        if let hostAndPort { text += "//" + (userInfo.map { $0 + "@" } ?? "") + hostAndPort }
        text += path
        if let query { text += "?" + query }
        if let fragment { text += "#" + fragment }
        return text
    }

    /// In lower case, without port or brackets; empty if there is none.
    package var host: String {
        let authority = (hostAndPort ?? "").lowercased()
        let isBracketed = authority.hasPrefix("[")
        return String(isBracketed ? authority.dropFirst().prefix { $0 != "]" } : authority.prefix { $0 != ":" })
    }

    /// Whether its host is this domain, or one below it.
    package func isUnder(_ domain: String) -> Bool { host == domain || host.hasSuffix("." + domain) }

    /// The first value of a parameter in the query.
    package subscript(parameter: String) -> String? {
        query?.split(separator: "&").first { $0.hasPrefix(parameter + "=") }
            .map { String($0.dropFirst(parameter.count + 1)).percentDecoded }
    }

    package var isHTTP: Bool { (scheme == "http" || scheme == "https") && !host.isEmpty }

    /// Scheme, host and any port that is not the default, such as `https://example.com`.
    package var origin: String {
        let authority = (hostAndPort ?? "").lowercased()
        let defaultPort = scheme == "https" ? ":443" : ":80"
        return "\(scheme ?? "")://\(authority.dropLast(authority.hasSuffix(defaultPort) ? defaultPort.count : 0))"
    }

    /// The path that a `file:` address names on this computer.
    package var filePath: String? {
        scheme == "file" && (host.isEmpty || host == "localhost") ? path.percentDecoded : nil
    }

    /// The lower-case extension of the last path segment.
    package var pathExtension: String? {
        guard let dot = path.utf8.lastIndex(where: { $0 == "." || $0 == "/" }), path.utf8[dot] == "." else {
            return nil
        }
        return String(Substring(path.utf8[dot...].dropFirst())).lowercased()
    }

    package var withoutUserInfo: WebAddress {
        var copy = self
        copy.userInfo = nil
        return copy
    }

    /// The address for a message or log: no password, and no value of a parameter that looks like a secret.
    package var displayName: String {
        if let filePath { return filePath }
        var copy = withoutUserInfo
        copy.query = query?.split(separator: "&", omittingEmptySubsequences: false).map { pair in
            let name = pair.prefix { $0 != "=" }
            return Self.isSecret(parameter: name) ? name + "=…" : pair
        }.joined(separator: "&")
        return copy.text.withoutPasswords
    }

    /// Whether its query has a parameter that looks like a secret, as the address of a members' feed often does.
    package var hasSecretParameter: Bool {
        query?.split(separator: "&").contains { Self.isSecret(parameter: $0.prefix { $0 != "=" }) } ?? false
    }

    private static func isSecret(parameter name: Substring) -> Bool {
        secretWords.contains(where: name.lowercased().contains)
    }

    private static let secretWords = ["auth", "token", "key", "pass", "pwd", "secret", "sig", "session", "credential"]

    /// The address that `reference` means on a page at this address.
    package func resolving(_ reference: String) -> WebAddress {
        var target = WebAddress(reference)
        if target.scheme != nil { return target }
        target.scheme = scheme
        if target.hostAndPort != nil { return target }
        (target.userInfo, target.hostAndPort) = (userInfo, hostAndPort)
        if target.path.isEmpty {
            (target.path, target.query) = (path, target.query ?? query)
        } else if target.path.utf8.starts(with: "/".utf8) {
            target.path = Self.removingDotSegments(target.path)
        } else {
            let folder = path.utf8.lastIndex { $0 == "/" }.map { String(Substring(path.utf8[...$0])) } ?? "/"
            target.path = Self.removingDotSegments(folder + target.path)
        }
        return target
    }

    /// Escapes spaces, control characters and non-ASCII after the host. Existing escapes stay as they are.
    package var escaped: WebAddress {
        let escape = { (part: String) in part.percentEscaped { $0 > 0x20 && $0 < 0x7F } }
        var copy = self
        (copy.path, copy.query, copy.fragment) = (escape(path), query.map(escape), fragment.map(escape))
        return copy
    }

    /// A query string in which every reserved character, `+` included, is escaped.
    package static func query(_ parameters: [(String, String)]) -> String {
        parameters.reduce(into: "") { query, parameter in
            if !query.isEmpty { query += "&" }
            query += parameter.0.escapedForURL
            query += "="
            query += parameter.1.escapedForURL
        }
    }

    private static func removingDotSegments(_ path: String) -> String {
        let segments = path.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false).map(
            Substring.init)
        var kept: [Substring] = []
        for segment in segments where segment != "." {
            if segment != ".." { kept.append(segment) } else if kept.count > 1 { kept.removeLast() }
        }
        if segments.last == "." || segments.last == ".." { kept.append("") }
        return kept.joined(separator: "/")
    }
}

extension Substring.UTF8View {
    /// Cuts at the first `marker` and returns what followed it.
    fileprivate mutating func removeTail(after marker: Unicode.Scalar) -> String? {
        guard let index = firstIndex(where: { $0 == marker }) else { return nil }
        defer { self = self[..<index] }
        return String(Substring(self[index...].dropFirst()))
    }
}
