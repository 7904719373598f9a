import Foundation

/// The files under a folder, without reading any. Walking blocks.
///
/// It leaves out hidden files, and the library's, which are private to the users who added them.
struct FolderWalk {
    struct Entry: Sendable {
        let path: String
        let size: Int
        let stamp: String
        /// False if its name is not UTF-8. Its path is then only for showing, and opens nothing.
        var hasValidName = true

        var name: String { File.name(of: path) }
    }

    /// What a NAS keeps in every share: thumbnails, snapshots and its bin.
    private static let systemFolders: Set = ["@eaDir", "@Recycle", "#recycle", "#snapshot"]

    private(set) var files: [Entry] = []
    /// What could not be listed. Nothing below it may be taken for deleted.
    private(set) var failures: [FileError] = []
    /// Devices and inodes, since links may lead in a circle and a folder may be mounted twice.
    private var visited: Set<[UInt64]> = []

    init(_ root: String, avoiding library: LibraryFolder) {
        var status = stat()
        if stat(library.root, &status) == 0 { _ = isFirstVisit(to: status) }
        var waiting = [root]
        while let path = waiting.popLast() {
            let isPlainFile = lstat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
            guard isPlainFile || stat(path, &status) == 0 else {
                noteFailure(FileError(path))
                continue
            }
            // Only a folder or a link can lead into the library.
            guard isPlainFile || !library.holds(path) else { continue }
            if status.st_mode & S_IFMT == S_IFREG {
                let stamp = "\(status.st_size) \(status.st_mtim.tv_sec).\(status.st_mtim.tv_nsec)"
                files.append(Entry(path: path, size: Int(status.st_size), stamp: stamp))
            } else if status.st_mode & S_IFMT == S_IFDIR, isFirstVisit(to: status) {
                waiting += children(of: path)
            }
        }
    }

    private mutating func isFirstVisit(to folder: stat) -> Bool {
        visited.insert([UInt64(folder.st_dev), UInt64(folder.st_ino)]).inserted
    }

    /// Foundation lists a name that is not UTF-8 with replacement characters, and no file has that name.
    private mutating func noteFailure(_ error: FileError) {
        if error.code == ENOENT, File.name(of: error.path).unicodeScalars.contains("\u{FFFD}") {
            files.append(Entry(path: error.path, size: 0, stamp: "", hasValidName: false))
        } else {
            failures.append(error)
        }
    }

    private mutating func children(of folder: String) -> [String] {
        guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
            failures.append(FileError(folder, code: EACCES))
            return []
        }
        // A title may begin with an ellipsis.
        return names.filter { (!$0.hasPrefix(".") || $0.hasPrefix("...")) && !Self.systemFolders.contains($0) }.sorted(
            by: >
        ).map {
            folder + "/" + $0
        }
    }
}
