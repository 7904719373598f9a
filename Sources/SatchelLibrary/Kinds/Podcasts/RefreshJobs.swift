import SQLite
import SatchelBase

extension Job.Kind {
    /// Every feed has one, which each check postpones by `RefreshSchedule`.
    static let refresh = Job.Kind(rawValue: "refresh")
}

/// Checks each feed that someone follows when its time comes, in the turn of any of its followers.
struct RefreshJobs: JobHandler {
    let kind = Job.Kind.refresh
    let title = Message("Checking a feed")
    let limitPerUser = FeedFetcher.feedsAtOnce
    let limitPerHost = FeedFetcher.feedsPerHost

    let library: Library

    /// A feed that an app has just added is due from the beginning of time, and so goes first.
    func jobs(where isDue: SQL, in db: Connection) throws -> [Job] {
        try db.all(
            """
            SELECT j.item_id, user.id, user.name, i.url, j.crashes > 0
            FROM job j CROSS JOIN user_item u ON u.item_id = j.item_id AND u.removed = 0
            CROSS JOIN item i ON i.id = j.item_id JOIN user ON user.id = u.user_id
            WHERE \(isDue) ORDER BY j.due_at
            """
        ) { row in
            Job(
                id: Job.ID(kind, try row.next()), user: try User(&row), host: try row.next(WebAddress.self).host,
                isSuspect: try row.next())
        }
    }

    func run(_ job: Job, backoff: HostBackoff) async throws {
        guard let feed = try await library.database.read({ try FeedRecord.with(key: job.id.item, in: $0) }) else {
            return
        }
        let result = try await Refresher(library: library, backoff: backoff).refresh(feed)
        // A failure is recorded with the feed, unless even that has failed.
        if let error = result.error, try await library.jobs.isDue(job.id) { throw error }
    }
}
