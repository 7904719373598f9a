/// A statement whose interpolated values are bound as parameters, never spliced into its text.
///
///     try db.run("UPDATE item SET title = \(title) WHERE id = \(id)")
package struct SQL: ExpressibleByStringInterpolation, Sendable {
    package private(set) var text = ""
    private(set) var values: [SQLValue] = []

    package init(stringLiteral text: StaticString) {
        self.text = text.description
    }

    package init(stringInterpolation: StringInterpolation) {
        self = stringInterpolation.sql
    }

    package static func += (sql: inout SQL, other: SQL) {
        sql.text += other.text
        sql.values += other.values
    }

    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var sql: SQL = ""

        package init(literalCapacity: Int, interpolationCount: Int) {
            sql.text.reserveCapacity(literalCapacity + interpolationCount)
            sql.values.reserveCapacity(interpolationCount)
        }

        package mutating func appendLiteral(_ literal: StaticString) {
            sql.text += literal.description
        }

        package mutating func appendInterpolation(_ value: (any SQLConvertible)?) {
            sql.text += "?"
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
