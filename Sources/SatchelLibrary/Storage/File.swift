import Foundation
import SatchelBase

/// What the system said about a file.
package struct FileError: CodedError {
    package let path: String
    package let code: Int32

    init(_ path: String, code: Int32 = errno) {
        self.path = path
        self.code = code
    }

    static func diskFull(_ path: String) -> FileError { FileError(path, code: ENOSPC) }

    package var errorCode: ErrorCode {
        if isDiskFull || code == EROFS { return .storageFull }
        return code == ENOENT ? .fileMissing : .unreadableFile
    }

    package var message: Message { Message(verbatim: String(cString: strerror(code))).about(path) }

    var isDiskFull: Bool { code == ENOSPC || code == EDQUOT }
}

/// An open file, closed when the last reference goes. Its calls block; see `blocking`.
final class File: Sendable {
    let path: String
    private let descriptor: Int32

    init(_ path: String, flags: Int32 = O_RDONLY, mode: mode_t = 0o644) throws {
        let descriptor = open(path, flags | O_CLOEXEC, mode)
        guard descriptor >= 0 else { throw FileError(path) }
        self.path = path
        self.descriptor = descriptor
    }

    deinit {
        close(descriptor)
    }

    /// Reads on from the last read. Fewer than `count` bytes means the end of the file.
    func read(upTo count: Int) throws -> [UInt8] {
        var bytes: [UInt8] = []
        while bytes.count < count {
            let chunk = try [UInt8](unsafeUninitializedCapacity: min(count - bytes.count, 1 << 20)) { buffer, length in
                length = try check {
                    Foundation.read(descriptor, buffer.baseAddress, min(count - bytes.count, 1 << 20))
                }
            }
            if chunk.isEmpty { break }
            bytes += chunk
        }
        return bytes
    }

    func read(upTo count: Int, at offset: Int) throws -> [UInt8] {
        _ = try check { lseek(descriptor, offset, SEEK_SET) }
        return try read(upTo: count)
    }

    func write(_ bytes: UnsafeRawBufferPointer, at offset: Int) throws {
        var done = 0
        while let start = bytes.baseAddress, done < bytes.count {
            done += try check { pwrite(descriptor, start + done, bytes.count - done, off_t(offset + done)) }
        }
    }

    func empty() throws {
        try check { ftruncate(descriptor, 0) }
    }

    /// Starts writing to disk, so that a later `synchronize()` has little to wait for, and frees what has been written.
    func startFlushing() {
        posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED)
    }

    func synchronize() throws {
        try check { fsync(descriptor) }
    }

    /// Waits for the lock.
    func lock(isShared: Bool) throws {
        try check { flock(descriptor, isShared ? LOCK_SH : LOCK_EX) }
    }

    /// Takes the lock that the system frees when this file is closed or the process dies. False if another has it,
    /// or if the last holder deleted the file in the meantime.
    func tryLock() -> Bool {
        var (opened, named) = (stat(), stat())
        return flock(descriptor, LOCK_EX | LOCK_NB) == 0 && fstat(descriptor, &opened) == 0 && stat(path, &named) == 0
            && opened.st_ino == named.st_ino
    }

    @discardableResult
    private func check<Value: SignedInteger>(_ call: () -> Value) throws -> Value {
        while true {
            let result = call()
            if result >= 0 { return result }
            guard errno == EINTR else { throw FileError(path) }
        }
    }
}

extension File {
    static func absolutePath(_ path: String) -> String {
        URL(filePath: path.hasPrefix("/") ? path : FileManager.default.currentDirectoryPath + "/" + path).standardized
            .path
    }

    static func contents(of path: String, limit: Int) async throws -> [UInt8] {
        let bytes = try await blocking { try File(path).read(upTo: limit + 1) }
        guard bytes.count <= limit else { throw FetchError(WebAddress(filePath: path), .tooLarge(limit: limit)) }
        return bytes
    }

    /// Nil unless a regular file is there.
    static func size(_ path: String) -> Int? {
        status(path).flatMap { $0.st_mode & S_IFMT == S_IFREG ? Int($0.st_size) : nil }
    }

    static func exists(_ path: String) -> Bool { status(path) != nil }

    static func isFolder(_ path: String) -> Bool { status(path).map { $0.st_mode & S_IFMT == S_IFDIR } ?? false }

    /// With its links followed, if it exists.
    static func realPath(_ path: String) -> String {
        guard let resolved = realpath(path, nil) else { return path }
        defer { free(resolved) }
        return String(cString: resolved)
    }

    /// Returns once the bytes are on disk.
    static func write(_ bytes: [UInt8], to path: String, mode: mode_t = 0o644) throws {
        try createFolder(parent(of: path))
        let file = try File(path, flags: O_WRONLY | O_CREAT | O_TRUNC, mode: mode)
        try bytes.withUnsafeBytes { try file.write($0, at: 0) }
        try file.synchronize()
    }

    /// The copy appears whole or not at all.
    static func copy(_ path: String, to destination: String) throws {
        try createFolder(parent(of: destination))
        let temporary = "\(parent(of: destination))/.\(UUID())"
        defer { try? delete(temporary) }
        let (source, copy) = (try File(path), try File(temporary, flags: O_WRONLY | O_CREAT))
        var offset = 0
        while let chunk = try source.read(upTo: 1 << 20).nonEmpty {
            try chunk.withUnsafeBytes { try copy.write($0, at: offset) }
            offset += chunk.count
        }
        try copy.synchronize()
        try move(temporary, to: destination)
    }

    static func modified(_ path: String) -> Date? {
        (try? FileManager.default.attributesOfItem(atPath: path))?[.modificationDate] as? Date
    }

    static func freeSpace(at path: String) -> Int {
        var info = statvfs()
        return statvfs(path, &info) == 0 ? Int(clamping: UInt128(info.f_bavail) * UInt128(info.f_frsize)) : .max
    }

    static func names(in folder: String) -> [String] {
        (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
    }

    static func parent(of path: String) -> String {
        String(Substring(path.utf8[..<(path.utf8.lastIndex { $0 == "/" } ?? path.startIndex)]))
    }

    static func name(of path: String) -> String {
        String(Substring(path.utf8.split(separator: UInt8(ascii: "/")).last ?? path.utf8[...]))
    }

    static func isReadableByOthers(_ path: String) -> Bool { status(path).map { $0.st_mode & 0o044 != 0 } ?? false }

    static func makePrivate(_ path: String) throws {
        guard chmod(path, 0o600) == 0 else { throw FileError(path) }
    }

    static func createFolder(_ path: String) throws {
        guard !path.isEmpty, !exists(path) else { return }
        try createFolder(parent(of: path))
        guard mkdir(path, 0o755) == 0 || errno == EEXIST else { throw FileError(path) }
    }

    /// Renames in one step, and makes the new name survive a power cut.
    static func move(_ path: String, to destination: String) throws {
        try createFolder(parent(of: destination))
        guard rename(path, destination) == 0 else { throw FileError(destination) }
        try File(parent(of: destination)).synchronize()
    }

    static func delete(_ path: String) throws {
        guard unlink(path) == 0 || errno == ENOENT else { throw FileError(path) }
    }

    /// With all that is in it.
    static func deleteFolder(_ path: String) {
        try? FileManager.default.removeItem(atPath: path)
    }

    static func deleteFolderIfEmpty(_ path: String) {
        rmdir(path)
    }

    private static func status(_ path: String) -> stat? {
        var status = stat()
        return stat(path, &status) == 0 ? status : nil
    }
}
