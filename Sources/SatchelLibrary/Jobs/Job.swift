import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// A piece of background work whose turn has come.
struct Job: Sendable {
    /// Its name is stored, so it never changes.
    struct Kind: RawRepresentable, Hashable, Sendable, SQLConvertible {
        let rawValue: String
    }

    /// An item has at most one job of a kind.
    struct ID: Hashable, Sendable {
        /// The `item` of a chore.
        static let noItem: ItemKey = 0

        let kind: Kind
        let item: ItemKey

        init(_ kind: Kind, _ item: ItemKey = noItem) {
            self.kind = kind
            self.item = item
        }

        /// A condition on `job`.
        var matches: SQL { "item_id = \(item) AND kind = \(kind)" }
    }

    typealias State = DownloadStatus.State

    let id: ID
    /// The user whose turn it takes. Jobs that are nobody's share one turn.
    var user: User?
    /// The server that it will ask, if any.
    var host: String?
    /// The process once ended while it was parsing for this job.
    var isSuspect = false
}

/// Does the jobs of one kind. `Features.jobHandlers` lists them.
protocol JobHandler: Sendable {
    var kind: Job.Kind { get }
    /// What it does, for people, as in `Downloading`.
    var title: Message { get }
    /// How many of one user's jobs may run at once. Users do not wait for each other.
    var limitPerUser: Int { get }
    /// How many of those may ask the same server.
    var limitPerHost: Int { get }

    /// The jobs that should be running, most urgent first. One that is no longer listed is cancelled.
    ///
    /// A job may be listed once for each of several users, and then takes the first turn that is free.
    ///
    /// - Parameter isDue: A condition on `job j`, which picks the queued jobs of this kind whose time has come.
    func jobs(where isDue: SQL, in db: Connection) throws -> [Job]

    /// Does the job, and then finishes or postpones its row. What it throws is logged, and the job is tried again.
    ///
    /// - Parameter backoff: Shared by one user's jobs of this kind, for as long as any is waiting.
    func run(_ job: Job, backoff: HostBackoff) async throws
}

extension JobHandler {
    var limitPerHost: Int { limitPerUser }
}

/// Work that recurs for as long as the server runs. `Features.chores` lists them.
///
/// Its schedule is not stored, so that an idle server writes nothing and a wrong clock cannot put it off.
struct Chore: Sendable {
    enum Schedule: Sendable {
        /// With this pause between the end of one run and the start of the next.
        case every(Duration, firstAfter: Duration = .zero)
        /// Soon after anything is written, and at the latest after this pause.
        case afterCommits(orEvery: Duration)
    }

    let kind: Job.Kind
    /// What it does, for people.
    let title: Message
    let schedule: Schedule
    let run: @Sendable () async throws -> Void

    init(_ name: String, _ title: Message, _ schedule: Schedule, run: @escaping @Sendable () async throws -> Void) {
        kind = Job.Kind(rawValue: name)
        self.title = title
        self.schedule = schedule
        self.run = run
    }
}
