import Foundation
import SQLite
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct JobTests {
    /// Its jobs run until they are cancelled.
    struct Endless: JobHandler {
        let kind = Job.Kind(rawValue: "endless")
        let title = Message(verbatim: "Endless")
        let limitPerUser = 2
        let events = Recorder<String>()

        func jobs(where isDue: SQL, in db: Connection) throws -> [Job] {
            try db.all(
                "SELECT item_id, user.id, name, crashes > 0 FROM job j JOIN user ON user.id = user_id WHERE \(isDue) ORDER BY 1"
            ) { Job(id: Job.ID(kind, try $0.next()), user: try User(&$0), isSuspect: try $0.next()) }
        }

        func run(_ job: Job, backoff: HostBackoff) async throws {
            events.record("start \(job.id.item)")
            defer { events.record("stop \(job.id.item)") }
            for await _ in AsyncStream<Void>(Void.self, { _ in }) {}
        }
    }

    let fixture: Fixture
    let handler = Endless()

    init() throws {
        fixture = try Fixture()
    }

    func write(_ body: @escaping @Sendable (JobStore) throws -> Void) async throws {
        try await fixture.library.database.write { try body(JobStore(db: $0)) }
    }

    func enqueue(_ items: ClosedRange<ItemKey>, for user: User) async throws {
        let now = fixture.library.now()
        try await write { for item in items { try $0.enqueue(Job.ID(handler.kind, item), for: user.id, now: now) } }
    }

    func start(chores: [Chore] = []) -> Task<Void, Never> {
        let runner = JobRunner(library: fixture.library, handlers: [handler], chores: chores) { Issue.record($0) }
        return Task { await runner.run() }
    }

    /// Leaves a job's row as a process that died while parsing for it would.
    func crash(during kind: Job.Kind) async throws {
        try await fixture.library.database.write {
            try $0.run("UPDATE job SET parsing_in = \(Int(getpid())) WHERE kind = \(kind)")
        }
        try await CrashGuard.countCrashes(in: fixture.library.database)
    }

    @Test func aUserWhoseTurnsAreAllTakenHoldsUpNobodyElse() async throws {
        try await enqueue(1...5, for: fixture.guest())
        let runner = start()
        #expect(try await eventually { handler.events.values.count == 2 })
        try await enqueue(6...6, for: .owner)
        #expect(try await eventually { handler.events.values.contains("start 6") })
        runner.cancel()
        await runner.value
        #expect(Set(handler.events.values) == ["start 1", "start 2", "start 6", "stop 1", "stop 2", "stop 6"])
    }

    @Test func aPausedJobStopsAndGivesItsTurnToTheNext() async throws {
        try await enqueue(1...3, for: .owner)
        let runner = start()
        defer { runner.cancel() }
        #expect(try await eventually { handler.events.values.count == 2 })
        try await write { _ = try $0.pause(Job.ID(handler.kind, 1)) }
        #expect(try await eventually { handler.events.values.suffix(2) == ["stop 1", "start 3"] })
    }

    @Test func aHostGetsNoMoreThanItsShareAndSuspectsRunOneAtATime() {
        var turns = Turns()
        func take(_ item: ItemKey, host: String, isSuspect: Bool = false) -> Bool {
            let job = Job(id: Job.ID(.download, item), user: .owner, host: host, isSuspect: isSuspect)
            return turns.take(for: job, limitPerUser: 9, limitPerHost: 2)
        }
        #expect([take(1, host: "a"), take(2, host: "a"), take(3, host: "a")] == [true, true, false])
        #expect([take(4, host: "b", isSuspect: true), take(5, host: "c", isSuspect: true)] == [true, false])
        turns.release(Job.ID(.download, 4))
        #expect(take(5, host: "c", isSuspect: true))
    }

    @Test func aChoreRunsAgainAfterACommit() async throws {
        let runs = Recorder<Bool>()
        let chore = Chore("count", Message(verbatim: ""), .afterCommits(orEvery: .seconds(3600))) { runs.record(true) }
        let runner = start(chores: [chore])
        defer { runner.cancel() }
        #expect(try await eventually { runs.values.count == 1 })
        _ = try await fixture.guest()
        #expect(try await eventually { runs.values.count >= 2 })
    }

    @Test func aJobNamesItsProcessOnlyWhileItParses() async throws {
        try await enqueue(1...1, for: .owner)
        let database = fixture.library.database
        let parser = { try await database.read { try $0.value("SELECT parsing_in FROM job", as: Int.self) } }
        try await CrashGuard.running(Job(id: Job.ID(handler.kind, 1)), in: database) {
            let during = try await CrashGuard.parsing(parser)
            let after = try await parser()
            #expect(during == Int(getpid()))
            #expect(after == nil)
        }
    }

    @Test func aFeedThatKillsTheProcessTwiceIsSetAsideAndShownToItsFollowersAlone() async throws {
        let library = fixture.library
        try await fixture.subscribe(feed(episode(1)))
        fixture.advance(by: 86_400)
        try await crash(during: .refresh)
        #expect(try await library.jobs.due(for: RefreshJobs(library: library)).map(\.isSuspect) == [true])

        try await crash(during: .refresh)
        #expect(try await library.jobs.due(for: RefreshJobs(library: library)).isEmpty)
        let stopped = try #require(await library.jobs.stopped(for: .owner).first)
        #expect(stopped.title == "Night Garden")
        #expect(stopped.error.errorCode == .setAside)
        #expect(
            try await library.doctor.examine(fixing: false).contains { $0.check == "jobs" && $0.status == .warning })

        let guest = try await fixture.guest()
        #expect(try await library.jobs.stopped(for: guest).isEmpty)
        #expect(try await library.jobs.retryStopped(for: guest) == 0)
        #expect(try await library.jobs.retryStopped(for: .owner) == 1)
        #expect(try await library.jobs.due(for: RefreshJobs(library: library)).map(\.isSuspect) == [false])
    }

    @Test func aJobThatEndsWellIsNoLongerASuspect() async throws {
        let library = fixture.library
        try await fixture.subscribe(feed(episode(1)))
        for _ in 1...3 {
            fixture.advance(by: 86_400)
            try await crash(during: .refresh)
            try await library.jobs.runDue(for: RefreshJobs(library: library))
        }
        #expect(try await library.jobs.stopped(for: .owner).isEmpty)
    }
}
