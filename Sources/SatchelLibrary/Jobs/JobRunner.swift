import Foundation
import SQLite
import SatchelBase

/// The server's one loop of background work. It starts each job and chore when it is due and has a turn, and cancels
/// a job as soon as its row is paused, postponed or deleted.
actor JobRunner {
    private struct Agenda: Sendable {
        var due: [Job] = []
        /// When the next job that is not yet due will be.
        var nextDue: Date?
        var suspectChores: Set<Job.Kind> = []
        var choresSetAside: Set<Job.Kind> = []
    }

    private struct ChoreRun {
        /// The database's count of commits when it began.
        let generation: Int
        let end: ContinuousClock.Instant
    }

    /// An import commits many times a second, and the table is read no more often than this.
    private static let shortestPause = Duration.milliseconds(100)
    /// The wall clock, by which jobs fall due, may be changed during a wait.
    private static let longestPause = Duration.seconds(20)
    private static let pauseAfterCommits = Duration.milliseconds(500)
    /// For a job that threw, and so may have been unable even to record its failure.
    private static let restAfterError = Duration.seconds(30)

    private let library: Library
    private let handlers: [Job.Kind: any JobHandler]
    private let chores: [Chore]
    private let report: @Sendable (any Error) -> Void
    private let startTime = ContinuousClock.now

    private var turns = Turns()
    private var waiting: [Turns.Lane: [Job]] = [:]
    private var backoffs: [Turns.Lane: HostBackoff] = [:]
    private var tasks: [Job.ID: Task<Void, Never>] = [:]
    private var restingUntil: [Job.ID: ContinuousClock.Instant] = [:]
    private var lastRuns: [Job.Kind: ChoreRun] = [:]

    /// - Parameter report: Is told of each error that no job has recorded.
    init(library: Library, handlers: [any JobHandler], chores: [Chore], report: @escaping @Sendable (any Error) -> Void)
    {
        self.library = library
        self.handlers = Dictionary(uniqueKeysWithValues: handlers.map { ($0.kind, $0) })
        self.chores = chores
        self.report = report
    }

    /// Works until it is cancelled, and returns when every job has stopped.
    func run() async {
        do { try await CrashGuard.countCrashes(in: library.database) } catch { report(error) }
        while !Task.isCancelled {
            let commits = library.database.commits
            let generation = commits.generation
            var pause = Self.longestPause
            do {
                let agenda = try await readAgenda()
                follow(agenda)
                pause = min(startChores(agenda, generation: generation), timeUntil(agenda.nextDue))
            } catch {
                report(error)
            }
            try? await Task.sleep(for: Self.shortestPause)
            try? await commits.wait(since: generation, timeout: pause)
        }
        waiting = [:]
        for task in tasks.values { task.cancel() }
        for task in tasks.values { await task.value }
    }

    private func readAgenda() async throws -> Agenda {
        let now = library.now()
        return try await library.database.read { [handlers] db in
            var agenda = Agenda()
            for handler in handlers.values {
                agenda.due += try handler.jobs(where: JobStore.isDue(handler.kind, at: now), in: db)
            }
            agenda.nextDue = try handlers.keys.compactMap { kind -> Date? in
                try db.value(
                    "SELECT min(due_at) FROM job WHERE kind = \(kind) AND state = \(Job.State.queued) AND due_at > \(now)"
                )
            }.min()
            let crashed: SQL = "SELECT kind FROM job WHERE item_id = \(Job.ID.noItem) AND crashes > 0"
            agenda.suspectChores = Set(try db.values(crashed))
            agenda.choresSetAside = Set(try db.values("\(crashed) AND state = \(Job.State.failed)"))
            return agenda
        }
    }

    private func timeUntil(_ date: Date?) -> Duration {
        min(date.map { .seconds($0.timeIntervalSince(library.now())) } ?? Self.longestPause, Self.longestPause)
    }

    // MARK: Jobs

    private func follow(_ agenda: Agenda) {
        let due = Set(agenda.due.map(\.id))
        for (id, task) in tasks where handlers[id.kind] != nil && !due.contains(id) { task.cancel() }
        restingUntil = restingUntil.filter { $0.value > .now }
        waiting = Dictionary(grouping: agenda.due.filter { restingUntil[$0.id] == nil }, by: Turns.Lane.init)
        backoffs = backoffs.filter { waiting[$0.key] != nil }
        for lane in waiting.keys { startJobs(in: lane) }
    }

    private func startJobs(in lane: Turns.Lane) {
        guard let handler = handlers[lane.kind] else { return }
        let backoff = backoffs[lane] ?? HostBackoff()
        backoffs[lane] = backoff
        for job in waiting[lane] ?? [] {
            if turns.isFull(lane, limit: handler.limitPerUser) { break }
            guard turns.take(for: job, limitPerUser: handler.limitPerUser, limitPerHost: handler.limitPerHost) else {
                continue
            }
            tasks[job.id] = Task {
                await perform(job) { [library] in try await library.jobs.runIfDue(job, with: handler, backoff: backoff)
                }
                waiting[lane]?.removeAll { $0.id == job.id }
                startJobs(in: lane)
            }
        }
    }

    private func perform(_ job: Job, _ body: @escaping @Sendable () async throws -> Void) async {
        do {
            try await CrashGuard.running(job, in: library.database, body)
        } catch let error where !Task.isCancelled {
            restingUntil[job.id] = .now + Self.restAfterError
            report(error)
        } catch {
            // Whatever a cancelled job throws is the result of that.
        }
        turns.release(job.id)
        tasks[job.id] = nil
        // It may have been queued again while it was stopping.
        if Task.isCancelled { library.database.commits.announce() }
    }

    // MARK: Chores

    /// Returns how long it is until the next may be due.
    private func startChores(_ agenda: Agenda, generation: Int) -> Duration {
        var pause = Self.longestPause
        for chore in chores where !agenda.choresSetAside.contains(chore.kind) {
            let job = Job(id: Job.ID(chore.kind), isSuspect: agenda.suspectChores.contains(chore.kind))
            let dueTime = max(dueTime(of: chore, generation: generation), restingUntil[job.id] ?? startTime)
            guard dueTime <= .now else {
                pause = min(pause, dueTime - .now)
                continue
            }
            if case .afterCommits = chore.schedule { pause = min(pause, Self.pauseAfterCommits) }
            guard turns.take(for: job, limitPerUser: 1, limitPerHost: 1) else { continue }
            tasks[job.id] = Task {
                await perform(job, chore.run)
                lastRuns[chore.kind] = ChoreRun(generation: generation, end: .now)
            }
        }
        return pause
    }

    private func dueTime(of chore: Chore, generation: Int) -> ContinuousClock.Instant {
        let last = lastRuns[chore.kind]
        switch chore.schedule {
        case .every(let pause, let delay):
            return last.map { $0.end + pause } ?? startTime + delay
        case .afterCommits(let pause):
            guard let last else { return startTime }
            return last.end + (last.generation == generation ? pause : Self.pauseAfterCommits)
        }
    }
}
