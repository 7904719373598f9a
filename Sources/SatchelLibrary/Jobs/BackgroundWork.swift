import SQLite
import SatchelBase

/// What a server does without being asked. All of its state is in the database, so it can be stopped at any moment.
package struct BackgroundWork: Sendable {
    let library: Library

    /// Works until it is cancelled. A job that fails is reported and tried again.
    package func run(report: @escaping @Sendable (any Error) -> Void) async {
        let jobs: [(pause: Duration, run: @Sendable () async throws -> Void)] = [
            (.seconds(5), { try await library.database.watchOtherProcesses(every: .milliseconds(250)) }),
            (.seconds(5), { try await DownloadRunner(library: library).run() }),
            (.seconds(30), { try await applyRules() }),
            (.seconds(30), { try await refreshDueFeeds() }),
            (.seconds(30), { try await fetchAddedFeeds() }),
            (.seconds(60), { try await library.housekeeping.sweep(grace: Housekeeping.undoPeriod) }),
            (.seconds(60), { try await library.housekeeping.rebuildIndexes() }),
            (.seconds(30), { try await indexBooks() }),
            (.seconds(3600), { _ = try await library.folders.rescan() }),
            (.seconds(3600), { try await library.videoUpkeep.run() }),
            (.seconds(60), { try await library.searchIndex.catchUp() }),
            (.seconds(60), { try await library.searchIndex.compact() }),
            (.zero, { try await backUpNightly() }),
        ]
        await withDiscardingTaskGroup { group in
            for job in jobs {
                group.addTask {
                    while !Task.isCancelled {
                        do { try await job.run() } catch { if !Task.isCancelled { report(error) } }
                        try? await Task.sleep(for: job.pause)
                    }
                }
            }
        }
    }

    /// Checks each feed that someone follows and whose turn has come.
    func refreshDueFeeds() async throws {
        try await library.housekeeping.repairTimes()
        try await refresh(where: "f.next_check_at BETWEEN 1 AND \(library.now())")
    }

    /// A feed that an app has added does not wait for its turn.
    private func fetchAddedFeeds() async throws {
        while true {
            let generation = library.database.commits.generation
            try await refresh(where: "f.next_check_at = 0")
            try await Task.sleep(for: .milliseconds(300))
            try await library.database.commits.wait(since: generation, timeout: .seconds(600))
        }
    }

    private func refresh(where condition: SQL) async throws {
        let feeds = try await library.database.read { db in
            try FeedRecord.all(
                where: """
                    \(condition) AND EXISTS (SELECT 1 FROM user_item WHERE item_id = f.item_id AND removed = 0)
                    """, in: db)
        }
        if !feeds.isEmpty { _ = try await Refresher(library: library).refresh(feeds, progress: nil) }
    }

    /// The pause comes first, so that starting the server costs nothing.
    private func backUpNightly() async throws {
        try await Task.sleep(for: .seconds(900))
        try await blocking { try library.backups.writeNightly(now: library.now()) }
    }

    private func indexBooks() async throws {
        while true {
            let generation = library.database.commits.generation
            let backlog = try await library.bookIndexer.backlog()
            try await Task.sleep(for: .milliseconds(500))
            // While books are still arriving, the processors are better spent on listing them.
            if try await library.bookIndexer.backlog() == backlog { try await library.bookIndexer.catchUp() }
            try await library.database.commits.wait(since: generation, timeout: .seconds(600))
        }
    }

    private func applyRules() async throws {
        while true {
            let generation = library.database.commits.generation
            try await StorageRules(library: library).apply()
            try await Task.sleep(for: .milliseconds(500))
            try await library.database.commits.wait(since: generation, timeout: StorageRules.undoPeriod)
        }
    }
}
