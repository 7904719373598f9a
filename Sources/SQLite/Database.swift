import CSQLite

/// A SQLite file in WAL mode, with one writer and a few readers. Closures run off the cooperative thread pool.
package final class Database: Sendable {
    package enum Durability: Sendable {
        /// On disk before `write` returns.
        case full
        /// Survives the death of the process; a power cut may undo it. For data that can be fetched again.
        case relaxed
    }

    private static let readerLimit = 4

    /// Signals after each commit that changed a row.
    package let commits = Announcer()

    private let writer: ConnectionQueue
    private let readers: ReaderPool

    /// Opens or creates the file and applies the migrations that it lacks.
    ///
    /// - Parameter migrating: Is given the work of migrating, to run after whatever has to come first.
    package init(path: String, migrations: [Migration], migrating: (() throws -> Void) throws -> Void = { try $0() })
        throws
    {
        let connection = try Connection(path: path)
        // Checked first, so that a file from a newer release is left untouched.
        let isCurrent = try Migration.pending(migrations, in: connection).isEmpty
        try Self.enableWriteAheadLog(connection)
        // A checkpoint every 32 MB, and a cache that holds a whole feed, spare a bulk import most of its disk traffic.
        try connection.execute(
            script: """
                PRAGMA foreign_keys = ON; PRAGMA cache_size = -6000;
                PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 67108864
                """)
        if !isCurrent { try migrating { try Migration.apply(migrations, to: connection) } }
        writer = ConnectionQueue(connection)
        readers = ReaderPool(path: path, limit: Self.readerLimit)
    }

    /// Runs `body` on one snapshot of the database.
    package func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        let reader = try readers.checkOut()
        defer { readers.checkIn(reader) }
        return try await reader.run { try $0.transaction("BEGIN", body) }
    }

    /// Runs `body` in one transaction, which is rolled back if it throws.
    @discardableResult
    package func write<Value: Sendable>(
        _ durability: Durability = .full, _ body: @escaping @Sendable (Connection) throws -> Value
    ) async throws -> Value {
        try await writer.run { connection in
            try connection.execute(script: "PRAGMA synchronous = \(durability == .full ? "FULL" : "NORMAL")")
            let before = connection.changeCount
            let value = try connection.transaction("BEGIN IMMEDIATE", body)
            if connection.changeCount != before { self.commits.announce() }
            return value
        }
    }

    /// Gives up the cached pages, which the system has as well.
    package func releaseMemory() async {
        for queue in [writer] + readers.all { try? await queue.run { try $0.execute(script: "PRAGMA shrink_memory") } }
    }

    /// Announces the commits of other processes too, until it is cancelled.
    package func watchOtherProcesses(every interval: Duration) async throws {
        var known: Int?
        while true {
            let version = try await writer.run { try $0.value("PRAGMA data_version", as: Int.self) }
            if exchange(&known, with: version) != version { commits.announce() }
            try await Task.sleep(for: interval)
        }
    }

    /// Makes every earlier relaxed write as durable as a full one.
    package func synchronize() async throws {
        // Only a commit that writes something syncs the log.
        try await write { try $0.execute(script: "PRAGMA user_version = \(try $0.value("PRAGMA user_version") ?? 0)") }
    }

    /// SQLite skips the busy handler when two processes switch a new file to WAL at the same moment.
    private static func enableWriteAheadLog(_ connection: Connection) throws {
        var attemptsLeft = 200
        while true {
            do {
                return try connection.execute(script: "PRAGMA page_size = 8192; PRAGMA journal_mode = WAL")
            } catch let error as DatabaseError where error.isBusy && attemptsLeft > 0 {
                attemptsLeft -= 1
                sqlite3_sleep(10)
            }
        }
    }
}
