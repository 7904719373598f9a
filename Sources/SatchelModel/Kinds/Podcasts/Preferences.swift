import SatchelBase

/// How a user listens, to one show or by default. A show's field that is nil follows the user's default.
package struct Preferences: Hashable, Codable, Sendable {
    package enum CodingKeys: String, CodingKey, CaseIterable, Sendable {
        case speed, skipIntroSeconds, skipOutroSeconds, skipBackSeconds, skipForwardSeconds
        case order, newEpisodes, trimSilence, boostVoice, transcribe
    }

    package typealias Field = CodingKeys

    package enum Order: String, Codable, CaseIterable, Sendable {
        case newest, oldest
    }

    /// Where a new episode goes.
    package enum Destination: String, Codable, CaseIterable, Sendable {
        case inbox
        /// The end of Up next.
        case queue
        case queueFirst
        case nowhere = "none"
    }

    package static let speeds = 0.5...4.0
    /// Of an intro or an outro, in seconds.
    package static let longestSkip = 3600.0

    package var speed: Double?
    package var skipIntroSeconds: Double?
    package var skipOutroSeconds: Double?
    /// How far the player's two buttons jump.
    package var skipBackSeconds: Double?
    package var skipForwardSeconds: Double?
    package var order: Order?
    package var newEpisodes: Destination?
    package var trimSilence: Bool?
    package var boostVoice: Bool?
    /// Whether a show's newest episodes are transcribed by themselves. As a default it means nothing.
    package var transcribe: Bool?

    package init() {}

    /// The fields that have a value.
    package var fields: Set<Field> {
        Set(Field.allCases.filter { Preferences().replacing([$0], from: self) != Preferences() })
    }

    package var effects: SoundEffects {
        SoundEffects(trimsSilence: trimSilence == true, boostsVoice: boostVoice == true)
    }

    /// These preferences, with the defaults where they say nothing.
    package func falling(backOn defaults: Preferences) -> Preferences {
        defaults.replacing(fields, from: self)
    }

    func replacing(_ fields: Set<Field>, from other: Preferences) -> Preferences {
        var result = self
        for field in fields {
            switch field {
            case .speed: result.speed = other.speed
            case .skipIntroSeconds: result.skipIntroSeconds = other.skipIntroSeconds
            case .skipOutroSeconds: result.skipOutroSeconds = other.skipOutroSeconds
            case .skipBackSeconds: result.skipBackSeconds = other.skipBackSeconds
            case .skipForwardSeconds: result.skipForwardSeconds = other.skipForwardSeconds
            case .order: result.order = other.order
            case .newEpisodes: result.newEpisodes = other.newEpisodes
            case .trimSilence: result.trimSilence = other.trimSilence
            case .transcribe: result.transcribe = other.transcribe
            case .boostVoice: result.boostVoice = other.boostVoice
            }
        }
        return result
    }

    func validated() throws(InvalidField) -> Preferences {
        try Self.check(speed, of: .speed, in: Self.speeds)
        try Self.check(skipIntroSeconds, of: .skipIntroSeconds, in: 0...Self.longestSkip)
        try Self.check(skipOutroSeconds, of: .skipOutroSeconds, in: 0...Self.longestSkip)
        try Self.check(skipBackSeconds, of: .skipBackSeconds, in: 1...600)
        try Self.check(skipForwardSeconds, of: .skipForwardSeconds, in: 1...600)
        return self
    }

    private static func check(_ value: Double?, of field: Field, in range: ClosedRange<Double>) throws(InvalidField) {
        guard let value, !range.contains(value) else { return }
        let least = Readable.decimal(range.lowerBound)
        let most = Readable.decimal(range.upperBound)
        throw InvalidField(
            Message("{field} is from {min} to {max}", ["field": field.rawValue, "min": least, "max": most]))
    }
}
