import Synchronization

/// Tells whoever is waiting that something has happened.
package final class Announcer: Sendable {
    private struct State {
        var generation = 0
        var nextTicket = 0
        var waiting: [Int: AsyncStream<Void>.Continuation] = [:]
    }

    private let state = Mutex(State())

    /// Note this before looking at the data, so that an announcement made meanwhile is not missed.
    package var generation: Int { state.withLock { $0.generation } }

    /// Returns once there has been an announcement since `generation`, or after `timeout`.
    package func wait(since generation: Int, timeout: Duration) async throws {
        let (stream, continuation) = AsyncStream<Void>.makeStream()
        let ticket = state.withLock { state in
            state.nextTicket += 1
            if state.generation == generation {
                state.waiting[state.nextTicket] = continuation
            } else {
                continuation.finish()
            }
            return state.nextTicket
        }
        let timer = Task {
            try await Task.sleep(for: timeout)
            continuation.finish()
        }
        for await _ in stream {}
        timer.cancel()
        state.withLock { $0.waiting[ticket] = nil }
        try Task.checkCancellation()
    }

    package func announce() {
        let waiting = state.withLock { state in
            state.generation += 1
            return Array(state.waiting.values)
        }
        for continuation in waiting { continuation.finish() }
    }
}
