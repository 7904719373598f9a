/// A database file on its own connection, with no migration and no pool. Its calls block.
package final class DatabaseFile {
    package let connection: Connection

    package init(path: String) throws {
        connection = try Connection(path: path)
    }

    /// The number of migrations that it has had.
    package var version: Int { get throws { try connection.value("PRAGMA user_version") ?? 0 } }

    /// Whether it has every table and column that these migrations make.
    package func hasTables(of migrations: some Sequence<Migration>) throws -> Bool {
        let model = try Connection(path: ":memory:")
        try Migration.apply(Array(migrations), to: model)
        let columns: SQL = """
            SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'
            """
        return try Set(model.values(columns, as: String.self)).isSubset(of: connection.values(columns))
    }

    /// Runs `body` in one transaction. If it changed anything the file is rewritten, so that no deleted byte is left.
    package func rewrite(_ body: (Connection) throws -> Void) throws {
        try connection.execute(script: "PRAGMA foreign_keys = ON")
        let before = connection.changeCount
        try connection.transaction("BEGIN IMMEDIATE", body)
        if connection.changeCount != before { try connection.execute(script: "VACUUM") }
    }

    /// Writes a compact copy of one snapshot, while others go on writing.
    package func copy(to path: String) throws {
        try connection.run("VACUUM INTO \(path)")
    }

    /// The same page for page, which is several times as fast. The copy is not synced to disk.
    package func copyPages(to path: String) throws {
        let copy = try Connection(path: path)
        try copy.execute(script: "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        try copy.replaceContent(with: connection)
    }
}

extension Connection {
    /// What SQLite finds wrong with the pages, indexes and references. It reads the whole file.
    package func damage() throws -> [String] {
        let faults = try values("PRAGMA integrity_check(10)", as: String.self).filter { $0 != "ok" }
        let orphans = try values("SELECT DISTINCT \"table\" FROM pragma_foreign_key_check", as: String.self)
        return faults + orphans.map { "rows of \($0) refer to rows that are missing" }
    }
}
