import SatchelBase

/// Something to add or inspect, as a person typed or pasted it.
package struct Source: Sendable {
    private static let subscribeSchemes = ["feed", "itpc", "pcast", "podcast", "podcasts", "pktc"]

    /// Never holds a password.
    package let address: WebAddress
    package var credentials: Credentials?

    /// A web address. The scheme may be missing, or be one of those that "subscribe" buttons use.
    package init(link: String) throws {
        var text = link.trimmed
        if text.hasPrefix("@") { text = "https://www.youtube.com/" + text }
        if let scheme = WebAddress(text).scheme, Self.subscribeSchemes.contains(scheme) {
            text = String(text.dropFirst(scheme.count + 1).trimmingPrefix("//"))
        }
        var address = WebAddress(text)
        if address.hostAndPort == nil, text.prefix(while: { $0 != "/" }).contains(/\w\.\w/), !text.contains(" ") {
            address = WebAddress("https://" + text)
        }
        if address.scheme == "file" { throw LibraryError.localFileNotAllowed(address) }
        // A `#`, `/` or `?` in a password ends the host early, and the address must then not be repeated.
        if address.userInfo == nil, text.contains("@"), address.hostAndPort?.contains(/:\d*[^\d:\]][^\]]*$/) == true {
            throw LibraryError.invalid(
                Message("the address is not valid: write #, / and ? in a password as %23, %2F and %3F"),
                code: .invalidAddress)
        }
        guard address.isHTTP else { throw FetchError(address, .notHTTP) }
        address.fragment = nil
        self.address = address.withoutUserInfo
        credentials = Credentials(in: address)
    }

    /// A web address or a local file. Only the command line may name files.
    package init(argument: String) throws {
        guard !argument.trimmed.isEmpty else {
            throw LibraryError.invalid(Message("an empty argument is neither a file nor a URL"))
        }
        let address = WebAddress(argument.trimmed)
        let looksLikeLink =
            address.scheme != nil && argument.contains("//") || argument.hasPrefix("@")
            || argument.prefixMatch(of: /www\.|[\w-]+(\.[\w-]+)+(:\d+)?\//) != nil
        if address.filePath == nil, looksLikeLink, !File.exists(argument) {
            try self.init(link: argument)
        } else {
            self.init(path: address.filePath ?? argument)
        }
    }

    init(path: String) {
        address = WebAddress(filePath: File.absolutePath(path))
    }

    /// A web address, with a password that was given beside it.
    package init(link: String, username: String?, password: String?) throws {
        try self.init(link: link)
        guard username != nil || password != nil else { return }
        credentials = Credentials(origin: address.origin, username: username ?? "", password: password ?? "")
    }

    /// A feed with a password or a token, or on disk, belongs to its user alone.
    func ownerID(for user: User) -> Int64 {
        let isPrivate = credentials != nil || address.hasSecretParameter || address.filePath != nil
        return isPrivate ? user.id : FeedRecord.shared
    }

    /// A feed that this source led to. The password goes along only within its origin.
    func leading(to link: String) throws -> Source {
        var next = try Source(link: link)
        if next.credentials == nil, credentials?.apply(to: next.address) == true { next.credentials = credentials }
        return next
    }
}
