import SQLite
import SatchelBase

/// A job that will not be tried again until someone asks.
package struct StoppedJob: Sendable {
    package let kind: String
    /// What it was doing, as in `Downloading`.
    package let activity: Message
    /// The id and the title of the item that it was for. A chore has none.
    package let item: String?
    package let title: String?
    package let error: ErrorRecord
}

extension StoppedJob: Encodable {
    private enum CodingKeys: CodingKey {
        case kind, item, title, error, code
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(kind, forKey: .kind)
        try fields.encodeIfPresent(item, forKey: .item)
        try fields.encodeIfPresent(title, forKey: .title)
        try fields.encode(error, forKey: .error)
        try fields.encode(error.errorCode, forKey: .code)
    }
}

/// What Satchel does without being asked. What is left to do is stored, so it can be stopped at any moment.
package struct Jobs: Sendable {
    let library: Library

    /// Does every job and chore as it falls due, until it is cancelled.
    package func run(report: @escaping @Sendable (any Error) -> Void) async {
        await JobRunner(
            library: library, handlers: Features.jobHandlers(for: library), chores: Features.chores(for: library),
            report: report
        ).run()
    }

    /// Those for a user's own items, and for the owner the chores too. Downloads are left out, as they have a list.
    package func stopped(for user: User) async throws -> [StoppedJob] {
        let handlers = Features.jobHandlers(for: library).map { ($0.kind, $0.title) }
        let chores = Features.chores(for: library).map { ($0.kind, $0.title) }
        let activities = Dictionary(uniqueKeysWithValues: handlers + chores)
        return try await library.database.read { db in
            try db.all(
                """
                SELECT job.kind, i.public_id, i.title, job.error FROM job LEFT JOIN item i ON i.id = job.item_id
                WHERE \(Self.isStopped) AND \(Self.isVisible(to: user)) ORDER BY job.kind, i.title
                """
            ) { row in
                let kind: Job.Kind = try row.next()
                return StoppedJob(
                    kind: kind.rawValue, activity: activities[kind] ?? Message(verbatim: kind.rawValue),
                    item: row.optional(), title: row.optional(), error: try row.next())
            }
        }
    }

    /// Queues again what `stopped` lists, and returns how many that is.
    ///
    /// - Parameter user: Nil for everyone's.
    @discardableResult
    package func retryStopped(for user: User?) async throws -> Int {
        try await library.database.write { db in
            let ids = try db.all(
                "SELECT kind, item_id FROM job WHERE \(Self.isStopped) AND \(user.map(Self.isVisible) ?? "1")"
            ) { Job.ID(try $0.next(), try $0.next()) }
            for id in ids { try JobStore(db: db).enqueue(id, now: library.now()) }
            return ids.count
        }
    }

    /// How many of everyone's jobs have stopped.
    func stoppedCount() async throws -> Int {
        try await library.database.read { try $0.value("SELECT count(*) FROM job WHERE \(Self.isStopped)") ?? 0 }
    }

    func due(for handler: some JobHandler) async throws -> [Job] {
        try await library.database.read { db in
            try handler.jobs(where: JobStore.isDue(handler.kind, at: library.now()), in: db).withoutRepeats(of: \.id)
        }
    }

    func isDue(_ id: Job.ID) async throws -> Bool {
        try await library.database.read { db in
            try db.exists(
                "SELECT 1 FROM job j WHERE item_id = \(id.item) AND \(JobStore.isDue(id.kind, at: library.now()))")
        }
    }

    /// It may have been done since it was listed.
    func runIfDue(_ job: Job, with handler: some JobHandler, backoff: HostBackoff) async throws {
        if try await isDue(job.id) { try await handler.run(job, backoff: backoff) }
    }

    /// Does the jobs of one kind that are due now, for a command, which has no background.
    func runDue(for handler: some JobHandler, progress: BatchProgress? = nil) async throws {
        try await CrashGuard.countCrashes(in: library.database)
        let jobs = try await due(for: handler)
        let backoff = HostBackoff()
        let errors = try await jobs.politeMap(
            atOnce: jobs.contains(where: \.isSuspect) ? 1 : handler.limitPerUser, perHost: handler.limitPerHost,
            host: { $0.host ?? "" }, progress: { progress?($0, jobs.count) },
            { job -> (any Error)? in
                do {
                    try await CrashGuard.running(job, in: library.database) {
                        try await runIfDue(job, with: handler, backoff: backoff)
                    }
                    return nil
                } catch {
                    return error
                }
            })
        if let error = errors.firstValue({ $0 }) { throw error }
    }

    private static let isStopped: SQL = "job.state = \(Job.State.failed) AND job.kind != \(Job.Kind.download)"

    private static func isVisible(to user: User) -> SQL {
        """
        (job.item_id = \(Job.ID.noItem) AND \(user.isOwner)
            OR EXISTS (SELECT 1 FROM user_item WHERE item_id = job.item_id AND user_id = \(user.id) AND removed = 0))
        """
    }
}
