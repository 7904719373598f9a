import Foundation
import SQLite
import SatchelBase

/// Writes the table of jobs, inside a transaction.
struct JobStore {
    /// After this many failures that might have passed, a job waits for a person.
    private static let failureLimit = 5

    let db: Connection

    /// A condition on `job j`.
    static func isDue(_ kind: Job.Kind, at now: Date) -> SQL {
        "j.kind = \(kind) AND j.state = \(Job.State.queued) AND j.due_at <= \(now)"
    }

    /// A query for the keys of the items that have a job of this kind, in any state.
    static func items(with kind: Job.Kind) -> SQL {
        "(SELECT item_id FROM job WHERE kind = \(kind))"
    }

    /// Queues a job, or gives one that exists a fresh start. It keeps its place in the queue, and its progress.
    ///
    /// - Parameter time: Nil for at once.
    func enqueue(_ id: Job.ID, for userID: Int64? = nil, now: Date, dueAt time: Date? = nil) throws {
        try db.run(
            """
            INSERT INTO job (item_id, kind, user_id, queued_at, due_at)
            VALUES (\(id.item), \(id.kind), \(userID), \(now), \(time?.microseconds ?? 0))
            ON CONFLICT DO UPDATE SET user_id = excluded.user_id, due_at = excluded.due_at, state = excluded.state,
                failures = 0, crashes = 0, error = NULL
            """)
    }

    func exists(_ id: Job.ID) throws -> Bool {
        try db.exists("SELECT 1 FROM job WHERE \(id.matches)")
    }

    /// Returns false if there is no such job.
    func pause(_ id: Job.ID) throws -> Bool {
        try db.run("UPDATE job SET state = \(Job.State.paused) WHERE \(id.matches)") > 0
    }

    /// For a job that is done or cancelled.
    func remove(_ id: Job.ID) throws {
        try db.run("DELETE FROM job WHERE \(id.matches)")
    }

    /// Nil if there is no such job.
    func progress(of id: Job.ID) throws -> Int? {
        try db.value("SELECT progress FROM job WHERE \(id.matches)")
    }

    /// A job that gets on is not the cause of an earlier crash.
    func setProgress(_ progress: Int, of id: Job.ID) throws {
        try db.run("UPDATE job SET progress = \(progress), crashes = 0 WHERE \(id.matches)")
    }

    /// Postpones a job whose failure may pass, by four times as long each time, and stops any other.
    ///
    /// A full disk is not held against it.
    func recordFailure(_ error: any Error, of id: Job.ID, now: Date) throws {
        let earlier: Int = try db.value("SELECT failures FROM job WHERE \(id.matches)") ?? 0
        let failures = error.isDiskFull ? earlier : earlier + 1
        let fetchError = error as? FetchError
        let mayPass = fetchError?.isTransient == true || fetchError?.cause == .unknownHost
        let willRetry = error.isDiskFull || mayPass && failures < Self.failureLimit
        let backoff = 60 * pow(4, Double(min(failures, Self.failureLimit)))
        let wait = max(backoff, fetchError?.retryAfter?.timeInterval ?? 0)
        try db.run(
            """
            UPDATE job SET state = \(willRetry ? Job.State.queued : .failed), failures = \(failures),
                error = \(ErrorRecord(error)), due_at = \(now + wait)
            WHERE \(id.matches) AND state != \(Job.State.paused)
            """)
    }
}
