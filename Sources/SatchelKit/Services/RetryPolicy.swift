/// When a request that failed is sent again.
///
/// A broken connection, a server error and brief throttling are retried. A bad key, a spent quota and a time-out are not.
public struct RetryPolicy: Sendable {
    /// Sends each request once.
    public static let never = RetryPolicy(retries: 0)

    private let retries: Int
    private let firstPause: Duration
    private let longestPause: Duration
    private let clock: any Clock<Duration>

    /// Makes a policy.
    ///
    /// - Parameters:
    ///   - retries: How many times a request may be repeated.
    ///   - firstPause: The pause before the first retry. It doubles each time, unless `Retry-After` names another.
    ///   - longestPause: If the pause would be longer, the error is thrown at once.
    ///   - clock: What the pauses are measured by.
    public init(
        retries: Int = 2, firstPause: Duration = .milliseconds(500), longestPause: Duration = .seconds(5),
        clock: any Clock<Duration> = ContinuousClock()
    ) {
        self.retries = retries
        self.firstPause = firstPause
        self.longestPause = longestPause
        self.clock = clock
    }

    func run<Value>(_ attempt: () async throws -> Value) async throws -> Value {
        var (retriesLeft, backOff) = (retries, firstPause)
        while true {
            do { return try await attempt() } catch let error as ServiceError {
                let pause = error.retryAfter ?? backOff
                guard error.isTransient, retriesLeft > 0, pause <= longestPause else { throw error }
                try await clock.sleep(for: pause)
                (retriesLeft, backOff) = (retriesLeft - 1, pause * 2)
            }
        }
    }
}
