/// Lets a fixed number of jobs run at once; the rest wait their turn.
package actor Limiter {
    private var vacancies: Int
    private var waiting: [CheckedContinuation<Void, Never>] = []

    package init(atOnce: Int) {
        vacancies = atOnce
    }

    package func run<Value: Sendable>(_ job: @Sendable () async throws -> Value) async throws -> Value {
        if vacancies > 0 { vacancies -= 1 } else { await withCheckedContinuation { waiting.append($0) } }
        defer { if waiting.isEmpty { vacancies += 1 } else { waiting.removeFirst().resume() } }
        try Task.checkCancellation()
        return try await job()
    }
}
