/// A statement whose interpolated values are bound as parameters, never spliced into its text.
///
///     try db.run("UPDATE item SET title = \(title) WHERE id = \(id)")
package struct SQL: ExpressibleByStringInterpolation, Sendable {
    private(set) var bytes: [UInt8] = []
    private(set) var values: [SQLValue] = []

    package var text: String { String(decoding: bytes, as: UTF8.self) }

    package init(stringLiteral text: StaticString) {
        text.withUTF8Buffer { bytes += $0 }
    }

    package init(stringInterpolation: StringInterpolation) {
        self = stringInterpolation.sql
    }

    package static func += (sql: inout SQL, other: SQL) {
        sql.bytes += other.bytes
        sql.values += other.values
    }

    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var sql: SQL = ""

        package init(literalCapacity: Int, interpolationCount: Int) {
            sql.bytes.reserveCapacity(literalCapacity + interpolationCount)
            sql.values.reserveCapacity(interpolationCount)
        }

        package mutating func appendLiteral(_ literal: StaticString) {
            literal.withUTF8Buffer { sql.bytes += $0 }
        }

        package mutating func appendInterpolation(_ value: (any SQLConvertible)?) {
            sql.bytes.append(UInt8(ascii: "?"))
            sql.values.append(value?.sqlValue ?? .null)
        }

        package mutating func appendInterpolation(_ fragment: SQL) {
            sql += fragment
        }
    }
}

extension [SQL] {
    package func joined(separator: SQL) -> SQL {
        var result: SQL = ""
        for (index, fragment) in enumerated() {
            if index > 0 { result += separator }
            result += fragment
        }
        return result
    }
}
