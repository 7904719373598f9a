import Foundation
import Synchronization

/// A clock that moves only when a test moves it.
package final class TestClock: Sendable {
    private let time = Mutex(Date(timeIntervalSince1970: 1_800_000_000))

    package init() {}

    package var now: Date { time.withLock { $0 } }

    package func advance(by seconds: TimeInterval) {
        time.withLock { $0 += seconds }
    }
}

/// Whether something that happens in the background comes true. The long wait is spent only on a failure.
package nonisolated(nonsending) func eventually(_ condition: () async throws -> Bool) async throws -> Bool {
    let deadline = ContinuousClock.now + .seconds(60)
    while try await !condition() {
        guard ContinuousClock.now < deadline else { return false }
        try await Task.sleep(for: .milliseconds(10))
    }
    return true
}

/// Collects values from any task.
package final class Recorder<Value: Sendable>: Sendable {
    private let recorded = Mutex<[Value]>([])

    package init() {}

    package var values: [Value] { recorded.withLock { $0 } }

    package func record(_ value: Value) {
        recorded.withLock { $0.append(value) }
    }
}

/// A `Clock` whose sleepers wake only when a test moves it.
package final class ManualClock: Clock {
    package struct Instant: InstantProtocol {
        fileprivate let offset: Duration

        package func advanced(by duration: Duration) -> Instant { Instant(offset: offset + duration) }
        package func duration(to other: Instant) -> Duration { other.offset - offset }
        package static func < (left: Instant, right: Instant) -> Bool { left.offset < right.offset }
    }

    /// The length of each sleep that has begun.
    package let sleeps = Recorder<Duration>()
    package let minimumResolution = Duration.zero
    private let offset = Mutex(Duration.zero)

    package init() {}

    package var now: Instant { Instant(offset: offset.withLock { $0 }) }

    package func advance(by duration: Duration) {
        offset.withLock { $0 += duration }
    }

    package func sleep(until deadline: Instant, tolerance: Duration?) async throws {
        sleeps.record(now.duration(to: deadline))
        while now < deadline { try await Task.sleep(for: .milliseconds(1)) }
    }
}
