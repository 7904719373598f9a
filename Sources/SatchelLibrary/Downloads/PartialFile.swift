import Foundation
import SatchelModel

/// A download in progress: its bytes so far, and a lock file that also records how it may be resumed.
///
/// Whoever holds a `PartialFile` is the only one, in any process, working on that download.
final class PartialFile: Sendable {
    /// What the server said about the version whose bytes are in the file.
    struct Version: Codable, Equatable, Sendable {
        /// A strong ETag or modification date, for `If-Range`.
        var validator: String?
        var length: Int?
    }

    let path: String
    private let lock: File

    /// Nil if someone else holds it.
    init?(claiming id: String, in folder: LibraryFolder) throws {
        try File.createFolder(folder.partials)
        path = Self.path(of: id, in: folder)
        lock = try File(path + ".lock", flags: O_RDWR | O_CREAT)
        guard lock.tryLock() else { return nil }
    }

    static func path(of id: String, in folder: LibraryFolder) -> String { "\(folder.partials)/\(id).part" }

    /// The ids of the items whose downloads have begun.
    static func ids(in folder: LibraryFolder) -> Set<String> {
        Set(File.names(in: folder.partials).map { String($0.prefix { $0 != "." }) })
    }

    /// Readable without the lock, so that other processes can show progress.
    static func version(at path: String) -> Version? {
        try? JSONDecoder().decode(Version.self, from: Data(File(path + ".lock").read(upTo: 8192)))
    }

    var size: Int { File.size(path) ?? 0 }
    var version: Version? { Self.version(at: path) }

    func open() throws -> File {
        try File(path, flags: O_RDWR | O_CREAT)
    }

    /// The old bytes go before the new version is recorded, so that a crash in between cannot pair them.
    func restart(as version: Version) throws {
        try File.delete(path)
        try record(version)
    }

    func record(_ version: Version) throws {
        try lock.empty()
        try JSONEncoder().encode(version).withUnsafeBytes { try lock.write($0, at: 0) }
    }

    func discard() throws {
        try File.delete(path)
        try File.delete(lock.path)
    }
}

extension DownloadStatus {
    /// Progress is read from the partial file, so it shows whichever process is at work.
    func withProgress(of id: String, in folder: LibraryFolder) -> DownloadStatus {
        let path = PartialFile.path(of: id, in: folder)
        var status = self
        status.receivedBytes = File.size(path)
        status.totalBytes = status.receivedBytes == nil ? nil : PartialFile.version(at: path)?.length
        return status
    }
}
