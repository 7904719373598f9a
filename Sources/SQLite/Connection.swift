import CSQLite

/// One SQLite connection with a cache of prepared statements. `Database` lends it to one closure at a time.
package final class Connection {
    private static let configuration: Void = satchel_configure_sqlite()

    let handle: OpaquePointer
    private let path: String
    private var statements = StatementCache()

    /// - Parameter isForeign: Whether to open the file as one that cannot change, which writes nothing to it or beside it.
    init(path: String, isForeign: Bool = false) throws {
        Self.configuration
        var handle: OpaquePointer?
        let name = isForeign ? "file:\(path.utf8.map(Self.percentEscaped).joined())?immutable=1" : path
        let access = isForeign ? SQLITE_OPEN_READONLY | SQLITE_OPEN_URI : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
        let code = sqlite3_open_v2(name, &handle, access | SQLITE_OPEN_NOMUTEX, nil)
        guard code == SQLITE_OK, let handle else {
            sqlite3_close_v2(handle)
            throw DatabaseError(code: code, message: String(cString: sqlite3_errstr(code)), path: path)
        }
        self.handle = handle
        self.path = path
        // Every millisecond for half a minute. SQLite's own handler backs off to 100 ms, and so misses its turn.
        sqlite3_busy_handler(handle, { _, tries in tries < 30_000 ? sqlite3_sleep(1) : 0 }, nil)
        try check(registerNearest(with: handle))
    }

    deinit {
        statements = StatementCache()
        sqlite3_close_v2(handle)
    }

    package var lastInsertedRowID: Int64 { sqlite3_last_insert_rowid(handle) }

    /// Of rows, since it was opened.
    package var changeCount: Int64 { sqlite3_total_changes64(handle) }

    /// How many instructions its cached statements have run. Unlike time, this measures work the same way everywhere.
    package var stepCount: Int { total(of: SQLITE_STMTSTATUS_VM_STEP) }

    /// How often its cached statements have had to be compiled again.
    package var recompilationCount: Int { total(of: SQLITE_STMTSTATUS_REPREPARE) }

    /// Runs several statements that take no parameters.
    package func execute(script: String) throws {
        try check(sqlite3_exec(handle, script, nil, nil, nil))
    }

    /// Runs one statement and returns the number of rows that it changed.
    @discardableResult
    package func run(_ sql: SQL) throws -> Int {
        try withStatement(sql) { while try step($0) {} }
        return Int(sqlite3_changes(handle))
    }

    package func all<Value>(_ sql: SQL, _ decode: (inout Row) throws -> Value) throws -> [Value] {
        try withStatement(sql) { statement in
            var values: [Value] = []
            while try step(statement) {
                var row = Row(statement)
                values.append(try decode(&row))
            }
            return values
        }
    }

    /// Reads rows for as long as `body` returns true.
    package func scan(_ sql: SQL, while body: (inout Row) throws -> Bool) throws {
        try withStatement(sql) { statement in
            while try step(statement) {
                var row = Row(statement)
                guard try body(&row) else { return }
            }
        }
    }

    package func first<Value>(_ sql: SQL, _ decode: (inout Row) throws -> Value?) throws -> Value? {
        try withStatement(sql) { statement in
            guard try step(statement) else { return nil }
            var row = Row(statement)
            return try decode(&row)
        }
    }

    /// The first column of every row.
    package func values<Value: SQLConvertible>(_ sql: SQL, as type: Value.Type = Value.self) throws -> [Value] {
        try all(sql) { try $0.next() }
    }

    /// The first column of the first row; nil if there is no row or it is NULL.
    package func value<Value: SQLConvertible>(_ sql: SQL, as type: Value.Type = Value.self) throws -> Value? {
        try first(sql) { $0.optional(type) }
    }

    package func exists(_ sql: SQL) throws -> Bool {
        try withStatement(sql, step)
    }

    private static func percentEscaped(_ byte: UInt8) -> String {
        (byte < 0x10 ? "%0" : "%") + String(byte, radix: 16)
    }

    private func total(of counter: Int32) -> Int {
        let statements = sequence(first: sqlite3_next_stmt(handle, nil)) { [handle] in
            $0.map { sqlite3_next_stmt(handle, $0) }
        }
        return statements.compactMap(\.self).reduce(0) { $0 + Int(sqlite3_stmt_status($1, counter, 0)) }
    }

    /// Makes this database a copy of one snapshot of another.
    func replaceContent(with source: Connection) throws {
        guard let backup = sqlite3_backup_init(handle, "main", source.handle, "main") else {
            return try check(sqlite3_errcode(handle))
        }
        let code = sqlite3_backup_step(backup, -1)
        try check(sqlite3_backup_finish(backup))
        // Finishing does not report a step that found a database busy.
        if code != SQLITE_DONE { try check(code) }
    }

    func transaction<Value>(_ begin: SQL, _ body: (Connection) throws -> Value) throws -> Value {
        try run(begin)
        do {
            let value = try body(self)
            try run("COMMIT")
            return value
        } catch {
            // Some errors, a full disk among them, have rolled back already.
            if sqlite3_get_autocommit(handle) == 0 { try run("ROLLBACK") }
            throw error
        }
    }

    private func withStatement<Value>(_ sql: SQL, _ body: (OpaquePointer) throws -> Value) throws -> Value {
        let statement = try statements.take(sql) { try prepare(sql.text) }
        defer { statement.giveBack() }
        for (index, value) in zip(Int32(1)..., sql.values) {
            try check(bind(value, at: index, in: statement.handle))
        }
        return try body(statement.handle)
    }

    private func prepare(_ text: String) throws -> OpaquePointer {
        var statement: OpaquePointer?
        try check(sqlite3_prepare_v3(handle, text, -1, UInt32(SQLITE_PREPARE_PERSISTENT), &statement, nil))
        guard let statement else { throw DatabaseError(code: SQLITE_MISUSE, message: "empty statement") }
        return statement
    }

    private func bind(_ value: SQLValue, at index: Int32, in statement: OpaquePointer) -> Int32 {
        switch value {
        case .null: sqlite3_bind_null(statement, index)
        case .integer(let number): sqlite3_bind_int64(statement, index, number)
        case .real(let number): sqlite3_bind_double(statement, index, number)
        case .text(var text): text.withUTF8 { satchel_bind_text(statement, index, $0.baseAddress, UInt64($0.count)) }
        }
    }

    private func step(_ statement: OpaquePointer) throws -> Bool {
        let code = sqlite3_step(statement)
        if code == SQLITE_ROW { return true }
        if code != SQLITE_DONE { try check(code) }
        return false
    }

    private func check(_ code: Int32) throws {
        guard code != SQLITE_OK else { return }
        throw DatabaseError(code: code, message: String(cString: sqlite3_errmsg(handle)), path: path)
    }
}
