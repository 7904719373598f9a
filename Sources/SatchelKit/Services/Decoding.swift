import Foundation

/// Decodes a value or, if it is malformed, nothing, so that one bad item or field does not lose the rest.
package struct Lenient<Value: Decodable>: Decodable {
    package let value: Value?

    package init(from decoder: any Decoder) {
        value = try? Value(from: decoder)
    }
}

extension DecodingError {
    /// What is wrong and where, such as `results[2].id has the wrong type`.
    package var summary: String {
        switch self {
        case .keyNotFound(let key, let context): "\(Self.describe(context.codingPath + [key])) is missing"
        case .valueNotFound(_, let context): "\(Self.describe(context.codingPath)) is null"
        case .typeMismatch(_, let context): "\(Self.describe(context.codingPath)) has the wrong type"
        case .dataCorrupted(let context) where context.codingPath.isEmpty: "it is not valid JSON"
        case .dataCorrupted(let context): "\(Self.describe(context.codingPath)) has an invalid value"
        @unknown default: "it is not in the expected form"
        }
    }

    private static func describe(_ path: [any CodingKey]) -> String {
        let steps = path.map { key in key.intValue.map { "[\($0)]" } ?? ".\(key.stringValue)" }
        return String(steps.joined().trimmingPrefix(".")).nonEmpty ?? "the top level"
    }
}
