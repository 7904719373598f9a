import SatchelBase
import Synchronization

/// What one command or batch has learnt about waiting: how much pausing it has left, and which hosts said "too many".
final class HostBackoff: Sendable {
    /// After this many 429s, a host's other feeds are left for later.
    private static let refusalLimit = 3

    private let remaining = Mutex(Duration.seconds(25))
    private let refusals = Mutex<[String: [FetchError]]>([:])

    /// Pauses and returns true, unless that would overdraw the batch's allowance.
    func pause(for duration: Duration) async throws -> Bool {
        let isAllowed = remaining.withLock { remaining in
            guard duration <= remaining else { return false }
            remaining -= duration
            return true
        }
        if isAllowed { try await Task.sleep(for: duration) }
        return isAllowed
    }

    func noteRefusal(_ error: FetchError, by address: WebAddress) {
        refusals.withLock { $0[address.host, default: []].append(error) }
    }

    func checkNotThrottled(by address: WebAddress) throws {
        let errors = refusals.withLock { $0[address.host] ?? [] }
        if errors.count >= Self.refusalLimit, let last = errors.last { throw FetchError(address, last.cause) }
    }
}
