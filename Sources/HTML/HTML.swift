import SatchelBase

/// Markup, written as a string literal. Interpolated text is escaped; only literals and other `HTML` are not.
///
///     let row: HTML = "<li title='\(tooltip)'>\(title)</li>"
///
/// Quote every attribute. Escaping does not vet a link's scheme.
package struct HTML: ExpressibleByStringInterpolation, Sendable {
    package private(set) var bytes: [UInt8] = []

    package init(stringLiteral literal: StaticString) {
        literal.withUTF8Buffer { bytes.append(contentsOf: $0) }
    }

    package init(stringInterpolation: StringInterpolation) {
        bytes = stringInterpolation.bytes
    }

    /// The only way in for markup that is not a literal.
    package init(alreadySanitized markup: String) {
        bytes = Array(markup.utf8)
    }

    package var isEmpty: Bool { bytes.isEmpty }

    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var bytes: [UInt8] = []

        package init(literalCapacity: Int, interpolationCount: Int) {
            bytes.reserveCapacity(literalCapacity + interpolationCount * 64)
        }

        package mutating func appendLiteral(_ literal: StaticString) {
            literal.withUTF8Buffer { bytes.append(contentsOf: $0) }
        }

        package mutating func appendInterpolation(_ text: String?) {
            guard var text else { return }
            text.withUTF8 { MarkupEscaping.append($0, escaping: .both, to: &bytes) }
        }

        package mutating func appendInterpolation(_ number: some Numeric & LosslessStringConvertible) {
            bytes += number.description.utf8
        }

        package mutating func appendInterpolation(_ markup: HTML?) {
            markup?.bytes.withUnsafeBufferPointer { bytes.append(contentsOf: $0) }
        }

        package mutating func appendInterpolation(_ parts: [HTML]) {
            bytes.reserveCapacity(parts.reduce(bytes.count) { $0 + $1.bytes.count })
            for part in parts { appendInterpolation(part) }
        }

        /// Writes ` name="value"`, or nothing if there is no value.
        package mutating func appendInterpolation(attribute name: StaticString, _ value: String?) {
            guard let value else { return }
            appendLiteral(" ")
            appendLiteral(name)
            appendLiteral("=\"")
            appendInterpolation(value)
            appendLiteral("\"")
        }

        /// The same in single quotes, between which JSON needs hardly any escaping.
        package mutating func appendInterpolation(attribute name: StaticString, json: String?) {
            guard var json else { return }
            appendLiteral(" ")
            appendLiteral(name)
            appendLiteral("='")
            json.withUTF8 { MarkupEscaping.append($0, escaping: .single, to: &bytes) }
            appendLiteral("'")
        }

        package mutating func appendInterpolation(if condition: Bool, _ markup: @autoclosure () -> HTML) {
            if condition { appendInterpolation(markup()) }
        }

        package mutating func appendInterpolation<Value>(with value: Value?, _ markup: (Value) -> HTML) {
            if let value { appendInterpolation(markup(value)) }
        }

        package mutating func appendInterpolation<Value>(each values: some Sequence<Value>, _ markup: (Value) -> HTML) {
            for value in values { appendInterpolation(markup(value)) }
        }
    }
}
