import Foundation
import SatchelBase
import SatchelFiles
import Synchronization

/// The temporary file of an upload. It is locked while it is in use, which tells it from one that a crash left behind.
final class IncomingFile: Sendable {
    private struct State {
        var size = 0
        var opening: [UInt8] = []
    }

    private static let openingLength = 1024

    private let file: File
    private let state = Mutex(State())

    /// This call blocks.
    init(inFolder folder: String, mode: mode_t = 0o644) throws {
        try File.createFolder(folder)
        var file: File
        // `deleteAbandoned` can take a file between its creation and its lock.
        repeat {
            file = try File("\(folder)/\(UUID())", flags: O_WRONLY | O_CREAT | O_EXCL, mode: mode)
            try file.lock(isShared: false)
        } while !File.exists(file.path)
        self.file = file
    }

    /// This call blocks.
    convenience init(in folder: LibraryFolder) throws {
        try self.init(inFolder: folder.incoming)
    }

    /// Takes a file out of an archive, for this account's eyes only. The caller discards it. This call blocks.
    convenience init(inFolder folder: String, extracting entry: ArchiveReader.Entry, from archive: ArchiveReader) throws
    {
        try self.init(inFolder: folder, mode: 0o600)
        do {
            guard File.freeSpace(at: path) > entry.size else { throw FileError.diskFull(path) }
            try archive.read(entry) { try append(Array($0)) }
        } catch {
            discard()
            throw error
        }
    }

    /// This call blocks.
    convenience init(in folder: LibraryFolder, copying path: String) throws {
        try self.init(in: folder)
        let source = try File(path)
        while let chunk = try source.read(upTo: 1 << 20).nonEmpty { try append(chunk) }
    }

    var path: String { file.path }
    var size: Int { state.withLock { $0.size } }
    /// Its first bytes.
    var opening: [UInt8] { state.withLock { $0.opening } }
    var format: FileFormat? { FileFormat(recognizing: opening) }
    /// Whether it is a book, a recording, an archive or a database, none of which is held in memory whole.
    var mayBeLarge: Bool { [.pdf, .zip, .mobi, .sqlite].contains(format) || format?.isPlayable == true }

    /// This call blocks.
    func append(_ bytes: [UInt8]) throws {
        try state.withLock { state in
            try bytes.withUnsafeBytes { try file.write($0, at: state.size) }
            state.size += bytes.count
            state.opening += bytes.prefix(Self.openingLength - state.opening.count)
        }
    }

    /// Gives the file its lasting name, once it is on disk. This call blocks.
    func move(to destination: String) throws {
        try file.synchronize()
        try File.move(path, to: destination)
    }

    func discard() {
        try? File.delete(path)
    }

    /// Deletes the files that no process is using. This call blocks.
    static func deleteAbandoned(in folder: LibraryFolder) throws {
        for name in File.names(in: folder.incoming) {
            guard let file = try? File("\(folder.incoming)/\(name)"), file.tryLock() else { continue }
            try withExtendedLifetime(file) { try File.delete(file.path) }
        }
    }
}
