import Foundation
import SQLite
import SatchelBase

/// Puts a backup in the place of a library. It never opens the old one as a library, since that may be the trouble.
package struct Restorer: Sendable {
    private let folder: LibraryFolder
    private let backup: String

    package init(of backup: String, into path: String) throws {
        guard File.size(backup) != nil else {
            throw LibraryError.invalid(Message("{path}: there is no such backup file", ["path": backup]))
        }
        self.backup = backup
        folder = try LibraryFolder(creating: path)
    }

    /// Returns where the old database was put, if there was one. This call blocks.
    package func run(isForced: Bool, now: Date) throws -> String? {
        let work = try WorkFolder(in: folder.root)
        let reader = BackupReader(backup: backup, destination: work.path)
        let files = try reader.unpack()
        let lock = try File(folder.root)
        defer { withExtendedLifetime((work, lock)) {} }
        guard isForced || !hasItems else {
            throw LibraryError.invalid(
                Message(
                    "{path}: this library has items; to replace it with the backup, add --force", ["path": folder.root])
            )
        }
        guard lock.tryLock() else {
            throw LibraryError.invalid(
                Message(
                    "{path}: a server or a command is running on this library; stop it first", ["path": folder.root]))
        }
        try DatabaseFile(path: reader.database).rewrite(fitToThisFolder)
        // The files go first, so that no moment has a database that names one which is not there.
        for name in files { try File.move(work.path + "/" + name, to: folder.path(name)) }
        let aside = try setAside(now: now)
        try File.move(reader.database, to: folder.database)
        return aside
    }

    /// Whether the restored database needs no upgrade, so that opening it leaves it fit for the release that wrote it.
    package var isCurrentFormat: Bool { (try? DatabaseFile(path: folder.database).version) == Schema.migrations.count }

    /// One that cannot be read may well have some.
    private var hasItems: Bool {
        File.size(folder.database) != 0
            && (try? DatabaseFile(path: folder.database).connection.exists("SELECT 1 FROM item")) != false
    }

    private func fitToThisFolder(_ db: Connection) throws {
        // Downloads are not in a backup, and count as not downloaded unless they are here already.
        // They are told by their paths, because the backup may be in any format.
        let downloads: SQL = "SELECT path FROM file WHERE path NOT GLOB '/*' AND path NOT GLOB 'Uploads/*'"
        for path: String in try db.values(downloads) where !File.exists(folder.path(path)) {
            try db.run("DELETE FROM file WHERE path = \(path)")
        }
        let lastUserID = lastUserID
        // A browser keeps its packed items and unsent changes under its user's number, so none is given out twice.
        try db.run("UPDATE sqlite_sequence SET seq = \(lastUserID) WHERE name = 'user' AND seq < \(lastUserID)")
    }

    /// The highest number that a user has had in the library that is being replaced, as far as can be told.
    private var lastUserID: Int {
        let counter: SQL = "SELECT seq FROM sqlite_sequence WHERE name = 'user'"
        let inDatabase: Int? = try? DatabaseFile(path: folder.database).connection.value(counter)
        let withPictures = File.names(in: folder.path(Pictures.folderName)).compactMap { Int32($0).map(Int.init) }
        return max(inDatabase ?? 0, withPictures.max() ?? 0)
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
}
