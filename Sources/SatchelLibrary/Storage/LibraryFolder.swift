import Foundation

/// Where a library keeps things on disk.
package struct LibraryFolder: Sendable {
    package let root: String

    init(creating path: String) throws {
        root = File.absolutePath(path)
        try File.createFolder(root)
        guard File.size(database) == nil else { return }
        // The database holds the passwords of private feeds. SQLite gives its side files the same mode.
        _ = try File(database, flags: O_WRONLY | O_CREAT, mode: 0o600)
    }

    package var database: String { path("satchel.db") }
    var partials: String { path("partial") }
    var artwork: String { path("cache/artwork") }
    var scratch: String { path("cache/scratch") }
    var backups: String { path("backups") }
    var samples: String { path("samples") }

    func path(_ relative: String) -> String { "\(root)/\(relative)" }

    /// The files at any depth under one of its folders, relative to the library's.
    func files(under name: String) -> [String] {
        ((try? FileManager.default.subpathsOfDirectory(atPath: path(name))) ?? []).map { name + "/" + $0 }.filter {
            File.size(path($0)) != nil
        }.sorted()
    }
}
