import CSQLite

/// Another program's database. It is only read, for a limited time, and its views and virtual tables do not work.
/// Its calls block.
package final class ForeignDatabase {
    private static let valueLimit: Int32 = 64 << 20

    private let connection: Connection
    private let deadline: ContinuousClock.Instant

    /// Lends a connection to `body`. Once the time is up, its statements throw an error that `isInterruption`.
    package static func read<Value>(at path: String, within limit: Duration, _ body: (Connection) throws -> Value)
        throws -> Value
    {
        let database = try ForeignDatabase(path: path, deadline: .now + limit)
        defer { withExtendedLifetime(database) {} }
        try database.connection.execute(script: "PRAGMA cell_size_check = ON; PRAGMA temp_store = MEMORY")
        return try body(database.connection)
    }

    private init(path: String, deadline: ContinuousClock.Instant) throws {
        connection = try Connection(path: path, isForeign: true)
        self.deadline = deadline
        satchel_distrust(connection.handle)
        sqlite3_limit(connection.handle, SQLITE_LIMIT_LENGTH, Self.valueLimit)
        sqlite3_progress_handler(
            connection.handle, 1000,
            { context in
                let database = context.map { Unmanaged<ForeignDatabase>.fromOpaque($0).takeUnretainedValue() }
                return database.map { $0.deadline > .now } == true ? 0 : 1
            }, Unmanaged.passUnretained(self).toOpaque())
    }
}

extension Connection {
    package func hasTables(_ names: String...) throws -> Bool {
        try names.allSatisfy { try exists("SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = \($0)") }
    }
}
