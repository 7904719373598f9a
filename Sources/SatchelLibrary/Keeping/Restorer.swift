import Foundation
import SQLite
import SatchelFiles
import SatchelKit

/// Puts a backup in the place of a library. It never opens the old one as a library, since that may be the trouble.
package struct Restorer: Sendable {
    private let folder: LibraryFolder
    private let backup: String

    package init(of backup: String, into path: String) throws {
        guard File.size(backup) != nil else { throw LibraryError.invalid("\(backup): there is no such backup file") }
        self.backup = backup
        folder = try LibraryFolder(creating: path)
    }

    /// Returns where the old database was put, if there was one. This call blocks.
    package func run(isForced: Bool, now: Date) throws -> String? {
        let work = try WorkFolder(in: folder.root)
        let files = try unpack(into: work.path)
        let lock = try File(folder.root)
        defer { withExtendedLifetime((work, lock)) {} }
        guard isForced || !hasItems else {
            throw LibraryError.invalid(
                "\(folder.root): this library has items; to replace it with the backup, add --force")
        }
        guard lock.tryLock() else {
            throw LibraryError.invalid(
                "\(folder.root): a server or a command is running on this library; stop it first")
        }
        // The files go first, so that no moment has a database that names one which is not there.
        for name in files { try File.move(work.path + "/" + name, to: folder.path(name)) }
        let aside = try setAside(now: now)
        try File.move(work.path + "/" + Backups.databaseName, to: folder.database)
        return aside
    }

    /// One that cannot be read may well have some.
    private var hasItems: Bool {
        File.size(folder.database) != 0
            && (try? DatabaseFile(path: folder.database).connection.exists("SELECT 1 FROM item")) != false
    }

    /// Returns the names of the files other than the database.
    private func unpack(into work: String) throws -> [String] {
        var names: [String] = []
        do {
            try Archive.read(backup) { name, size in
                guard name == Backups.databaseName || Self.isOwnFile(name) else {
                    throw damage("it holds \(name.prefix(80))")
                }
                guard size < File.freeSpace(at: work) else { throw FileError(work, code: ENOSPC) }
                try File.createFolder(File.parent(of: work + "/" + name))
                let file = try File(
                    work + "/" + name, flags: O_WRONLY | O_CREAT | O_TRUNC,
                    mode: name == Backups.databaseName ? 0o600 : 0o644)
                names.append(name)
                var offset = 0
                return { bytes in
                    try file.write(bytes, at: offset)
                    offset += bytes.count
                }
            }
            guard names.contains(Backups.databaseName) else { throw damage("it holds no database") }
            try check(DatabaseFile(path: work + "/" + Backups.databaseName))
        } catch let error as Archive.Fault { throw damage(error.description) } catch let error as DatabaseError
            where !error.isDiskFull
        { throw damage(error.message) }
        for name in names { try File(work + "/" + name).synchronize() }
        return names.filter { $0 != Backups.databaseName }.withoutRepeats()
    }

    private func check(_ database: DatabaseFile) throws {
        let (db, version) = (database.connection, try database.version)
        guard version <= Schema.migrations.count else {
            throw LibraryError.invalid(
                "\(backup): this backup is from a newer version of Satchel; upgrade to restore it")
        }
        if let fault = try db.damage().first { throw damage(fault) }
        // Downloads are not in a backup, and count as not downloaded unless they are here already.
        for path: String in try db.values("SELECT path FROM file") where !File.exists(folder.path(path)) {
            try db.run("DELETE FROM file WHERE path = \(path)")
        }
    }

    /// Links it before it unlinks anything, so that the old library is whole in one place or the other at every moment.
    private func setAside(now: Date) throws -> String? {
        let time = now.formatted(.iso8601).replacing(":", with: "")
        let aside = "\(folder.backups)/replaced-\(time)-\(UUID().uuidString.prefix(4)).db"
        let hasOld = File.size(folder.database) ?? 0 > 0
        for ending in ["", "-wal"] where hasOld && File.exists(folder.database + ending) {
            try File.createFolder(folder.backups)
            if link(folder.database + ending, aside + ending) != 0 {
                try File.copy(folder.database + ending, to: aside + ending)
            }
            try File.makePrivate(aside + ending)
        }
        for ending in ["-wal", "-shm"] { try File.delete(folder.database + ending) }
        return hasOld ? aside : nil
    }

    private static func isOwnFile(_ name: String) -> Bool {
        let parts = name.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false).map {
            String(Substring($0))
        }
        return parts.count > 1 && Backups.ownFolders.contains(parts[0])
            && !parts.contains { ["", ".", ".."].contains($0) }
    }

    private func damage(_ reason: String) -> LibraryError {
        .invalid("\(backup): this backup is damaged, or is not one of Satchel's (\(reason)); nothing was changed")
    }
}
