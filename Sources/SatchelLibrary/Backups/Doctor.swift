import Foundation
import SQLite
import SatchelBase
import SatchelFiles

/// Looks a library over, and mends what can be mended without losing anything.
package struct Doctor: Sendable {
    package struct Finding: Encodable, Sendable {
        package enum Status: String, Encodable, Sendable {
            case ok, warning, problem, fixed
        }

        package let check: String
        package let status: Status
        package let detail: String
    }

    private static let downloadFolders = ["Podcasts", "Photos", "Books"]
    private static let tools = [
        ("vipsthumbnail", "libvips-tools", "artwork is not shrunk"),
        ("pdftotext", "poppler-utils", "PDFs have no titles, covers or search"),
        ("ffmpeg", "ffmpeg", "silences are not shortened, and tags and chapters inside files are not read"),
    ]

    let library: Library

    package func examine(fixing: Bool) async throws -> [Finding] {
        let damage: [String]
        do { damage = try await library.database.read { try $0.damage() } } catch let error as DatabaseError {
            damage = [error.message]
        }
        guard damage.isEmpty else {
            let advice = "; restore a backup, such as one in \(library.folder.backups)"
            return [
                Finding(check: "database", status: .problem, detail: damage.prefix(3).joined(separator: "; ") + advice)
            ]
        }
        if fixing { try await library.listeningHistory.foldOldPositions() }
        return [Finding(check: "database", status: .ok, detail: "format \(Schema.migrations.count)")]
            + [try await index(fixing), try await downloads(fixing), try await uploads(), try await strays(fixing)]
            + [try await jobs(fixing), try secrets(fixing), space, installedTools]
    }

    private func index(_ fixing: Bool) async throws -> Finding {
        guard try await !library.searchIndex.isSound() else { return Finding(check: "index", status: .ok, detail: "") }
        guard fixing else {
            return Finding(check: "index", status: .problem, detail: "search misses items; --fix rebuilds it")
        }
        try await library.searchIndex.rebuild(TextIndex.allCases)
        try await library.bookIndexer.catchUp()
        return Finding(check: "index", status: .fixed, detail: "rebuilt")
    }

    /// A download that is still queued has its row a moment before its file.
    private func downloads(_ fixing: Bool) async throws -> Finding {
        let folder = library.folder
        let find = { @Sendable (db: Connection) -> [String] in
            try db.all(
                "SELECT DISTINCT path, size FROM downloaded_file WHERE item_id NOT IN \(JobStore.items(with: .download))"
            ) {
                (path: try $0.next(String.self), size: try $0.next(Int.self))
            }.filter { File.size(folder.path($0.path)) ?? -1 < $0.size }.map(\.path)
        }
        guard fixing else {
            return finding(
                "downloads", try await library.database.read(find), .problem,
                "missing or cut short; --fix lets them be downloaded again")
        }
        let forgotten = try await library.database.write { db in
            let paths = try find(db)
            for path in paths { try db.run("DELETE FROM file WHERE path = \(path)") }
            return paths
        }
        return finding("downloads", forgotten, .fixed, "missing or cut short, and now counted as not downloaded")
    }

    /// It names none, since they may be other users'.
    private func jobs(_ fixing: Bool) async throws -> Finding {
        let count = try await fixing ? library.jobs.retryStopped(for: nil) : library.jobs.stoppedCount()
        guard count > 0 else { return Finding(check: "jobs", status: .ok, detail: "") }
        let outcome = fixing ? "queued again" : "stopped; Settings says why, and --fix tries again"
        return Finding(
            check: "jobs", status: fixing ? .fixed : .warning, detail: "\(Readable.count(count, "job")) \(outcome)")
    }

    private func uploads() async throws -> Finding {
        let files = try await library.database.read { db in
            try db.all(
                "SELECT path, size FROM file WHERE origin != 'download' AND item_id IS NOT NULL AND problem IS NULL"
            ) {
                (path: try $0.next(String.self), size: try $0.next(Int.self))
            }
        }
        // A file in a folder may have been edited, and is read again at the next scan.
        let missing = files.filter { path, size in
            path.hasPrefix("/") ? !File.exists(path) : File.size(library.folder.path(path)) ?? -1 < size
        }.map(\.path)
        let own = missing.filter { !$0.hasPrefix("/") }
        return own.isEmpty
            ? finding("books", missing, .warning, "no longer in their folder; a refresh looks for them")
            : finding("books", own, .problem, "missing or cut short; add them again, or restore a backup")
    }

    /// They may be someone's own, so they are moved and never deleted.
    private func strays(_ fixing: Bool) async throws -> Finding {
        let folder = library.folder
        let present = (Self.downloadFolders + ["Uploads"]).flatMap(folder.files)
        let known = try await library.database.read {
            Set(try $0.values("SELECT path FROM file", as: String.self))
        }
        let strays = present.filter { !known.contains($0) && !$0.hasPrefix(LibraryFolder.incomingName) }
        guard fixing else {
            return finding("stray files", strays, .warning, "unknown to the library; --fix moves them to Stray")
        }
        // An upload has its file a moment before its row.
        let settled = strays.filter {
            !$0.hasPrefix("Uploads/") || File.modified(folder.path($0))?.timeIntervalSinceNow ?? 0 < -60
        }
        for path in settled {
            let target = folder.path("Stray/" + path)
            try File.move(
                folder.path(path),
                to: File.exists(target) ? "\(File.parent(of: target))/\(UUID())/\(File.name(of: path))" : target)
        }
        return finding("stray files", settled, .fixed, "moved to \(folder.path("Stray"))")
    }

    private func secrets(_ fixing: Bool) throws -> Finding {
        let folder = library.folder
        let open =
            (["", "-wal", "-shm"].map { Backups.databaseName + $0 }
            + File.names(in: folder.backups).map { "backups/" + $0 })
            .filter { File.isReadableByOthers(folder.path($0)) }
        for path in open where fixing { try File.makePrivate(folder.path(path)) }
        return finding(
            "permissions", open, fixing ? .fixed : .problem,
            fixing ? "now private" : "readable by other users; --fix mends that")
    }

    private var space: Finding {
        let free = File.freeSpace(at: library.folder.root)
        let isLow = free < library.diskReserve
        return Finding(
            check: "free space", status: isLow ? .warning : .ok,
            detail: Readable.bytes(free) + (isLow ? ", so downloads are stopped" : ""))
    }

    private var installedTools: Finding {
        let lacking = Self.tools.filter { Program(named: $0.0) == nil }.map { "without \($1), \($2)" }
        return Finding(
            check: "tools", status: lacking.isEmpty ? .ok : .warning, detail: lacking.joined(separator: "; "))
    }

    private func finding(_ check: String, _ paths: [String], _ status: Finding.Status, _ what: String) -> Finding {
        guard !paths.isEmpty else { return Finding(check: check, status: .ok, detail: "") }
        let examples = paths.prefix(3).joined(separator: ", ") + (paths.count > 3 ? ", …" : "")
        return Finding(
            check: check, status: status, detail: "\(Readable.count(paths.count, "file")) \(what): \(examples)")
    }
}
