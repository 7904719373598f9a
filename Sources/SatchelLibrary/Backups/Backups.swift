import Foundation
import SQLite
import SatchelBase
import SatchelFiles

/// A backup is a ZIP file of the database and of the files that cannot be fetched again. Its calls block.
///
/// It holds nothing that has been deleted, even while the library itself still keeps that for Undo.
package struct Backups: Sendable {
    static let databaseName = "satchel.db"
    static let ownFolders = ["Uploads", Pictures.folderName, Samples.folderName]
    private static let nightsKept = 7

    let folder: LibraryFolder
    let now: @Sendable () -> Date

    /// The file appears whole or not at all, and only its owner can read it.
    ///
    /// - Parameter withFiles: Off for a backup that stays in the library's folder, where those files are anyway.
    package func write(to path: String, withFiles: Bool = true) throws {
        let target = File.absolutePath(path)
        let isInLibrary = File.realPath(File.parent(of: target)) == File.realPath(folder.root)
        guard !File.isFolder(target), !(isInLibrary && File.name(of: target).hasPrefix(Self.databaseName)) else {
            throw LibraryError.invalid(
                Message("{path}: a backup cannot take the place of a folder or of the database", ["path": path]))
        }
        let work = try WorkFolder(in: File.parent(of: target))
        let (snapshot, archive) = (work.path + "/" + Self.databaseName, work.path + "/backup")
        try DatabaseFile(path: folder.database).copy(to: snapshot)
        let copy = try DatabaseFile(path: snapshot)
        // The backup before an upgrade must stay as its own release wrote it.
        if try copy.version == Schema.migrations.count { try copy.rewrite(eraseDeleted) }
        let files = withFiles ? try ownFiles(in: copy.connection) : []
        do {
            try Archive.write(
                [(Self.databaseName, snapshot, true)] + files.map { ($0, folder.path($0), false) }, to: archive)
        } catch {
            let message = Message("the backup could not be written ({reason})", ["reason": ErrorRecord(error).message])
            throw LibraryError.invalid(message.about(path))
        }
        try File.makePrivate(archive)
        try File(archive).synchronize()
        try File.move(archive, to: target)
        withExtendedLifetime(work) {}
    }

    /// A file that is gone once the returned folder is, for a browser to download.
    package func temporary() throws -> (path: String, keptBy: any Sendable) {
        let work = try WorkFolder(in: folder.scratch)
        try write(to: work.path + "/backup.zip")
        return (work.path + "/backup.zip", work)
    }

    /// Makes the day's backup if there is none yet, and deletes the oldest beyond a week's.
    func writeNightly(now: Date) throws {
        let path = "\(folder.backups)/nightly-\(Readable.day(now)).zip"
        guard !File.exists(path) else { return }
        try write(to: path, withFiles: false)
        for name in File.names(in: folder.backups).filter({ $0.hasPrefix("nightly-") }).sorted().dropLast(
            Self.nightsKept)
        {
            try File.delete(folder.backups + "/" + name)
        }
    }

    /// - Parameter compressionLimit: A larger database is copied as it is, since compressing it would take minutes.
    func writeBeforeMigrating(from version: Int, compressionLimit: Int = 200_000_000) throws {
        let name = "\(folder.backups)/format-\(version)"
        guard File.size(folder.database) ?? 0 > compressionLimit else {
            return try write(to: name + ".zip", withFiles: false)
        }
        let work = try WorkFolder(in: folder.backups)
        let snapshot = work.path + "/" + Self.databaseName
        try DatabaseFile(path: folder.database).copyPages(to: snapshot)
        try File.makePrivate(snapshot)
        try File(snapshot).synchronize()
        try File.move(snapshot, to: name + ".db")
        withExtendedLifetime(work) {}
    }

    private func eraseDeleted(in db: Connection) throws {
        try PasswordEraser(db: db, now: now()).eraseFromFeeds(removedBefore: UndoWindow(start: .distantFuture))
        _ = try Eraser(db: db, now: now()).run(upTo: .distantFuture)
        for index in try TextIndex.due(by: .distantFuture, in: db) { try index.reset(in: db) }
    }

    /// Only those that the database knows. Others may be left from the library that a restore replaced.
    private func ownFiles(in db: Connection) throws -> [String] {
        let uploads: [String] = try db.values(
            "SELECT path FROM file WHERE origin = 'upload' AND item_id IS NOT NULL")
        let pictures = try db.all("SELECT id, user_id FROM picture") {
            Pictures.file(try $0.next(), ofUser: try $0.next())
        }
        return (uploads + pictures).filter { File.exists(folder.path($0)) } + folder.files(under: Samples.folderName)
    }
}

/// A private folder that goes with the last reference to it. One that a killed process left is cleared by the next.
final class WorkFolder: Sendable {
    private static let prefix = ".satchel-work-"

    let path: String
    private let lock: File

    init(in parent: String) throws {
        try File.createFolder(parent)
        for name in File.names(in: parent) where name.hasPrefix(Self.prefix) {
            let old = parent + "/" + name
            // A young one may be about to be locked.
            let isOld = File.modified(old).map { $0.timeIntervalSinceNow < -60 } == true
            if isOld, (try? File(old))?.tryLock() == true { try? FileManager.default.removeItem(atPath: old) }
        }
        path = "\(parent)/\(Self.prefix)\(UUID())"
        guard mkdir(path, 0o700) == 0 else { throw FileError(parent) }
        lock = try File(path)
        _ = lock.tryLock()
    }

    deinit {
        try? FileManager.default.removeItem(atPath: path)
    }
}
