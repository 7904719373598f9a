import SatchelBase

/// Which episodes a playlist finds by itself.
///
/// An episode must be of one of the shows, or have one of the tags itself or on its show. With neither, any will do.
package struct EpisodeRule: Hashable, Sendable {
    package static let showLimit = 1000
    package static let tagLimit = 50
    package static let lengths = 1...1_000_000
    package static let ages = 1...36_500

    /// Their ids.
    package var shows: [String] = []
    package var tags: [Tag] = []
    package var unplayed = false
    /// An episode of unknown length meets neither bound.
    package var minSeconds: Int?
    package var maxSeconds: Int?
    package var maxAgeDays: Int?
    package var order = Preferences.Order.newest

    package init() {}

    package func validated() throws(InvalidField) -> EpisodeRule {
        try Self.check(shows.count, of: .shows, in: 0...Self.showLimit)
        try Self.check(tags.count, of: .tags, in: 0...Self.tagLimit)
        try Self.check(minSeconds, of: .minSeconds, in: Self.lengths)
        try Self.check(maxSeconds, of: .maxSeconds, in: (minSeconds ?? 1)...Self.lengths.upperBound)
        try Self.check(maxAgeDays, of: .maxAgeDays, in: Self.ages)
        return self
    }

    private static func check(_ value: Int?, of field: CodingKeys, in range: ClosedRange<Int>) throws(InvalidField) {
        guard let value, !range.contains(value) else { return }
        throw InvalidField(
            Message(
                "{field} is from {min} to {max}",
                ["field": field.stringValue, "min": range.lowerBound, "max": range.upperBound]))
    }
}

/// Every field may be left out.
extension EpisodeRule: Codable {
    fileprivate enum CodingKeys: CodingKey {
        case shows, tags, unplayed, minSeconds, maxSeconds, maxAgeDays, order
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        shows = try fields.decodeIfPresent([String].self, forKey: .shows) ?? []
        tags = try fields.decodeIfPresent([Tag].self, forKey: .tags) ?? []
        unplayed = try fields.decodeIfPresent(Bool.self, forKey: .unplayed) ?? false
        minSeconds = try fields.decodeIfPresent(Int.self, forKey: .minSeconds)
        maxSeconds = try fields.decodeIfPresent(Int.self, forKey: .maxSeconds)
        maxAgeDays = try fields.decodeIfPresent(Int.self, forKey: .maxAgeDays)
        order = try fields.decodeIfPresent(Preferences.Order.self, forKey: .order) ?? .newest
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encodeIfPresent(shows.nonEmpty, forKey: .shows)
        try fields.encodeIfPresent(tags.nonEmpty, forKey: .tags)
        if unplayed { try fields.encode(true, forKey: .unplayed) }
        try fields.encodeIfPresent(minSeconds, forKey: .minSeconds)
        try fields.encodeIfPresent(maxSeconds, forKey: .maxSeconds)
        try fields.encodeIfPresent(maxAgeDays, forKey: .maxAgeDays)
        try fields.encode(order, forKey: .order)
    }
}
