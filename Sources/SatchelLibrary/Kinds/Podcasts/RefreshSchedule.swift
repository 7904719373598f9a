import Foundation

/// When a feed is next checked.
enum RefreshSchedule {
    private static let hour: TimeInterval = 3600
    private static let day = 24 * hour

    /// Hourly, or four times a day for a show that has been silent for three months. Spread, so that checks do not bunch.
    static func afterSuccess(newestEpisode: Date?, now: Date) -> Date {
        let isDormant = newestEpisode.map { now.timeIntervalSince($0) > 90 * day } ?? false
        return now + (isDormant ? 6 : 1) * hour * .random(in: 0.9...1.1)
    }

    /// From a quarter of an hour, doubling up to a day. A failing feed is never given up.
    static func afterFailure(number failures: Int, retryAfter: Duration?, now: Date) -> Date {
        now + max(min(hour / 4 * pow(2, Double(failures - 1)), day), retryAfter?.timeInterval ?? 0)
    }
}
