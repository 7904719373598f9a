import SQLite

package struct User: Hashable, Sendable {
    /// The user that every library starts with.
    package static let owner = User(id: 1, name: "owner")

    package let id: Int64
    package let name: String
}

package struct Users: Sendable {
    let library: Library

    package func named(_ name: String) async throws -> User {
        let user = try await library.database.read { db in
            try db.first("SELECT id, name FROM user WHERE name = \(name)") {
                User(id: try $0.next(), name: try $0.next())
            }
        }
        guard let user else { throw LibraryError.noSuchUser(name) }
        return user
    }
}
