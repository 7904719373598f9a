import Foundation
import SQLite
import SatchelBase

/// A browser that is signed in.
package struct Device: Encodable, Sendable {
    package let id: Int64
    /// Such as `Safari, iPhone`. Nil if the browser did not say, or signed in with release 0.1.0.
    package let name: String?
    package let signedIn: Date
    /// To the hour.
    package let lastUsed: Date?
    /// Whether it is the one that is asking.
    package let current: Bool
}

/// Signed-in browsers, and the links that sign in another.
package struct Devices: Sendable {
    package static let linkLifetime = Duration.seconds(600)

    let library: Library

    /// Last used first.
    package func all(seenBy grant: Grant) async throws -> [Device] {
        try await library.database.read { db in
            try db.all(
                """
                SELECT id, nullif(name, ''), created_at, used_at, id = \(grant.tokenID) FROM token
                WHERE user_id = \(grant.user.id) AND is_session AND NOT (\(Tokens.isExpired(at: library.now())))
                ORDER BY 5 DESC, coalesce(used_at, created_at) DESC
                """
            ) {
                Device(
                    id: try $0.next(), name: $0.optional(), signedIn: try $0.next(), lastUsed: $0.optional(),
                    current: try $0.next())
            }
        }
    }

    /// It ends the user's link too, which that device may have made.
    package func signOut(_ id: String, of user: User) async throws {
        let count = try await library.database.write { db in
            try db.run("DELETE FROM sign_in_link WHERE user_id = \(user.id)")
            return try db.run("DELETE FROM token WHERE id = \(Int64(id)) AND user_id = \(user.id) AND is_session")
        }
        guard count > 0 else { throw LibraryError.notFound(Message("that device is not signed in")) }
    }

    /// Returns the code of a link that signs a device in as this user. Their earlier link stops working.
    package func makeLinkCode(for user: User) async throws -> String {
        let code = Secret.random()
        let expiry = library.now() + Self.linkLifetime.timeInterval
        try await library.database.write { db in
            try db.run("DELETE FROM sign_in_link WHERE user_id = \(user.id)")
            try db.run("INSERT INTO sign_in_link VALUES (\(Secret.hash(code)), \(user.id), \(expiry))")
        }
        return code
    }

    /// Whose link it is. Throws if it has been used or has expired.
    package func user(ofLinkCode code: String) async throws -> User {
        try await library.database.read { try user(of: code, in: $0) }
    }

    /// The same, after which it is used.
    package func redeem(linkCode code: String) async throws -> User {
        try await library.database.write { db in
            let user = try user(of: code, in: db)
            try db.run("DELETE FROM sign_in_link WHERE hash = \(Secret.hash(code))")
            return user
        }
    }

    private func user(of code: String, in db: Connection) throws -> User {
        let user = try db.first(
            """
            SELECT id, name FROM sign_in_link JOIN user ON id = user_id
            WHERE hash = \(Secret.hash(code)) AND expires_at > \(library.now())
            """
        ) { try User(&$0) }
        guard let user else {
            throw LibraryError.forbidden(
                Message("this link has been used or has expired; make a new one under Settings, Devices"))
        }
        return user
    }
}
