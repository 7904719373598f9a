import Foundation
import SatchelBase
import Synchronization

/// Makes password guessing slow. A stranger's guesses lock a name only far later than they lock the stranger.
final class SignInThrottle: Sendable {
    private struct Key: Hashable {
        let name: String?
        let network: String?

        var freeTries: Int { network == nil ? 50 : name == nil ? 20 : 5 }
    }

    private static let longestWait: TimeInterval = 900
    private static let memory: TimeInterval = 6 * 3600
    private static let capacity = 50_000

    private let tries = Mutex<[Key: (count: Int, last: Date)]>([:])

    /// Counts a try before it is checked, so that a burst gets no more than its share. Throws while it has to wait.
    func admit(name: String, from address: String, at now: Date) throws {
        let keys = Self.keys(name: name, address: address)
        try tries.withLock { tries in
            // A try from when the clock ran ahead is forgotten too.
            tries = tries.filter { (-60..<Self.memory).contains(now.timeIntervalSince($0.value.last)) }
            let waits = keys.compactMap { key -> TimeInterval? in
                guard let (count, last) = tries[key], count >= key.freeTries else { return nil }
                return min(15 * pow(2, Double(count - key.freeTries)), Self.longestWait) - now.timeIntervalSince(last)
            }
            if let wait = waits.max(), wait > 0 {
                throw Problem.tooManyRequests(Message("too many wrong passwords"), wait: wait)
            }
            for key in keys where tries[key] != nil || tries.count < Self.capacity {
                tries[key] = ((tries[key]?.count ?? 0) + 1, now)
            }
        }
    }

    /// Takes back only this try from the wider counts, or one known password would reset a guesser's.
    func forgive(name: String, from address: String) {
        tries.withLock { tries in
            for key in Self.keys(name: name, address: address) {
                if key.name != nil, key.network != nil { tries[key] = nil } else { tries[key]?.count -= 1 }
            }
        }
    }

    private static func keys(name: String, address: String) -> [Key] {
        let network = Client.network(of: address)
        let name = String(decoding: name.lowercased().utf8.prefix(64), as: UTF8.self)
        return [Key(name: name, network: network), Key(name: nil, network: network), Key(name: name, network: nil)]
    }
}
