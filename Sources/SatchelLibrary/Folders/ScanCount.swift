import SQLite
import Synchronization

/// How many scans of folders this process is running, so that work that can wait for them does.
final class ScanCount: Sendable {
    private let count = Atomic(0)

    var isAnyRunning: Bool { count.load(ordering: .relaxed) > 0 }

    /// - Parameter commits: Is told when the scan has ended, which wakes the jobs that have waited.
    func counting<Value>(waking commits: Announcer, _ scan: () async throws -> Value) async rethrows -> Value {
        count.add(1, ordering: .relaxed)
        defer {
            count.subtract(1, ordering: .relaxed)
            commits.announce()
        }
        return try await scan()
    }
}
