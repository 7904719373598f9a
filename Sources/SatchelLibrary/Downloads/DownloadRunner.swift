import SQLite
import SatchelBase
import SatchelModel
import Synchronization

/// Works through every user's download queue, and stops a transfer as soon as it is paused or cancelled.
final class DownloadRunner: Sendable {
    private struct Job: Sendable {
        let id: String
        let host: String
        let user: User
    }

    private let library: Library
    private let running = Mutex<[String: (host: String, task: Task<Void, Never>)]>([:])

    init(library: Library) {
        self.library = library
    }

    /// Returns only by throwing, and not before its transfers have stopped.
    func run() async throws {
        do {
            while true {
                let generation = library.database.commits.generation
                let jobs = try await dueJobs()
                reconcile(with: jobs)
                try await Task.sleep(for: .milliseconds(100))
                // A transfer lets go of its place a moment after its last commit.
                try await library.database.commits.wait(
                    since: generation, timeout: jobs.isEmpty ? .seconds(20) : .milliseconds(500))
            }
        } catch {
            let tasks = running.withLock { $0.values.map(\.task) }
            for task in tasks { task.cancel() }
            for task in tasks { await task.value }
            throw error
        }
    }

    private func dueJobs() async throws -> [Job] {
        try await library.database.read { [library] db in
            try db.all(
                """
                SELECT i.public_id, i.media_url, min(user.id), user.name
                FROM download d CROSS JOIN item i ON i.id = d.item_id CROSS JOIN user_item u ON u.item_id = i.id
                JOIN user ON user.id = u.user_id
                WHERE d.state = \(DownloadStatus.State.queued) AND d.next_try_at <= \(library.now()) AND u.removed = 0
                GROUP BY d.item_id ORDER BY d.queued_at, i.published DESC
                """
            ) { Job(id: try $0.next(), host: WebAddress($0.optional() ?? "").host, user: try User(&$0)) }
        }
    }

    private func reconcile(with jobs: [Job]) {
        let wanted = Set(jobs.map(\.id))
        let unwanted = running.withLock { running in
            for job in jobs where running.count < Downloads.atOnce && running[job.id] == nil {
                guard running.values.count(where: { $0.host == job.host }) < Downloads.perHost else { continue }
                running[job.id] = (job.host, Task { await self.work(on: job) })
            }
            return running.filter { !wanted.contains($0.key) }.map(\.value.task)
        }
        for task in unwanted { task.cancel() }
    }

    private func work(on job: Job) async {
        let worker = DownloadWorker(library: library, user: job.user, backoff: HostBackoff())
        do {
            _ = try await worker.download(job.id) { _, _ in }
            // Apart from this task, which is cancelled as soon as its row has gone.
            Task { [library] in await library.playback(for: job.user).keepCompanions(of: job.id) }
        } catch {
            // The worker records a failure in the queue. This pause is for when it could not do even that.
            try? await Task.sleep(for: .seconds(1))
            try? await library.housekeeping.sweepPartials()
        }
        running.withLock { $0[job.id] = nil }
    }
}
