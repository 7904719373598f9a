import CZip
import SatchelBase

/// Chosen files out of a ZIP file of any size. Its calls block, and throw `Archive.Fault` for damage.
package final class ArchiveReader {
    package struct Entry: Sendable {
        fileprivate let index: UInt64
        /// Its path in the archive, which may be anything, so never make a file by it.
        package let name: String
        /// As the archive states it. No more than this is ever read.
        package let size: Int
    }

    private static let chunkSize = 1 << 18

    private let handle: OpaquePointer
    package private(set) var entries: [Entry] = []

    package convenience init(path: String) throws {
        try self.init(path: path, flags: ZIP_RDONLY)
    }

    init(path: String, flags: Int32) throws {
        handle = try Archive.open(path, flags: flags)
        entries = try (0..<UInt64(clamping: zip_get_num_entries(handle, 0))).map { index in
            var status = zip_stat_t()
            guard zip_stat_index(handle, index, 0, &status) == 0, let name = status.name else { throw lastFault }
            return Entry(index: index, name: String(cString: name), size: Int(clamping: status.size))
        }
    }

    deinit {
        zip_discard(handle)
    }

    /// Gives its content to `write` a piece at a time, and checks it against its CRC.
    package func read(_ entry: Entry, into write: (UnsafeRawBufferPointer) throws -> Void) throws {
        guard let file = zip_fopen_index(handle, entry.index, 0) else { throw lastFault }
        defer { zip_fclose(file) }
        var buffer = [UInt8](repeating: 0, count: min(entry.size, Self.chunkSize - 1) + 1)
        var left = entry.size
        while case let count = Int(zip_fread(file, &buffer, UInt64(buffer.count))), count != 0 || left != 0 {
            guard count > 0, count <= left else {
                throw Archive.Fault(description: "\(entry.name) does not match its checksum or size")
            }
            try buffer.prefix(count).withUnsafeBytes(write)
            left -= count
        }
    }

    /// All of it in memory, so look at its size first.
    package func contents(of entry: Entry) throws -> [UInt8] {
        var bytes: [UInt8] = []
        try read(entry) { bytes += $0 }
        return bytes
    }

    /// Its first bytes, unchecked.
    package func opening(of entry: Entry, length: Int) throws -> [UInt8] {
        guard let file = zip_fopen_index(handle, entry.index, 0) else { throw lastFault }
        defer { zip_fclose(file) }
        var bytes = [UInt8](repeating: 0, count: length)
        let count = Int(zip_fread(file, &bytes, UInt64(length)))
        guard count >= 0 else { throw Archive.Fault(description: "\(entry.name) is corrupt") }
        return Array(bytes.prefix(count))
    }

    private var lastFault: Archive.Fault { Archive.Fault(description: String(cString: zip_strerror(handle))) }
}
