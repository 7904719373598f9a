import Foundation

/// Lets a write that someone is waiting for go before bulk work, in this process or another.
///
/// It is a shared lock on an empty file, which the system frees when its holder dies. SQLite's own locks keep the data
/// safe, so where this one fails a write is only slower.
final class WritePriorityLock: Sendable {
    private let descriptor: Int32

    init(database path: String) {
        descriptor = open(path + "-turn", O_RDONLY | O_CREAT | O_CLOEXEC, 0o644)
    }

    deinit {
        if descriptor >= 0 { close(descriptor) }
    }

    /// Whether another has claimed it.
    var isClaimed: Bool {
        guard flock(descriptor, LOCK_EX | LOCK_NB) == 0 else { return errno == EWOULDBLOCK }
        flock(descriptor, LOCK_UN)
        return false
    }

    func claim<Value>(while body: () throws -> Value) rethrows -> Value {
        flock(descriptor, LOCK_SH | LOCK_NB)
        defer { flock(descriptor, LOCK_UN) }
        return try body()
    }

    /// Waits for others to finish, but only for so long that a stream of them cannot stop bulk work altogether.
    func waitForRelease() {
        for _ in 1...200 {
            guard isClaimed else { return }
            usleep(500)
        }
    }
}
