/// New values for some preferences. In JSON, null clears one.
package struct PreferencesEdit: Equatable, Sendable {
    package let fields: Set<Preferences.Field>
    private let values: Preferences

    package init(setting fields: Set<Preferences.Field>, from values: Preferences) {
        self.fields = fields
        self.values = Preferences().replacing(fields, from: values)
    }

    package func limited(to others: Set<Preferences.Field>) -> PreferencesEdit {
        PreferencesEdit(setting: fields.intersection(others), from: values)
    }

    package func applied(to preferences: Preferences) -> Preferences {
        preferences.replacing(fields, from: values)
    }
}

extension PreferencesEdit: Codable {
    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: Preferences.Field.self).allKeys
        self.init(setting: Set(fields), from: try Preferences(from: decoder).validated())
    }

    package func encode(to encoder: any Encoder) throws {
        try values.encode(to: encoder)
        var json = encoder.container(keyedBy: Preferences.Field.self)
        for field in fields.subtracting(values.fields) { try json.encodeNil(forKey: field) }
    }
}
