import CSQLite

/// The current row of a query, read from left to right. It is valid only inside the closure that receives it.
package struct Row: ~Copyable {
    private let statement: OpaquePointer
    private var column: Int32 = 0

    init(_ statement: OpaquePointer) {
        self.statement = statement
    }

    /// The next column. Throws if it is NULL or of another type.
    package mutating func next<Value: SQLConvertible>(_ type: Value.Type = Value.self) throws -> Value {
        guard let value: Value = optional() else {
            throw DatabaseError(code: SQLITE_MISMATCH, message: "column \(column) does not hold a \(type)")
        }
        return value
    }

    /// The next column, or nil if it is NULL.
    package mutating func optional<Value: SQLConvertible>(_ type: Value.Type = Value.self) -> Value? {
        defer { column += 1 }
        return value(at: column)
    }

    /// A column by its name, for a table whose columns differ between versions. Nil if it is missing or NULL.
    package func named<Value: SQLConvertible>(_ name: String, as type: Value.Type = Value.self) -> Value? {
        let columns = 0..<sqlite3_column_count(statement)
        let found = columns.first { sqlite3_column_name(statement, $0).map(String.init(cString:)) == name }
        return found.flatMap { value(at: $0) }
    }

    private func value<Value: SQLConvertible>(at column: Int32) -> Value? {
        switch sqlite3_column_type(statement, column) {
        case SQLITE_INTEGER:
            return Value(sqlValue: .integer(sqlite3_column_int64(statement, column)))
        case SQLITE_FLOAT:
            return Value(sqlValue: .real(sqlite3_column_double(statement, column)))
        case SQLITE_TEXT:
            let start = sqlite3_column_text(statement, column)
            let bytes = UnsafeBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
            return Value(sqlValue: .text(String(decoding: bytes, as: UTF8.self)))
        default:
            return nil
        }
    }
}
