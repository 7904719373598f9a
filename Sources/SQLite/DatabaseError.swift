import CSQLite

/// What SQLite reported. It never holds bound values, so it is safe to log.
package struct DatabaseError: Error, CustomStringConvertible {
    package let code: Int32
    package let message: String
    package var path: String?

    package var description: String {
        (path.map { "\($0): \(message)" } ?? message) + (advice.map { "; " + $0 } ?? "")
    }

    package var isDiskFull: Bool { code & 0xFF == SQLITE_FULL }
    package var isDamage: Bool { [SQLITE_CORRUPT, SQLITE_NOTADB].contains(code & 0xFF) }
    package var isInterruption: Bool { code & 0xFF == SQLITE_INTERRUPT }
    package var isUnwritable: Bool { [SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_IOERR].contains(code & 0xFF) }

    private var advice: String? {
        if isDiskFull { return "nothing was changed, so free some space and try again" }
        if isDamage { return "restore a backup" }
        return isUnwritable ? "its folder may be read-only, or its disk full" : nil
    }

    var isBusy: Bool { code & 0xFF == SQLITE_BUSY }
}
