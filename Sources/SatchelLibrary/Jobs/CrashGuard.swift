import Foundation
import SQLite
import SatchelBase

/// Keeps a file or a feed that kills the process, as by using up its memory, from doing so at every start.
///
/// A job's row names the process while it parses. A row that names a process that has gone counts as a crash.
enum CrashGuard {
    /// A job that has crashed this often is set aside until a person asks for it again.
    private static let crashLimit = 2

    @TaskLocal private static var current: (id: Job.ID, database: Database)?

    /// Runs a job, so that `parsing` knows which one it is for.
    static func running(_ job: Job, in database: Database, _ body: () async throws -> Void) async throws {
        try await $current.withValue((job.id, database), operation: body)
        guard job.isSuspect else { return }
        try await database.write(.relaxed) { try $0.run("UPDATE job SET crashes = 0 WHERE \(job.id.matches)") }
    }

    /// Wrap the reading of outside data in this, but no wait for the network, during which a server is often stopped.
    /// Outside a job it only runs `body`.
    static func parsing<Value>(_ body: () async throws -> Value) async throws -> Value {
        guard let (id, database) = current else { return try await body() }
        try await mark(id, asParsingIn: Int(getpid()), in: database)
        let result: Result<Value, any Error>
        do { result = .success(try await body()) } catch { result = .failure(error) }
        try await mark(id, asParsingIn: nil, in: database)
        return try result.get()
    }

    /// Call before this process runs any job.
    static func countCrashes(in database: Database) async throws {
        let crashed = try await database.read { db in
            try db.values("SELECT DISTINCT parsing_in FROM job WHERE parsing_in IS NOT NULL", as: Int.self)
        }.filter(hasGone)
        let error = ErrorRecord(.setAside, Message("Satchel stopped twice while reading it, so it was set aside"))
        for process in crashed {
            try await database.write { db in
                try db.run("UPDATE job SET crashes = crashes + 1, parsing_in = NULL WHERE parsing_in = \(process)")
                try db.run(
                    "UPDATE job SET state = \(Job.State.failed), error = \(error) WHERE crashes >= \(crashLimit)")
            }
        }
    }

    /// In a container, each start has the same process id.
    private static func hasGone(_ process: Int) -> Bool {
        process == getpid() || kill(pid_t(clamping: process), 0) != 0 && errno == ESRCH
    }

    private static func mark(_ id: Job.ID, asParsingIn process: Int?, in database: Database) async throws {
        try await database.write(.relaxed) { db in
            if id.item == Job.ID.noItem {
                try db.run("INSERT OR IGNORE INTO job (item_id, kind) VALUES (\(id.item), \(id.kind))")
            }
            try db.run("UPDATE job SET parsing_in = \(process) WHERE \(id.matches)")
        }
    }
}
