import SQLite
import SatchelBase

/// Single sign-on. An account at the provider leads to a user by its issuer and subject, and by nothing else.
package struct SignOn: Sendable {
    let library: Library

    /// Nil until the owner has given an issuer and a client id.
    package func provider() async throws -> OpenIDProvider? {
        let settings = try await library.settings.current()
        guard let issuer = settings[.oidcIssuer], let clientID = settings[.oidcClientID] else { return nil }
        return OpenIDProvider(
            issuer: issuer, clientID: clientID, clientSecret: settings[.oidcClientSecret],
            makeClient: library.makeTrustedClient ?? { [library] in library.client }, now: library.now)
    }

    /// The linked user or, if the owner allows it, a new one with no password.
    package func user(for token: IDToken) async throws -> User {
        let addsUsers = try await library.settings.current()[.oidcAddsUsers] == "true"
        return try await library.database.write { db in
            if let user = try linkedUser(of: token, in: db) { return user }
            guard addsUsers else { throw SignOnError.notLinked }
            let user = try addUser(like: token.suggestedName, in: db)
            try store(token, for: user, in: db)
            return user
        }
    }

    /// It takes the place of any account of theirs at that provider.
    package func link(_ token: IDToken, to user: User) async throws {
        try await library.database.write { db in
            guard try linkedUser(of: token, in: db) ?? user == user else { throw SignOnError.linkedToAnother }
            try store(token, for: user, in: db)
        }
    }

    package func isLinked(_ user: User, at provider: OpenIDProvider) async throws -> Bool {
        try await library.database.read {
            try $0.exists(
                "SELECT 1 FROM linked_account WHERE user_id = \(user.id) AND rtrim(issuer, '/') = rtrim(\(provider.issuer), '/')"
            )
        }
    }

    package func unlink(_ user: User) async throws {
        guard try await library.users.hasPassword(user) else {
            throw LibraryError.invalid(
                Message("you would have no way to sign in; have the owner set a password for you first"))
        }
        _ = try await library.database.write { try $0.run("DELETE FROM linked_account WHERE user_id = \(user.id)") }
    }

    private func linkedUser(of token: IDToken, in db: Connection) throws -> User? {
        try db.first(
            """
            SELECT id, name FROM linked_account JOIN user ON id = user_id
            WHERE issuer = \(token.issuer) AND subject = \(token.subject)
            """
        ) { try User(&$0) }
    }

    private func store(_ token: IDToken, for user: User, in db: Connection) throws {
        try db.run("REPLACE INTO linked_account VALUES (\(token.issuer), \(token.subject), \(user.id))")
    }

    /// A name that is taken gets a number, and never leads to the user who has it.
    private func addUser(like suggestion: String?, in db: Connection) throws -> User {
        let words = String((suggestion ?? "").prefix { $0 != "@" }).folded.split {
            !$0.isASCII || !$0.isLetter && !$0.isNumber
        }
        let stem = String(words.joined(separator: ".").prefix(Users.nameLimit - 8)).nonEmpty ?? "user"
        var name = stem
        var number = 1
        while try db.run("INSERT OR IGNORE INTO user (name) VALUES (\(name))") == 0 {
            number += 1
            name = "\(stem)\(number)"
        }
        return User(id: db.lastInsertedRowID, name: name)
    }
}
