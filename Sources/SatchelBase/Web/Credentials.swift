import Foundation

/// A user name and password, bound to the origin that they were given for.
package struct Credentials: Hashable, Sendable, CustomStringConvertible {
    package let origin: String
    package let username: String
    package let password: String

    package init(origin: String, username: String, password: String) {
        self.origin = origin
        self.username = username
        self.password = password
    }

    /// The `user:password@` of an address, if it has one.
    package init?(in address: WebAddress) {
        guard let userInfo = address.userInfo?.nonEmpty else { return nil }
        let name = userInfo.prefix { $0 != ":" }
        let password = userInfo[name.endIndex...].dropFirst()
        self.init(
            origin: address.origin, username: String(name).percentDecoded, password: String(password).percentDecoded)
    }

    /// True for their own origin, and for the same host when it upgrades from http to https.
    package func apply(to address: WebAddress) -> Bool {
        address.origin == origin || origin.hasPrefix("http:") && address.origin == "https" + origin.dropFirst(4)
    }

    package var authorization: String { "Basic " + Data("\(username):\(password)".utf8).base64EncodedString() }

    /// Keeps the password out of anything that prints a value.
    package var description: String { "\(username) at \(origin)" }
}
