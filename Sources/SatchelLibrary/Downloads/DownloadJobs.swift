import SQLite
import SatchelBase

extension Job.Kind {
    static let download = Job.Kind(rawValue: "download")
}

/// Works through the download queue. A download takes the turn of whoever asked for it last.
struct DownloadJobs: JobHandler {
    let kind = Job.Kind.download
    let title = Message("Downloading")
    let limitPerUser = Downloads.atOnce
    let limitPerHost = Downloads.perHost

    let library: Library

    func jobs(where isDue: SQL, in db: Connection) throws -> [Job] {
        // If they have removed the item since, it passes to someone who still has it.
        try db.all(
            """
            SELECT j.item_id, user.id, user.name, i.media_url, j.crashes > 0, max(user.id = j.user_id)
            FROM job j CROSS JOIN item i ON i.id = j.item_id CROSS JOIN user_item u ON u.item_id = i.id
            JOIN user ON user.id = u.user_id
            WHERE \(isDue) AND u.removed = 0 GROUP BY j.item_id ORDER BY j.queued_at, i.published DESC
            """
        ) { row in
            Job(
                id: Job.ID(kind, try row.next()), user: try User(&row), host: WebAddress(row.optional() ?? "").host,
                isSuspect: try row.next())
        }
    }

    /// Each download has its own allowance for pauses, since it may run for an hour.
    func run(_ job: Job, backoff _: HostBackoff) async throws {
        guard let user = job.user else { return }
        let id = try await library.database.read { try $0.publicID(of: job.id.item) }
        do {
            _ = try await DownloadWorker(library: library, user: user, backoff: HostBackoff()).download(id) { _, _ in }
        } catch {
            // Apart from this task, which may have been cancelled.
            _ = await Task { try await library.housekeeping.sweepPartials() }.result
            // The worker records a failure in the job's row, unless it could not do even that.
            if try await library.jobs.isDue(job.id) { throw error }
            return
        }
        // This stores them for when the publisher is away. The task is apart from this one, which ends with its row.
        Task { try? await library.playback(for: user).chapters(of: id) }
    }
}
