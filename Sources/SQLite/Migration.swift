/// One step of a schema. A database's `user_version` is the number of steps that it has had.
package struct Migration: Sendable {
    /// The file has had more migrations than this program knows.
    package struct NewerSchema: Error {
        package let found: Int
        package let supported: Int
    }

    package let name: String
    package let script: String

    package init(_ name: String, script: String) {
        self.name = name
        self.script = script
    }

    static func pending(_ migrations: [Migration], in connection: Connection) throws -> ArraySlice<Migration> {
        let version = try connection.value("PRAGMA user_version", as: Int.self) ?? 0
        guard (0...migrations.count).contains(version) else {
            throw NewerSchema(found: version, supported: migrations.count)
        }
        return migrations[version...]
    }

    static func apply(_ migrations: [Migration], to connection: Connection) throws {
        // The version is read again under the write lock, because another process may be migrating too.
        while try connection.transaction("BEGIN IMMEDIATE", { try applyNext(of: migrations, to: $0) }) {}
    }

    private static func applyNext(of migrations: [Migration], to connection: Connection) throws -> Bool {
        let pending = try pending(migrations, in: connection)
        guard let next = pending.first else { return false }
        try connection.execute(script: next.script)
        try connection.execute(script: "PRAGMA user_version = \(pending.startIndex + 1)")
        return true
    }
}
