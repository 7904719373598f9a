import SatchelBase

/// Who an item is sent to, and where they begin unless they have begun it already.
package struct ShareOffer: Equatable, Codable, Sendable {
    /// The name that the recipient signs in with.
    package var to: String
    package var seconds: Double?
    package var location: BookLocation?

    package init(to: String, seconds: Double? = nil, location: BookLocation? = nil) {
        self.to = to
        self.seconds = seconds
        self.location = location
    }

    /// What the item's kind must be capable of.
    var needs: KindTraits.Capabilities {
        var needs: KindTraits.Capabilities = []
        if seconds != nil { needs.insert(.playing) }
        if location != nil { needs.insert(.reading) }
        return needs
    }

    func validated() throws -> ShareOffer {
        ShareOffer(to: to, seconds: try seconds.map(Action.checked), location: try location?.validated())
    }
}
