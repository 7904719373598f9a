import Foundation
import SQLite
import SatchelKit

/// Frees what nobody needs any more.
package struct Housekeeping: Sendable {
    /// How long a removal can be undone with its files intact.
    package static let undoPeriod = Duration.seconds(600)

    /// How long an untouched partial download is kept for resuming.
    private static let partialLifetime: TimeInterval = 7 * 86_400

    let library: Library

    /// Deletes the files, queued downloads and feed passwords of what every user has removed, and abandoned parts.
    ///
    /// - Parameter grace: Spares what was removed more recently than this, so that Undo brings its file back too.
    package func sweep(grace: Duration = .zero) async throws {
        let cutoff = library.now() - grace.timeInterval
        let unwanted = { @Sendable (table: SQL) -> SQL in
            """
            NOT EXISTS (
                SELECT 1 FROM user_item u WHERE u.item_id = \(table).item_id AND (u.removed = 0 OR EXISTS (
                    SELECT 1 FROM change c WHERE c.user_id = u.user_id AND c.item_id IN (u.item_id, u.parent_id)
                    AND c.field = 'removed' AND c.arrived_at > \(cutoff))))
            """
        }
        try await library.database.write { db in
            try deleteFiles(where: unwanted("file"), in: db)
            // Only uploads: a file in one of the owner's folders is never touched.
            let uploads: SQL = "folder_id IS NULL AND \(unwanted("book_file"))"
            for path: String in try db.values("DELETE FROM book_file WHERE \(uploads) RETURNING path") {
                try File.delete(library.folder.path(path))
            }
            try db.run("DELETE FROM download WHERE \(unwanted("download"))")
            try db.run(
                """
                UPDATE feed SET credential_origin = NULL, username = NULL, password = NULL
                WHERE password IS NOT NULL AND \(unwanted("feed"))
                """)
        }
        try await sweepPartials()
    }

    /// The size of all users' downloads.
    package func storedBytes() async throws -> Int {
        try await library.database.read(storedBytes)
    }

    @Sendable func storedBytes(in db: Connection) throws -> Int {
        try db.value("SELECT sum(size) FROM (SELECT max(size) AS size FROM file GROUP BY path)") ?? 0
    }

    /// Deletes the parts of downloads that were cancelled or abandoned.
    func sweepPartials() async throws {
        let queuedIDs: [String] = try await library.database.read {
            try $0.values("SELECT public_id FROM download JOIN item ON id = item_id")
        }
        try await blocking { try sweepPartials(keeping: Set(queuedIDs)) }
    }

    /// Files go before their rows, so that a crash leaves none that the library has forgotten.
    func deleteFiles(where condition: SQL, in db: Connection) throws {
        for path: String in try db.values("DELETE FROM file WHERE \(condition) RETURNING path")
        where try !db.exists("SELECT 1 FROM file WHERE path = \(path)") {
            try File.delete(library.folder.path(path))
            File.deleteFolderIfEmpty(File.parent(of: library.folder.path(path)))
        }
    }

    private func sweepPartials(keeping queuedIDs: Set<String>) throws {
        for id in Set(File.names(in: library.folder.partials).map { String($0.prefix { $0 != "." }) }) {
            guard let partial = try PartialFile(claiming: id, in: library.folder) else { continue }
            let age = File.modified(partial.path).map(library.now().timeIntervalSince) ?? .infinity
            if !queuedIDs.contains(id) || age > Self.partialLifetime { try partial.discard() }
        }
    }
}
