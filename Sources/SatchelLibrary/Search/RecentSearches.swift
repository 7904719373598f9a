import Foundation
import SatchelModel

/// The latest answers of outside services, in memory, so that going back to a search costs no request.
actor RecentSearches {
    private static let lifetime: TimeInterval = 900
    private static let capacity = 30

    private var answers: [(key: [String], at: Date, items: [Item])] = []

    func answer(for key: [String], at now: Date, otherwise ask: @Sendable () async throws -> [Item]) async throws
        -> [Item]
    {
        answers.removeAll { abs(now.timeIntervalSince($0.at)) > Self.lifetime }
        if let answer = answers.first(where: { $0.key == key }) { return answer.items }
        let items = try await ask()
        answers = answers.suffix(Self.capacity - 1) + [(key, now, items)]
        return items
    }
}
