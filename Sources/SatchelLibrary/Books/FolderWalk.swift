import Foundation

/// The files under a folder, without reading any. Hidden files and Calibre's own are left out. Walking blocks.
struct FolderWalk {
    struct Entry: Sendable {
        let path: String
        let name: String
        let size: Int
        let stamp: String
    }

    private static let sidecars = [
        "cover.jpg", ".opf", "metadata_db_prefs_backup.json", ".db", ".db-wal", ".db-shm", ".db-journal",
        ".original_epub", "@eaDir",
    ]

    private(set) var files: [Entry] = []
    /// What could not be listed. Nothing below it may be taken for deleted.
    private(set) var failures: [FileError] = []
    /// Links may lead in a circle.
    private var visited: Set<[UInt64]> = []

    /// - Parameter excluded: A folder that is not entered.
    init(_ root: String, excluding excluded: String) {
        var waiting = [root]
        while let path = waiting.popLast() {
            var status = stat()
            guard stat(path, &status) == 0 else {
                failures.append(FileError(path))
                continue
            }
            if status.st_mode & S_IFMT == S_IFREG {
                let stamp = "\(status.st_size) \(status.st_mtim.tv_sec).\(status.st_mtim.tv_nsec)"
                let name = String(Substring(path.utf8.dropFirst(File.parent(of: path).utf8.count + 1)))
                files.append(Entry(path: path, name: name, size: Int(status.st_size), stamp: stamp))
            } else if status.st_mode & S_IFMT == S_IFDIR, path != excluded,
                visited.insert([UInt64(status.st_dev), UInt64(status.st_ino)]).inserted
            {
                waiting += children(of: path)
            }
        }
    }

    private mutating func children(of folder: String) -> [String] {
        guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
            failures.append(FileError(folder, code: EACCES))
            return []
        }
        return names.filter { !$0.hasPrefix(".") && !Self.sidecars.contains(where: $0.hasSuffix) }.sorted(by: >).map {
            folder + "/" + $0
        }
    }
}
