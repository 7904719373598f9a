import Foundation
import Synchronization

/// Syncs the write-ahead log behind bulk work, so that a person's write or a checkpoint has little of it to wait for.
///
/// Nothing depends on it: SQLite still syncs for itself, and hears of any failure on its own descriptor.
final class LogFlusher: Sendable {
    /// Fewer are not worth troubling a slow disk for.
    private static let rowsPerFlush: Int64 = 500

    private let path: String
    private let queue = DispatchQueue(label: "sqlite-log")
    private let unflushedRows = Atomic<Int64>(0)

    init(database path: String) {
        self.path = path + "-wal"
    }

    func note(changedRows: Int64) {
        let (before, after) = unflushedRows.add(changedRows, ordering: .relaxed)
        // Past the limit already, a flush is waiting its turn.
        guard before < Self.rowsPerFlush, after >= Self.rowsPerFlush else { return }
        queue.async {
            self.unflushedRows.store(0, ordering: .relaxed)
            // Closing a file drops the process's locks on it, but SQLite holds none on this one.
            let log = open(self.path, O_RDONLY | O_CLOEXEC)
            guard log >= 0 else { return }
            fdatasync(log)
            close(log)
        }
    }
}
