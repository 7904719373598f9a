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
            bytes.reserveCapacity(literalCapacity + interpolationCount * 16)
        }

        package mutating func appendLiteral(_ literal: StaticString) {
            literal.withUTF8Buffer { bytes.append(contentsOf: $0) }
        }

        package mutating func appendInterpolation(_ text: String?) {
            for byte in (text ?? "").utf8 {
                switch byte {
                case UInt8(ascii: "&"): appendLiteral("&amp;")
                case UInt8(ascii: "<"): appendLiteral("&lt;")
                case UInt8(ascii: ">"): appendLiteral("&gt;")
                case UInt8(ascii: "\""): appendLiteral("&quot;")
                case UInt8(ascii: "'"): appendLiteral("&#39;")
                default: bytes.append(byte)
                }
            }
        }

        package mutating func appendInterpolation(_ number: some Numeric & LosslessStringConvertible) {
            bytes += number.description.utf8
        }

        package mutating func appendInterpolation(_ markup: HTML?) {
            bytes += markup?.bytes ?? []
        }

        package mutating func appendInterpolation(_ parts: [HTML]) {
            for part in parts { bytes += part.bytes }
        }

        /// Writes ` name="value"`, or nothing if there is no value.
        package mutating func appendInterpolation(attribute name: StaticString, _ value: String?) {
            guard let value else { return }
            appendLiteral(" ")
            appendLiteral(name)
            appendInterpolation("=\"\(value)\"" as HTML)
        }

        package mutating func appendInterpolation(if condition: Bool, _ markup: @autoclosure () -> HTML) {
            if condition { bytes += markup().bytes }
        }

        package mutating func appendInterpolation<Value>(with value: Value?, _ markup: (Value) -> HTML) {
            if let value { bytes += markup(value).bytes }
        }

        package mutating func appendInterpolation<Value>(each values: some Sequence<Value>, _ markup: (Value) -> HTML) {
            for value in values { bytes += markup(value).bytes }
        }
    }
}
