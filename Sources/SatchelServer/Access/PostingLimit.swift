import Foundation
import SatchelBase
import Synchronization

/// Bounds how fast people who have not signed in can fill the library.
final class PostingLimit: Sendable {
    private static let perMinuteFromOneNetwork = 60
    private static let perHourInAll = 1000

    /// Those of the last hour, oldest first.
    private let posts = Mutex<[(network: String, at: Date)]>([])

    /// Counts a post, or throws if it has to wait.
    func admit(_ client: Client, at now: Date) throws {
        let network = Client.network(of: client.address)
        try posts.withLock { posts in
            posts.removeAll { !(0..<3600).contains(now.timeIntervalSince($0.at)) }
            let own = posts.filter { $0.network == network }
            let waits = [(own, Self.perMinuteFromOneNetwork, 60.0), (posts, Self.perHourInAll, 3600)].compactMap {
                posts, limit, period in posts.dropLast(limit - 1).last.map { period - now.timeIntervalSince($0.at) }
            }
            if let wait = waits.max(), wait > 0 {
                throw Problem.tooManyRequests(Message("too many check-ins"), wait: wait)
            }
            posts.append((network, now))
        }
    }
}
