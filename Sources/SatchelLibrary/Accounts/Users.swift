import SQLite
import SatchelBase

package struct User: Hashable, Sendable {
    /// The user that every library starts with.
    package static let owner = User(id: 1, name: "owner")

    package let id: Int64
    package let name: String

    package var isOwner: Bool { id == Self.owner.id }
}

/// The people who share a library, and their passwords.
package struct Users: Sendable {
    static let nameLimit = 40

    let library: Library

    package func all() async throws -> [User] {
        try await library.database.read { try $0.all("SELECT id, name FROM user ORDER BY id") { try User(&$0) } }
    }

    package func named(_ name: String) async throws -> User {
        try await library.database.read { try Self.named(name, in: $0) }
    }

    static func named(_ name: String, in db: Connection) throws -> User {
        let user = try db.first("SELECT id, name FROM user WHERE name = \(name)") { try User(&$0) }
        guard let user else { throw LibraryError.noSuchUser(name) }
        return user
    }

    package func add(_ name: String, password: String) async throws -> User {
        let hash = try await Password.hash(password)
        return try await library.database.write { try Self.insert(name, passwordHash: hash, in: $0) }
    }

    static func insert(_ name: String, passwordHash: String, in db: Connection) throws -> User {
        // Apps put the name into URLs and before the colon of Basic credentials.
        guard (1...Self.nameLimit).contains(name.utf8.count), name.escapedForURL == name, name.first != "." else {
            throw LibraryError.invalid(
                Message(
                    "a user name has 1 to {limit} letters from a to z, digits, dots, dashes or underscores",
                    ["limit": Self.nameLimit]))
        }
        try ProfileStore(db: db).checkThatNobodyIsCalled(name, but: nil)
        try db.run("INSERT INTO user (name, password_hash) VALUES (\(name), \(passwordHash))")
        return User(id: db.lastInsertedRowID, name: name)
    }

    /// Erases the user, all that they did, and every item that only they had. This cannot be undone.
    package func remove(_ user: User) async throws {
        guard !user.isOwner else { throw LibraryError.invalid(Message("the owner cannot be removed")) }
        try await library.database.write { db in
            let now = library.now()
            try PlaceStore(db: db).eraseAll(by: user, at: now)
            if try db.exists("SELECT 1 FROM passage WHERE user_id = \(user.id)") {
                try TextIndex.passages.scheduleRebuild(at: now, in: db)
            }
            try ShareStore(db: db).takeBack(where: "sender_id = \(user.id)")
            try eraseSharedTraces(of: user, in: db)
            try db.run("DELETE FROM user WHERE id = \(user.id)")
            try Eraser(db: db, now: now).scheduleUnheldItems()
        }
        try await library.pictures(of: user).deleteAll()
        try await library.housekeeping.sweep(grace: Housekeeping.undoPeriod)
    }

    /// Ends the user's browser sessions too. Their tokens go on working.
    package func setPassword(_ password: String, of user: User) async throws {
        let hash = try await Password.hash(password)
        try await library.database.write { db in
            try db.run("UPDATE user SET password_hash = \(hash) WHERE id = \(user.id)")
            try db.run("DELETE FROM token WHERE user_id = \(user.id) AND is_session")
            try db.run("DELETE FROM sign_in_link WHERE user_id = \(user.id)")
        }
    }

    package func ownerHasPassword() async throws -> Bool {
        try await hasPassword(.owner)
    }

    /// Someone who was added by single sign-on has none.
    package func hasPassword(_ user: User) async throws -> Bool {
        try await account(named: user.name)?.hash != nil
    }

    /// Sets the owner's first password. False if there is one already.
    package func claimOwner(password: String) async throws -> Bool {
        let hash = try await Password.hash(password)
        return try await library.database.write {
            try $0.run("UPDATE user SET password_hash = \(hash) WHERE id = \(User.owner.id) AND password_hash IS NULL")
        } > 0
    }

    /// Nil for a wrong password and for an unknown name alike, after the same time.
    package func verified(name: String, password: String) async throws -> User? {
        let account = try await account(named: name)
        return try await Password.verify(password, against: account?.hash) ? account?.user : nil
    }

    /// What a user may have left in tables that do not say whose it is: searches, and earlier addresses of feeds.
    private func eraseSharedTraces(of user: User, in db: Connection) throws {
        try db.run("DELETE FROM cached_page")
        try db.run(
            """
            DELETE FROM feed_address WHERE url != (SELECT url FROM item WHERE id = feed_id)
            AND EXISTS (SELECT 1 FROM user_item WHERE item_id = feed_id AND user_id = \(user.id))
            AND url NOT IN (SELECT url FROM former_address WHERE user_id != \(user.id))
            """)
    }

    private func account(named name: String) async throws -> (user: User, hash: String?)? {
        try await library.database.read { db in
            try db.first("SELECT id, name, password_hash FROM user WHERE name = \(name)") {
                (try User(&$0), $0.optional())
            }
        }
    }
}

extension User {
    /// Reads an id and a name.
    init(_ row: inout Row) throws {
        self.init(id: try row.next(), name: try row.next())
    }
}
