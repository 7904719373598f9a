import CSQLite
import Foundation

/// A SQLite file in WAL mode, with a writer, another for bulk work and a few readers. Closures run off the cooperative thread pool.
package final class Database: Sendable {
    package enum Durability: Sendable {
        /// On disk before `write` returns.
        case full
        /// Survives the death of the process; a power cut may undo it. For data that can be fetched again.
        case relaxed
    }

    private static let readerLimit = 4
    /// In a large library a row takes several pages of its own, and the default cache would not hold one screen's.
    private static let readerSettings = "PRAGMA query_only = ON; PRAGMA cache_size = -4000"
    private static let writerSettings =
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 67108864;"
    /// An app's batch of changes touches more pages than the default cache holds, and would write some of them twice.
    private static let ordinarySettings = "PRAGMA cache_size = -8000; PRAGMA wal_autocheckpoint = 7000"
    /// A cache that holds a whole feed spares an import most of its disk traffic. It checkpoints every 48 MB, sooner
    /// than the other writer would, so that no person has to wait for that.
    private static let bulkSettings =
        "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -6000; PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 6000"

    /// Signals after each commit that changed a row.
    package let commits = Announcer()

    private let log: LogFlusher
    private let writer: ConnectionQueue
    private let priorityLock: WritePriorityLock
    private let bulkWriter: ConnectionPool
    private let bulkTurn: WritePriorityLock
    private let readers: ConnectionPool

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
        try connection.execute(script: Self.writerSettings + Self.ordinarySettings)
        if !isCurrent { try migrating { try Migration.apply(migrations, to: connection) } }
        log = LogFlusher(database: path)
        writer = ConnectionQueue(connection)
        priorityLock = WritePriorityLock(database: path)
        bulkWriter = ConnectionPool(path: path, limit: 1, settings: Self.writerSettings + Self.bulkSettings)
        bulkTurn = WritePriorityLock(database: path)
        readers = ConnectionPool(path: path, limit: Self.readerLimit, settings: Self.readerSettings)
    }

    /// Runs `body` on one snapshot of the database.
    package func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await readers.run { try $0.transaction("BEGIN", body) }
    }

    /// Runs `body` in one transaction, which is rolled back if it throws.
    @discardableResult
    package func write<Value: Sendable>(
        _ durability: Durability = .full, _ body: @escaping @Sendable (Connection) throws -> Value
    ) async throws -> Value {
        try await writer.run { connection in
            try connection.execute(script: "PRAGMA synchronous = \(durability == .full ? "FULL" : "NORMAL")")
            return try self.priorityLock.claim { try self.commit(body, on: connection) }
        }
    }

    /// A relaxed write that lets every ordinary one go first.
    @discardableResult
    package func writeInBulk<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws
        -> Value
    {
        try await bulkWriter.run { connection in
            self.bulkTurn.waitForRelease()
            let before = connection.changeCount
            defer { self.log.note(changedRows: connection.changeCount - before) }
            return try self.commit(body, on: connection)
        }
    }

    /// Inside `writeInBulk`: whether an ordinary write is waiting, so that it would be kind to stop early.
    package var isWriteWaiting: Bool { bulkTurn.isClaimed }

    /// Gives up the cached pages, which the system has as well.
    package func releaseMemory() async {
        for queue in [writer] + bulkWriter.all + readers.all {
            try? await queue.run { try $0.execute(script: "PRAGMA shrink_memory") }
        }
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

    /// Makes every earlier relaxed or bulk write as durable as a full one.
    package func synchronize() async throws {
        // Only a commit that writes something syncs the log.
        try await write { try $0.execute(script: "PRAGMA user_version = \(try $0.value("PRAGMA user_version") ?? 0)") }
    }

    private func commit<Value>(_ body: (Connection) throws -> Value, on connection: Connection) throws -> Value {
        let before = connection.changeCount
        let value = try connection.transaction("BEGIN IMMEDIATE", body)
        if connection.changeCount != before { commits.announce() }
        return value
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
