import CSQLite

/// What SQLite reported. It never holds bound values, so it is safe to log.
package struct DatabaseError: Error, CustomStringConvertible {
    package let code: Int32
    package let message: String
    package var path: String?

    package var description: String {
        path.map { "\($0): \(message)" } ?? message
    }

    var isBusy: Bool { code & 0xFF == SQLITE_BUSY }
}
