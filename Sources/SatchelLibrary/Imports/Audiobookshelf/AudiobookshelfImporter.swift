import SQLite
import SatchelBase
import SatchelFiles
import SatchelFormats

/// Takes a backup of Audiobookshelf, or the database out of one.
struct AudiobookshelfImporter: FormatImporter {
    private static let databaseName = "absdatabase.sqlite"

    func mayPlan(for file: FileToImport) -> Bool { file.format == .zip || file.format == .sqlite }

    func plan(for file: FileToImport, scratch: String) throws -> ImportPlan? {
        guard file.format == .zip else { return try plan(forDatabaseAt: file.path, of: file) }
        return try file.readArchive { archive in
            guard let entry = archive.entries.first(where: { File.name(of: $0.name) == Self.databaseName }) else {
                guard archive.entries.contains(where: { $0.name == "details" }) else { return nil }
                let reason = Message("this backup is from before Audiobookshelf 2.3; update that, and back up again")
                throw LibraryError.invalid(reason.about(file.label), code: .unknownFormat)
            }
            guard entry.size <= FileToImport.databaseSizeLimit else {
                throw FeedError.expandsTooFar(limit: FileToImport.databaseSizeLimit).about(file.label)
            }
            // It holds password hashes and tokens, so it stays on disk no longer than it is being read.
            let database = try IncomingFile(inFolder: scratch, extracting: entry, from: archive)
            defer { database.discard() }
            guard let plan = try plan(forDatabaseAt: database.path, of: file) else {
                throw ImportError.damaged(reason: Self.databaseName + " lacks its tables").about(file.label)
            }
            return plan
        }
    }

    private func plan(forDatabaseAt path: String, of file: FileToImport) throws -> ImportPlan? {
        try file.readDatabase(at: path) { db in
            guard try db.hasTables("users", "libraryItems", "mediaProgresses") else { return nil }
            return ImportPlan(try AudiobookshelfDatabase(db).histories(), from: file.label)
        }
    }
}
