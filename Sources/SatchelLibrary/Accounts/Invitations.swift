import Foundation
import SQLite
import SatchelBase

/// A link that has been neither used nor withdrawn, and has not expired.
package struct Invitation: Encodable, Sendable {
    package let id: Int64
    package let expires: Date
    /// The server fills this in when the invitation has just been made.
    package var url: String?
}

/// Links with which someone makes their own account, so that nobody has to hand over a password.
package struct Invitations: Sendable {
    package static let lifetimeInDays = 7

    let library: Library

    package func all() async throws -> [Invitation] {
        try await library.database.read { db in
            try db.all("SELECT id, expires_at FROM invitation WHERE expires_at > \(library.now()) ORDER BY id") {
                Invitation(id: try $0.next(), expires: try $0.next())
            }
        }
    }

    /// Only the code's hash is stored.
    package func make() async throws -> (invitation: Invitation, code: String) {
        let code = Secret.random()
        let expiry = library.now() + Double(Self.lifetimeInDays) * 86_400
        return try await library.database.write { db in
            try db.run("DELETE FROM invitation WHERE expires_at <= \(library.now())")
            try db.run("INSERT INTO invitation (hash, expires_at) VALUES (\(Secret.hash(code)), \(expiry))")
            return (Invitation(id: db.lastInsertedRowID, expires: expiry), code)
        }
    }

    package func withdraw(_ id: String) async throws {
        let count = try await library.database.write { try $0.run("DELETE FROM invitation WHERE id = \(Int64(id))") }
        guard count > 0 else { throw LibraryError.notFound(Message("there is no such invitation")) }
    }

    /// Throws if it cannot be accepted any more.
    package func check(code: String) async throws {
        try await library.database.read { try check(code, in: $0) }
    }

    /// Makes the account. If a name or the password is refused, the invitation still works.
    package func accept(code: String, name: String, password: String, displayName: String?) async throws -> User {
        // Hashing is slow, so a stranger is turned away before it.
        try await check(code: code)
        let hash = try await Password.hash(password)
        return try await library.database.write { db in
            try check(code, in: db)
            try db.run("DELETE FROM invitation WHERE hash = \(Secret.hash(code))")
            let user = try Users.insert(name, passwordHash: hash, in: db)
            try ProfileStore(db: db).set(Profile(displayName: displayName), of: user)
            return user
        }
    }

    private func check(_ code: String, in db: Connection) throws {
        let condition: SQL = "hash = \(Secret.hash(code)) AND expires_at > \(library.now())"
        guard try db.exists("SELECT 1 FROM invitation WHERE \(condition)") else {
            throw LibraryError.forbidden(
                Message("this invitation has been used, has expired or was revoked; ask for a new one"))
        }
    }
}
