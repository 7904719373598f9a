import Foundation

/// An installed helper program. It is run with no shell, no inherited environment and a time limit.
struct Program: Sendable {
    private let path: String

    /// Nil if it is not on the `PATH`.
    init?(named name: String) {
        let folders = (ProcessInfo.processInfo.environment["PATH"] ?? "/usr/bin").split(separator: ":")
        let candidates: [String] = folders.filter { $0.hasPrefix("/") }.map { "\($0)/\(name)" }
        guard let path = candidates.first(where: { access($0, X_OK) == 0 }) else { return nil }
        self.path = path
    }

    /// Whether it exited with 0 in time. This call blocks.
    func run(_ arguments: [String], environment: [String], timeLimit: Duration) -> Bool {
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        for stream in 0..<Int32(3) { posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0) }
        let (words, variables) = (([path] + arguments).map { strdup($0) }, environment.map { strdup($0) })
        defer {
            posix_spawn_file_actions_destroy(&actions)
            for string in words + variables { free(string) }
        }
        var (process, status) = (pid_t(), Int32(-1))
        guard posix_spawn(&process, path, &actions, nil, words + [nil], variables + [nil]) == 0 else { return false }
        let deadline = ContinuousClock.now + timeLimit
        while waitpid(process, &status, WNOHANG) == 0 {
            if ContinuousClock.now > deadline { kill(process, SIGKILL) }
            usleep(5000)
        }
        return status == 0
    }
}
