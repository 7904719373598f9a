import Foundation

/// Decodes a value or, if it is malformed, nothing, so that one bad item or field does not lose the rest.
package struct Lenient<Value: Decodable>: Decodable {
    package let value: Value?

    package init(from decoder: any Decoder) {
        value = try? Value(from: decoder)
    }
}

/// A list without its malformed elements. If all are malformed the format has changed, and the first error is thrown.
package struct Salvaged<Element: Decodable>: Decodable {
    private struct Attempt: Decodable {
        let result: Result<Element, any Error>

        init(from decoder: any Decoder) {
            result = Result { try Element(from: decoder) }
        }
    }

    package let elements: [Element]

    package init(from decoder: any Decoder) throws {
        let attempts = try [Attempt](from: decoder)
        elements = attempts.compactMap { try? $0.result.get() }
        if elements.isEmpty { _ = try attempts.first?.result.get() }
    }
}

/// An object's fields by name, for answers in which most may be missing, null or of another type.
package struct JSONFields: Decodable {
    private struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    private let fields: KeyedDecodingContainer<Key>

    package init(from decoder: any Decoder) throws {
        fields = try decoder.container(keyedBy: Key.self)
    }

    package var names: [String] { fields.allKeys.map(\.stringValue) }

    package subscript(name: String) -> JSONFields? { optional(name) }

    package func required<Value: Decodable>(_ name: String, as type: Value.Type = Value.self) throws -> Value {
        try fields.decode(type, forKey: Key(stringValue: name))
    }

    package func requiredURL(_ name: String) throws -> URL {
        _ = try required(name, as: String.self)
        guard let url = url(name) else {
            throw DecodingError.dataCorruptedError(forKey: Key(stringValue: name), in: fields, debugDescription: "")
        }
        return url
    }

    package func optional<Value: Decodable>(_ name: String) -> Value? { try? required(name) }
    package func text(_ name: String) -> String? { (optional(name) as String?)?.trimmed.nonEmpty }
    package func date(_ name: String) -> Date? { text(name).flatMap(Timestamp.parseWholeSeconds) }
    package func count(_ name: String) -> Int? { optional(name) ?? text(name).flatMap { Int($0) } }

    /// Only http and https, so that it is safe to open.
    package func url(_ name: String) -> URL? {
        text(name).map(WebAddress.init(_:)).flatMap { $0.isHTTP ? URL(string: $0.escaped.text) : nil }
    }
}

extension URL {
    /// For an address that is made of literals and escaped parts, and so always parses.
    package init(wellFormed text: String) {
        self = URL(string: text) ?? URL(filePath: "/")
    }
}

extension DecodingError {
    /// What is wrong and where, such as `results[2].id has the wrong type`.
    package var summary: Message {
        switch self {
        case .keyNotFound(let key, let context):
            Message("{field} is missing", ["field": Self.describe(context.codingPath + [key])])
        case .valueNotFound(_, let context):
            Message("{field} is null", ["field": Self.describe(context.codingPath)])
        case .typeMismatch(_, let context):
            Message("{field} has the wrong type", ["field": Self.describe(context.codingPath)])
        case .dataCorrupted(let context) where context.codingPath.isEmpty:
            Message("it is not valid JSON")
        case .dataCorrupted(let context):
            Message("{field} has an invalid value", ["field": Self.describe(context.codingPath)])
        @unknown default:
            Message("it is not in the expected form")
        }
    }

    private static func describe(_ path: [any CodingKey]) -> Message {
        let steps = path.map { key in key.intValue.map { "[\($0)]" } ?? ".\(key.stringValue)" }
        let text = String(steps.joined().trimmingPrefix("."))
        return text.isEmpty ? Message("the top level") : Message(verbatim: text)
    }
}
