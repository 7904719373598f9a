import Foundation

/// Where a library keeps things on disk.
package struct LibraryFolder: Sendable {
    /// The folders in which Satchel itself keeps files.
    private static let ownNames = [
        "Uploads", "Pictures", "Books", "Podcasts", "Photos", "Stray", "backups", "cache", "partial", "tls",
    ]

    /// Inside `Uploads`, so that a finished upload is renamed into place even if that folder is on another disk.
    static let incomingName = "Uploads/.incoming"

    package let root: String
    /// The root and its own folders, with links followed.
    private let realRoot: String
    private let realOwnFolders: [String]

    init(creating path: String) throws {
        root = File.absolutePath(path)
        try File.createFolder(root)
        realRoot = File.realPath(root)
        realOwnFolders = Self.ownNames.map { [realRoot] in File.realPath(realRoot + "/" + $0) + "/" }
        guard File.size(database) == nil else { return }
        // The database holds the passwords of private feeds. SQLite gives its side files the same mode.
        _ = try File(database, flags: O_WRONLY | O_CREAT, mode: 0o600)
    }

    package var database: String { path("satchel.db") }
    var partials: String { path("partial") }
    var incoming: String { path(Self.incomingName) }
    var artwork: String { path("cache/artwork") }
    var scratch: String { path("cache/scratch") }
    var speechModels: String { path("cache/models") }
    /// The root certificate and its key.
    var authority: String { path("tls/authority.pem") }
    /// Where the server that ran last could be reached, for `satchel device`.
    package var serverAddresses: String { path("cache/addresses.json") }
    var backups: String { path("backups") }

    func path(_ relative: String) -> String { "\(root)/\(relative)" }

    /// Makes an empty folder, which the caller deletes.
    func makeScratchFolder() throws -> String {
        let folder = "\(scratch)/\(UUID())"
        try File.createFolder(folder)
        return folder
    }

    /// Deletes what a process that was killed has left in `scratch`. This call blocks.
    func deleteAbandonedScratch() {
        for name in File.names(in: scratch) {
            let path = "\(scratch)/\(name)"
            // Only work that may take longer than this holds a lock.
            let isOld = File.modified(path).map { $0.timeIntervalSinceNow < -86_400 } == true
            if isOld, (try? File(path))?.tryLock() == true { File.deleteFolder(path) }
        }
    }

    /// Whether a path leads, by any link, to the library or to what Satchel keeps in it for its users.
    func holds(_ path: String) -> Bool {
        let real = File.realPath(path)
        let isBesideDatabase = File.parent(of: real) == realRoot && !File.isFolder(real)
        return real == realRoot || isBesideDatabase || realOwnFolders.contains(where: (real + "/").hasPrefix)
    }

    /// The files at any depth under one of its folders, relative to the library's.
    func files(under name: String) -> [String] {
        ((try? FileManager.default.subpathsOfDirectory(atPath: path(name))) ?? []).map { name + "/" + $0 }.filter {
            File.size(path($0)) != nil
        }.sorted()
    }
}
