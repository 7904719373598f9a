import Foundation

extension JSONEncoder {
    /// Writes the JSON that Satchel promises: sorted keys, plain slashes, and dates such as `2026-01-31T08:15:00Z`.
    package static func satchel() -> JSONEncoder {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        encoder.dateEncodingStrategy = .iso8601
        return encoder
    }
}
