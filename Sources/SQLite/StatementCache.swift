import CSQLite

/// One connection's prepared statements, by their text.
struct StatementCache {
    final class Statement {
        let handle: OpaquePointer
        fileprivate var isTaken = true

        fileprivate init(_ handle: OpaquePointer) {
            self.handle = handle
        }

        deinit {
            sqlite3_finalize(handle)
        }

        func giveBack() {
            sqlite3_reset(handle)
            sqlite3_clear_bindings(handle)
            isTaken = false
        }
    }

    /// Hashing the whole text would take as long as running a simple statement.
    private struct Key: Hashable {
        let bytes: [UInt8]

        func hash(into hasher: inout Hasher) {
            hasher.combine(bytes.count)
            bytes.suffix(24).withUnsafeBytes { hasher.combine(bytes: $0) }
        }
    }

    private static let limit = 256

    private var statements: [Key: Statement] = [:]

    /// A statement that is taken already is prepared again, so that a row's decoder may run the same query.
    mutating func take(_ sql: SQL, preparing prepare: () throws -> OpaquePointer) rethrows -> Statement {
        let key = Key(bytes: sql.bytes)
        if let cached = statements[key], !exchange(&cached.isTaken, with: true) { return cached }
        let statement = Statement(try prepare())
        if statements.count < Self.limit { statements[key] = statement }
        return statement
    }
}
