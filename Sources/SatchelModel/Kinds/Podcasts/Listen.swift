import SatchelBase

/// A stretch of listening, as a player reports it.
package struct Listen: Equatable, Codable, Sendable {
    private static let limit = 86_400.0

    /// How much of the original was heard.
    package let seconds: Double
    /// How long that took, if a speed or shorter silences made it differ.
    package let spentSeconds: Double?

    package init(seconds: Double, spentSeconds: Double? = nil) {
        self.seconds = seconds
        self.spentSeconds = spentSeconds
    }

    func validated() throws(InvalidField) -> Listen {
        for (field, value) in [("seconds", seconds), ("spentSeconds", spentSeconds ?? 0)]
        where !(0...Self.limit).contains(value) {
            throw InvalidField(
                Message("{field} is from {min} to {max}", ["field": field, "min": 0, "max": Int(Self.limit)]))
        }
        return self
    }
}
