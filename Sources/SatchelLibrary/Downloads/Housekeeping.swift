import Foundation
import SQLite
import SatchelBase

/// Frees what nobody needs any more.
package struct Housekeeping: Sendable {
    /// How long a removal can be undone with its files intact, and a deletion at all.
    package static let undoPeriod = Duration.seconds(600)

    /// How long an untouched partial download is kept for resuming.
    private static let partialLifetime: TimeInterval = 7 * 86_400

    let library: Library

    /// Deletes the files, queued downloads and feed passwords of what every user has removed, and abandoned parts.
    /// Erases the notes, check-ins and pictures that were deleted more than `undoPeriod` ago.
    ///
    /// - Parameters:
    ///   - grace: Spares what was removed more recently than this, so that Undo brings its file back too.
    ///   - final: Items that a user has just removed with no Undo, which are not spared.
    package func sweep(grace: Duration = .zero, final: (user: User, ids: [String])? = nil) async throws {
        try await blocking {
            try IncomingFile.deleteAbandoned(in: library.folder)
            library.folder.deleteAbandonedScratch()
        }
        try await repairTimes()
        try await checkFiles()
        let now = library.now()
        let window = UndoWindow(start: now - grace.timeInterval, final: final)
        let erased = try await library.database.write { db in
            try deleteDownloads(where: window.isUnwanted("file"), in: db)
            try deleteUploads(where: window.isUnwanted("file"), in: db)
            try db.run("DELETE FROM job WHERE kind = \(Job.Kind.download) AND \(try window.isUnwanted("job"))")
            try PasswordEraser(db: db, now: now).eraseFromFeeds(removedBefore: window)
            let erased = try Eraser(db: db, now: now).run(upTo: now - Self.undoPeriod.timeInterval)
            for path in erased.files { try File.delete(library.folder.path(path)) }
            return erased
        }
        await library.artwork.forget(erased.images + erased.files.map(library.folder.path))
        try await sweepPartials()
    }

    /// Call before going by a stored time, which may be from when the clock ran ahead.
    func repairTimes() async throws {
        try await library.database.write(.relaxed) { try ClockRepair(db: $0, now: library.now()).repairAll() }
    }

    /// Notes which downloads are no longer on disk, and which are back. It writes only if that has changed.
    func checkFiles() async throws {
        let changed = try await library.database.read { db in
            try db.all("SELECT path, is_missing FROM downloaded_file") {
                (path: try $0.next(String.self), isMissing: try $0.next(Bool.self))
            }.filter { File.exists(library.folder.path($0.path)) == $0.isMissing }
        }
        guard !changed.isEmpty else { return }
        try await library.database.write(.relaxed) { db in
            for (path, _) in changed {
                try db.run(
                    "UPDATE file SET is_missing = \(!File.exists(library.folder.path(path))) WHERE path = \(path)")
            }
        }
    }

    /// Rebuilds each search index that holds erased words, if its time has come. The text of books follows later.
    package func rebuildIndexes() async throws {
        let due = try await library.database.read { try TextIndex.due(by: library.now(), in: $0) }
        try await library.searchIndex.rebuild(due)
    }

    /// The size of all users' downloads.
    package func storedBytes() async throws -> Int {
        try await library.database.read(storedBytes)
    }

    @Sendable func storedBytes(in db: Connection) throws -> Int {
        try db.value(
            "SELECT sum(size) FROM (SELECT max(size) AS size FROM downloaded_file WHERE NOT is_missing GROUP BY path)")
            ?? 0
    }

    /// Deletes the parts of downloads that were cancelled or abandoned.
    func sweepPartials() async throws {
        let queuedIDs: [String] = try await library.database.read {
            try $0.values("SELECT public_id FROM item WHERE id IN \(JobStore.items(with: .download))")
        }
        try await blocking { try sweepPartials(keeping: Set(queuedIDs)) }
    }

    /// Files go before their rows, so that a crash leaves none that the library has forgotten.
    func deleteDownloads(where condition: SQL, in db: Connection) throws {
        for path: String in try db.values("DELETE FROM file WHERE origin = 'download' AND \(condition) RETURNING path")
        where try !db.exists("SELECT 1 FROM file WHERE path = \(path)") {
            try File.delete(library.folder.path(path))
            File.deleteFolderIfEmpty(File.parent(of: library.folder.path(path)))
        }
    }

    /// Their text leaves the index with them. A file in one of the owner's folders is never touched.
    private func deleteUploads(where condition: SQL, in db: Connection) throws {
        let uploads = try db.all(
            "DELETE FROM file WHERE origin = 'upload' AND \(condition) RETURNING path, item_id"
        ) {
            (path: try $0.next(String.self), key: $0.optional(ItemKey.self))
        }
        for (path, key) in uploads {
            try File.delete(library.folder.path(path))
            if let key { try PassageStore(db: db).removeAll(of: key, from: .file) }
            try TextIndex.passages.scheduleRebuild(at: library.now(), in: db)
        }
    }

    private func sweepPartials(keeping queuedIDs: Set<String>) throws {
        for id in PartialFile.ids(in: library.folder) {
            guard let partial = try PartialFile(claiming: id, in: library.folder) else { continue }
            let age = File.modified(partial.path).map(library.now().timeIntervalSince) ?? .infinity
            if !queuedIDs.contains(id) || age > Self.partialLifetime { try partial.discard() }
        }
    }
}
