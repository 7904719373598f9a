import SQLite
import SatchelBase
import SatchelFiles

extension FileToImport {
    static let databaseSizeLimit = 2 << 30
    private static let databaseTimeLimit = Duration.seconds(60)

    /// Reads another app's database, which is this file or has been taken out of it. This call blocks.
    func readDatabase<Value>(at path: String, _ body: (Connection) throws -> Value) throws -> Value {
        guard File.size(path) ?? 0 <= Self.databaseSizeLimit else {
            throw ImportError.tooLarge(limit: Self.databaseSizeLimit).about(label)
        }
        do {
            return try ForeignDatabase.read(at: path, within: Self.databaseTimeLimit) { db in
                // A damaged page can lose rows without any query failing.
                if let fault: String = try db.value("PRAGMA quick_check(1)"), fault != "ok" {
                    throw ImportError.damaged(reason: fault.asLine ?? "").about(label)
                }
                return try body(db)
            }
        } catch let error as DatabaseError {
            let cause =
                error.isInterruption
                ? ImportError.tooSlow(limit: Self.databaseTimeLimit) : .damaged(reason: error.message)
            throw cause.about(label)
        }
    }

    /// Nil if it cannot be opened as a ZIP file. It is then left to the importer of books, which says why.
    func readArchive<Value>(_ body: (ArchiveReader) throws -> Value?) throws -> Value? {
        guard let archive = try? ArchiveReader(path: path) else { return nil }
        do {
            return try body(archive)
        } catch let fault as Archive.Fault {
            throw ImportError.damaged(reason: fault.description).about(label)
        }
    }
}
