import Foundation
import SatchelBase
import Synchronization

/// An installed helper program. It is run with no shell, no inherited environment and a time limit.
package struct Program: Sendable {
    package struct Outcome: Sendable {
        /// Whether it exited with 0, within its limits.
        package let succeeded: Bool
        package let output: [UInt8]
        /// All that it wrote to its standard error.
        package let log: [UInt8]

        package var complaints: String { String(decoding: log.prefix(4096), as: UTF8.self) }
    }

    private static let outputLimit = 64 << 20
    /// It leaves a program a tenth of a busy core. At 19 it would get a seventieth, and run into its time limit.
    private static let backgroundNiceness: Int32 = 10

    private let path: String

    /// Nil if it is not on the `PATH`.
    package init?(named name: String) {
        let folders = (ProcessInfo.processInfo.environment["PATH"] ?? "/usr/bin").split(separator: ":")
        let candidates: [String] = folders.filter { $0.hasPrefix("/") }.map { "\($0)/\(name)" }
        guard let path = candidates.first(where: { access($0, X_OK) == 0 }) else { return nil }
        self.path = path
    }

    /// This call blocks.
    package func run(_ arguments: [String], environment: [String] = [], timeLimit: Duration) -> Outcome {
        run(arguments, environment: environment, timeLimit: timeLimit, niceness: nil) { false }
    }

    /// For long work. It runs at low priority, and is killed if the task is cancelled.
    package func runInBackground(_ arguments: [String], environment: [String] = [], timeLimit: Duration) async throws
        -> Outcome
    {
        let isCancelled = Atomic(false)
        let outcome = try await withTaskCancellationHandler {
            try await blocking {
                run(arguments, environment: environment, timeLimit: timeLimit, niceness: Self.backgroundNiceness) {
                    isCancelled.load(ordering: .relaxed)
                }
            }
        } onCancel: {
            isCancelled.store(true, ordering: .relaxed)
        }
        try Task.checkCancellation()
        return outcome
    }

    private func run(
        _ arguments: [String], environment: [String], timeLimit: Duration, niceness: Int32?, isCancelled: () -> Bool
    ) -> Outcome {
        let channels = [Channel(), Channel()].compactMap { $0 }
        guard channels.count == 2, let process = spawn(arguments, environment, writingTo: channels) else {
            return Outcome(succeeded: false, output: [], log: Array("\(path) could not be started".utf8))
        }
        if let niceness { setpriority(Int32(PRIO_PROCESS.rawValue), id_t(process), niceness) }
        let deadline = ContinuousClock.now + timeLimit
        var isWithinLimits: Bool {
            .now < deadline && !isCancelled() && channels.allSatisfy { $0.bytes.count <= Self.outputLimit }
        }
        while channels.contains(where: \.isOpen), isWithinLimits {
            var waits = channels.map { pollfd(fd: $0.isOpen ? $0.near : -1, events: Int16(POLLIN), revents: 0) }
            poll(&waits, 2, 200)
            for (channel, wait) in zip(channels, waits) where wait.revents != 0 { channel.receive() }
        }
        var status: Int32 = -1
        while waitpid(process, &status, WNOHANG) == 0 {
            if !isWithinLimits { kill(process, SIGKILL) }
            usleep(500)
        }
        return Outcome(succeeded: status == 0, output: channels[0].bytes, log: channels[1].bytes)
    }

    private func spawn(_ arguments: [String], _ environment: [String], writingTo channels: [Channel]) -> pid_t? {
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0)
        for (stream, channel) in zip(Int32(1)..., channels) {
            posix_spawn_file_actions_adddup2(&actions, channel.far, stream)
        }
        let (words, variables) = (([path] + arguments).map { strdup($0) }, environment.map { strdup($0) })
        defer {
            posix_spawn_file_actions_destroy(&actions)
            for string in words + variables { free(string) }
            for channel in channels { channel.closeFarEnd() }
        }
        var process = pid_t()
        return posix_spawn(&process, path, &actions, nil, words + [nil], variables + [nil]) == 0 ? process : nil
    }
}

/// Collects one of a program's output streams. It is a socket pair, since Swift cannot make a close-on-exec pipe at once.
private final class Channel {
    let near: Int32
    private(set) var far: Int32
    private(set) var bytes: [UInt8] = []
    private(set) var isOpen = true

    init?() {
        var ends: [Int32] = [-1, -1]
        guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else {
            return nil
        }
        (near, far) = (ends[0], ends[1])
    }

    deinit {
        close(near)
        closeFarEnd()
    }

    func closeFarEnd() {
        if far >= 0 { close(exchange(&far, with: -1)) }
    }

    func receive() {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1 << 16) { buffer in
            let count = read(near, buffer.baseAddress, buffer.count)
            isOpen = count > 0 || count < 0 && errno == EINTR
            bytes += buffer.prefix(max(count, 0))
        }
    }
}
