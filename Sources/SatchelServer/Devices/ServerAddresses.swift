import SatchelBase

/// Where a phone on the same network reaches this server.
package struct ServerAddresses: Codable, Sendable {
    /// Nil if that listener is for this computer alone.
    package var plainOrigin: String?
    /// Nil without `--https`.
    package var secureOrigin: String?
    /// Whether its certificate is from the library's own authority, which a device must first be told to trust.
    package var hasOwnAuthority = false

    package init() {}

    /// The page with the root. Over HTTPS it comes after a warning, since the root is not trusted yet.
    package var trustURL: String? {
        hasOwnAuthority ? (plainOrigin ?? secureOrigin).map { $0 + TrustPage.link.text } : nil
    }

    package static func isForThisComputerAlone(_ url: String) -> Bool {
        let host = WebAddress(url).host
        return host.hasPrefix("127.") || ["localhost", "::1", "[::1]"].contains(host)
    }

    /// What stands in the way of a device that opens this address.
    package static func obstacle(at url: String) -> Message? {
        if isForThisComputerAlone(url) {
            return Message(
                "Only this computer can reach this address. It needs a network, and Satchel must listen on 0.0.0.0.")
        }
        return url.hasPrefix("https:")
            ? nil : Message("This address is not HTTPS, so the device will not work offline.")
    }

    package static func signInURL(at origin: String, code: String) -> String {
        origin + JoinPages.link.with("code", code).text
    }

    package static func invitationURL(at origin: String, code: String) -> String {
        origin + InvitationPages.link.with("code", code).text
    }
}

/// What the pages need to know of the server's own HTTPS.
package struct SecureSetUp: Sendable {
    package var addresses = ServerAddresses()
    /// Of the library's own authority, if that is in use.
    package var root: (der: [UInt8], fingerprint: String)?

    package init() {}
}
