import SatchelBase

/// A new name or rule for a playlist. In JSON, a rule of null makes it a playlist by hand.
package struct PlaylistEdit: Equatable, Sendable {
    package enum Field: String, CodingKey, Sendable {
        case name, rule
    }

    package static let nameLimit = 100

    package private(set) var fields: Set<Field>
    package private(set) var name: String?
    package var rule: EpisodeRule?

    /// For a new playlist.
    package init(name: String, rule: EpisodeRule?) throws(InvalidField) {
        fields = rule == nil ? [.name] : [.name, .rule]
        self.name = try Self.checked(name: name)
        self.rule = try rule?.validated()
    }

    package func limited(to others: Set<Field>) -> PlaylistEdit {
        var edit = self
        edit.fields.formIntersection(others)
        if !others.contains(.name) { edit.name = nil }
        if !others.contains(.rule) { edit.rule = nil }
        return edit
    }

    private static func checked(name text: String) throws(InvalidField) -> String {
        let name = text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        guard (1...nameLimit).contains(name.unicodeScalars.count) else {
            throw InvalidField(Message("a playlist's name has 1 to {limit} characters", ["limit": nameLimit]))
        }
        return name
    }
}

extension PlaylistEdit: Codable {
    package init(from decoder: any Decoder) throws {
        let json = try decoder.container(keyedBy: Field.self)
        fields = Set(json.allKeys)
        name = json.contains(.name) ? try Self.checked(name: json.decode(String.self, forKey: .name)) : nil
        rule = try json.decodeIfPresent(EpisodeRule.self, forKey: .rule)?.validated()
    }

    package func encode(to encoder: any Encoder) throws {
        var json = encoder.container(keyedBy: Field.self)
        try json.encodeIfPresent(name, forKey: .name)
        if fields.contains(.rule) { try json.encode(rule, forKey: .rule) }
    }
}
