import Foundation
import SQLite
import SatchelBase
import SatchelFiles

/// Unpacks a backup and checks that it is whole and Satchel's own. Its calls block.
///
/// A backup is a ZIP file, or a bare database such as the one that a restore sets aside.
struct BackupReader {
    let backup: String
    /// An empty folder.
    let destination: String

    var database: String { destination + "/" + Backups.databaseName }

    /// Returns the names of the files other than the database.
    func unpack() throws -> [String] {
        do {
            let isBareDatabase = try File(backup).read(upTo: 16).elementsEqual("SQLite format 3\0".utf8)
            let names = try isBareDatabase ? copyDatabase() : extractArchive()
            guard names.contains(Backups.databaseName) else { throw damage(Message("it holds no database")) }
            try check(DatabaseFile(path: database))
            for name in names { try File(destination + "/" + name).synchronize() }
            return names.filter { $0 != Backups.databaseName }.withoutRepeats()
        } catch let error as Archive.Fault {
            throw damage(Message(verbatim: error.description))
        } catch let error as DatabaseError where !error.isDiskFull {
            throw damage(Message(verbatim: error.message))
        }
    }

    /// Its latest writes may be in the log beside it. Both are copied first, since opening them would change them.
    private func copyDatabase() throws -> [String] {
        let original = destination + "/original.db"
        for ending in ["", "-wal"] where File.exists(backup + ending) {
            try File.copy(backup + ending, to: original + ending)
        }
        try DatabaseFile(path: original).copy(to: database)
        try File.makePrivate(database)
        return [Backups.databaseName]
    }

    private func extractArchive() throws -> [String] {
        var names: [String] = []
        try Archive.read(backup) { name, size in
            guard name == Backups.databaseName || Self.isOwnFile(name) else {
                throw damage(Message("it holds {name}", ["name": name.prefix(80)]))
            }
            guard size < File.freeSpace(at: destination) else { throw FileError(destination, code: ENOSPC) }
            let path = destination + "/" + name
            try File.createFolder(File.parent(of: path))
            let file = try File(path, flags: O_WRONLY | O_CREAT | O_TRUNC, mode: path == database ? 0o600 : 0o644)
            names.append(name)
            var offset = 0
            return { bytes in
                try file.write(bytes, at: offset)
                offset += bytes.count
            }
        }
        return names
    }

    private func check(_ file: DatabaseFile) throws {
        // A newer format has at least what the first one had; another program's number may be anything.
        let version = try file.version
        let isNewer = version > Schema.migrations.count
        guard version > 0, try file.hasTables(of: Schema.migrations.prefix(isNewer ? 1 : version)) else {
            throw damage(Message("its database is another program's"))
        }
        guard !isNewer else {
            throw LibraryError.invalid(
                Message(
                    "{path}: this backup is from a newer version of Satchel; upgrade to restore it", ["path": backup]),
                code: .newerFormat)
        }
        if let fault = try file.connection.damage().first { throw damage(Message(verbatim: fault)) }
    }

    private static func isOwnFile(_ name: String) -> Bool {
        let parts = name.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false).map {
            String(Substring($0))
        }
        return parts.count > 1 && Backups.ownFolders.contains(parts[0])
            && !parts.contains { ["", ".", ".."].contains($0) }
    }

    private func damage(_ reason: Message) -> LibraryError {
        let message = Message(
            "this backup is damaged, or is not one of Satchel's ({reason}); nothing was changed", ["reason": reason])
        return .invalid(message.about(backup), code: .damagedFile)
    }
}
