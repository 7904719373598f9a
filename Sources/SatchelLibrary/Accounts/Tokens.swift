import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// What a token is for.
package enum Scope: String, CaseIterable, Codable, Sendable, SQLConvertible {
    /// All that its user may do.
    case all
    /// Reads through the API, and changes nothing.
    case read
    /// gpodder sync alone.
    case sync
    /// OPDS and KOReader's progress sync alone.
    case books
    /// One private feed alone, and only as part of its address.
    case feed

    package var isForOneApp: Bool { self != .all && self != .read }
}

package struct Token: Encodable, Sendable {
    package let id: Int64
    package let name: String
    package let scope: Scope
    package let created: Date
    /// Of a private feed. With neither, it is Up next.
    package var tag: Tag?
    package var playlist: ListID?
    /// To the hour, or for one app's to the minute.
    package var lastUsed: Date?
    /// Known only when it has just been made.
    package var token: String?
}

/// Who a token or session belongs to, and what it opens.
package struct Grant: Sendable {
    package let user: User
    package let profile: Profile
    package let scope: Scope
    package let tokenID: Int64
    /// Of a private feed. With neither, it is Up next.
    var tag: Tag?
    var playlist: ListID?

    package var shownName: String { profile.displayName ?? user.name }
}

/// Tokens for programs, and sessions for browsers.
package struct Tokens: Sendable {
    /// A session ends when it has gone unused for this long.
    private static let sessionLifetime: TimeInterval = 90 * 86_400
    private static let nameLimit = 100

    let library: Library

    package func create(named name: String?, scope: Scope, tag: Tag? = nil, playlist: ListID? = nil, for user: User)
        async throws -> Token
    {
        guard tag == nil || scope == .feed else {
            throw LibraryError.invalid(Message("only a token for a feed takes a tag"))
        }
        if let playlist {
            guard scope == .feed, tag == nil else {
                throw LibraryError.invalid(Message("only a token for a feed takes a playlist, in place of a tag"))
            }
            _ = try await library.playlists(of: user).playlist(playlist)
        }
        let name = name?.trimmed.nonEmpty ?? t("Unnamed")
        guard name.unicodeScalars.count <= Self.nameLimit else {
            throw LibraryError.invalid(
                Message("a token's name has at most {limit} characters", ["limit": Self.nameLimit]))
        }
        let (id, secret) = try await insert(
            name: name, scope: scope, tag: tag, playlist: playlist, isSession: false, user: user)
        return Token(
            id: id, name: name, scope: scope, created: library.now(), tag: tag, playlist: playlist, token: secret)
    }

    /// Returns the secret for the browser's cookie.
    ///
    /// - Parameter device: What its user will know it by.
    package func startSession(for user: User, on device: String = "") async throws -> String {
        try await insert(name: device, scope: .all, isSession: true, user: user).secret
    }

    package func all(of user: User) async throws -> [Token] {
        try await library.database.read { db in
            try db.all(
                "SELECT id, name, scope, created_at, tag, playlist, used_at FROM token WHERE user_id = \(user.id) AND NOT is_session"
            ) {
                Token(
                    id: try $0.next(), name: try $0.next(), scope: try $0.next(), created: try $0.next(),
                    tag: $0.optional(), playlist: $0.optional(), lastUsed: $0.optional())
            }
        }
    }

    /// Ends a token or a session.
    package func revoke(_ id: String, of user: User) async throws {
        let count = try await library.database.write {
            try $0.run("DELETE FROM token WHERE id = \(Int64(id)) AND user_id = \(user.id)")
        }
        guard count > 0 else {
            throw LibraryError.notFound(Message("there is no token with the id \"{id}\"", ["id": id]))
        }
    }

    /// Nil if the secret is unknown, revoked or expired.
    package func grant(for secret: String, isSession: Bool) async throws -> Grant? {
        try await grant(where: "hash = \(Secret.hash(secret)) AND is_session = \(isSession)")
    }

    /// What the token for books opens that has this MD5.
    package func grant(forMD5 digest: String) async throws -> Grant? {
        try await grant(where: "md5_hash = \(Secret.hash(digest.lowercased()))")
    }

    /// What the token opens that this cookie was given for.
    package func grant(forAppCookie cookie: String) async throws -> Grant? {
        try await grant(where: "cookie_hash = \(Secret.hash(cookie))")
    }

    /// A cookie that stands for a token. It is the same each time, because some apps sign in with every request.
    package func startAppSession(with token: String) async throws -> String? {
        let cookie = String(Secret.hash("cookie " + token).filter { $0.isLetter || $0.isNumber })
        let (row, hash): (SQL, String) = ("hash = \(Secret.hash(token)) AND NOT is_session", Secret.hash(cookie))
        guard
            let isStored = try await library.database.read({
                try $0.value("SELECT cookie_hash IS \(hash) FROM token WHERE \(row)", as: Bool.self)
            })
        else { return nil }
        if !isStored {
            try await library.database.write(.relaxed) {
                try $0.run("UPDATE token SET cookie_hash = \(hash) WHERE \(row)")
            }
        }
        return cookie
    }

    package func endAppSession(of grant: Grant) async throws {
        try await library.database.write {
            try $0.run("UPDATE token SET cookie_hash = NULL WHERE id = \(grant.tokenID)")
        }
    }

    private func grant(where condition: SQL) async throws -> Grant? {
        let now = library.now()
        let found = try await library.database.read { db in
            try db.first(
                """
                SELECT user.id, user.name, display_name, language, scope, token.id, tag, playlist, used_at
                FROM token JOIN user ON user.id = user_id
                WHERE \(condition) AND NOT (\(Self.isExpired(at: now)))
                """
            ) {
                (
                    Grant(
                        user: try User(&$0), profile: Profile(&$0), scope: try $0.next(), tokenID: try $0.next(),
                        tag: $0.optional(),
                        playlist: $0.optional()),
                    $0.optional(Date.self)
                )
            }
        }
        guard let (grant, lastUsed) = found else { return nil }
        if now.timeIntervalSince(lastUsed ?? .distantPast) > (grant.scope.isForOneApp ? 60 : 3600) {
            // Reading must go on working when the disk is full.
            _ = try? await library.database.write(.relaxed) {
                try $0.run("UPDATE token SET used_at = \(now) WHERE id = \(grant.tokenID)")
            }
        }
        return grant
    }

    static func isExpired(at now: Date) -> SQL {
        "is_session AND coalesce(used_at, created_at) < \(now - sessionLifetime)"
    }

    private func insert(
        name: String, scope: Scope, tag: Tag? = nil, playlist: ListID? = nil, isSession: Bool, user: User
    ) async throws -> (
        id: Int64, secret: String
    ) {
        let (secret, now) = (Secret.random(), library.now())
        let md5Hash = scope == .books ? Secret.hash(MD5.hex(of: secret.utf8)) : nil
        return try await library.database.write { db in
            try db.run("DELETE FROM token WHERE \(Self.isExpired(at: now))")
            try db.run(
                """
                INSERT INTO token (user_id, hash, is_session, name, scope, tag, playlist, created_at, md5_hash)
                VALUES (\(user.id), \(Secret.hash(secret)), \(isSession), \(name), \(scope), \(tag), \(playlist), \(now), \(md5Hash))
                """)
            return (db.lastInsertedRowID, secret)
        }
    }
}
