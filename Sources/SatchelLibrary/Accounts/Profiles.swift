import SQLite
import SatchelBase

/// What a user has chosen about themselves.
package struct Profile: Codable, Equatable, Sendable {
    static let nameLimit = 60

    /// What the household sees in place of the name that they sign in with.
    package var displayName: String?
    /// A tag such as `pt-BR`. Nil follows the browser.
    package var language: String?

    package init(displayName: String? = nil, language: String? = nil) {
        self.displayName = displayName
        self.language = language
    }
}

package struct Profiles: Sendable {
    let library: Library

    package func of(_ user: User) async throws -> Profile {
        try await library.database.read { try ProfileStore(db: $0).profile(of: user) }
    }

    /// In the order of the names that are shown.
    package func everyone() async throws -> [Person] {
        let people = try await library.database.read { db in
            try db.all("SELECT name, coalesce(display_name, name) FROM user") { try Person(&$0) }
        }
        return people.sortedForReader(by: \.displayName)
    }

    /// A new display name goes onto the user's earlier check-ins too. Returns what was stored.
    @discardableResult
    package func set(_ profile: Profile, of user: User) async throws -> Profile {
        try await library.database.write { try ProfileStore(db: $0).set(profile, of: user) }
    }
}

/// Reads and writes profiles inside a transaction.
struct ProfileStore {
    let db: Connection

    func profile(of user: User) throws -> Profile {
        try db.first("SELECT display_name, language FROM user WHERE id = \(user.id)") { Profile(&$0) } ?? Profile()
    }

    func shownName(of user: User) throws -> String {
        try profile(of: user).displayName ?? user.name
    }

    @discardableResult
    func set(_ given: Profile, of user: User) throws -> Profile {
        var profile = given
        profile.displayName = given.displayName?.asLine
        if let name = profile.displayName {
            guard name.unicodeScalars.count <= Profile.nameLimit else {
                throw LibraryError.invalid(
                    Message("a display name has at most {limit} characters", ["limit": Profile.nameLimit]))
            }
            guard !Self.appearance(of: name).isEmpty else {
                throw LibraryError.invalid(Message("a display name needs a visible character"))
            }
            try checkThatNobodyIsCalled(name, but: user)
        }
        let formerName = try shownName(of: user)
        try db.run(
            "UPDATE user SET display_name = \(profile.displayName), language = \(profile.language) WHERE id = \(user.id)"
        )
        let name = profile.displayName ?? user.name
        if name != formerName { try PlaceStore(db: db).signAll(by: user, as: name) }
        return profile
    }

    /// Takes from an export what the user has not chosen here, but for a name that someone else has.
    func adopt(_ exported: Profile, for user: User) throws {
        var profile = try profile(of: user)
        if profile.displayName == nil, let name = exported.displayName, try !isAnyoneCalled(name, but: user) {
            profile.displayName = name
        }
        profile.language = profile.language ?? exported.language
        try set(profile, of: user)
    }

    /// Check-ins are told apart by their authors' names, so no two people may be shown alike.
    func checkThatNobodyIsCalled(_ name: String, but user: User?) throws {
        guard try isAnyoneCalled(name, but: user) else { return }
        throw LibraryError.invalid(
            Message("there is already a user named \"{name}\"", ["name": name]), code: .alreadyExists)
    }

    private func isAnyoneCalled(_ name: String, but user: User?) throws -> Bool {
        let others = try db.all("SELECT name, display_name FROM user WHERE id IS NOT \(user?.id)") {
            [try $0.next(String.self), $0.optional(String.self)]
        }
        return others.joined().contains { $0.map(Self.appearance) == Self.appearance(of: name) }
    }

    /// A name without its case and its invisible characters.
    private static func appearance(of name: String) -> String {
        var scalars = name.lowercased().unicodeScalars
        scalars.removeAll(where: \.properties.isDefaultIgnorableCodePoint)
        return String(scalars).trimmed
    }
}

extension Profile {
    /// Reads a display name and a language.
    init(_ row: inout Row) {
        self.init(displayName: row.optional(), language: row.optional())
    }
}
