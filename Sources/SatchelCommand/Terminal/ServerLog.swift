import Foundation
import Synchronization

/// Writes dated lines to stderr from a thread of its own. If nothing reads them, lines are dropped and requests go on.
final class ServerLog: Sendable {
    private static let backlogLimit = 10_000

    private let terminal: Terminal
    private let queue = DispatchQueue(label: "log")
    private let backlog = Atomic(0)

    init(terminal: Terminal) {
        self.terminal = terminal
    }

    @Sendable func write(_ line: String) {
        guard backlog.load(ordering: .relaxed) < Self.backlogLimit else { return }
        backlog.add(1, ordering: .relaxed)
        queue.async { [self, now = Date()] in
            terminal.note("\(now.formatted(.iso8601)) \(line)")
            backlog.subtract(1, ordering: .relaxed)
        }
    }

    func flush() {
        let done = DispatchSemaphore(value: 0)
        queue.async { done.signal() }
        _ = done.wait(timeout: .now() + 1)
    }
}
