import CZip
import Foundation
import SatchelBase

/// A ZIP file, open for reading. Nothing is ever written to disk from it.
final class ZipArchive {
    /// How much larger than its file an archive may be once it is expanded.
    static let expansionLimit = 1 << 30
    static let entryLimit = 32 << 20
    private static let entryCountLimit = 50_000

    private let handle: OpaquePointer
    private var entries: [String: (index: UInt64, size: UInt64)] = [:]
    /// Some books spell a name in another case than their archive does.
    private lazy var namesByLowercase = Dictionary(entries.keys.map { ($0.lowercased(), $0) }) { first, _ in first }

    init(path: String) throws {
        var code: Int32 = 0
        guard let handle = zip_open(path, ZIP_RDONLY, &code) else {
            throw code == ZIP_ER_NOZIP ? BookError.cutOff : BookError.damaged(Message("its archive is inconsistent"))
        }
        self.handle = handle
        let count = UInt64(clamping: zip_get_num_entries(handle, 0))
        guard count <= Self.entryCountLimit else {
            throw BookError.unreadable(
                Message("it holds too many files; the limit is {limit}", ["limit": Self.entryCountLimit]))
        }
        var file = stat()
        let expandedLimit = Self.expansionLimit + (stat(path, &file) == 0 ? Int(file.st_size) : 0)
        var room = UInt64(expandedLimit)
        for index in 0..<count {
            var status = zip_stat_t()
            guard zip_stat_index(handle, index, 0, &status) == 0, let rawName = status.name else { continue }
            let name = String(cString: rawName).replacing("\\", with: "/")
            guard !name.hasPrefix("/"), !name.split(separator: "/").contains("..") else {
                throw BookError.escapingPath(name)
            }
            guard status.encryption_method == ZIP_EM_NONE else { throw BookError.encrypted }
            guard status.size <= room else { throw BookError.archiveTooLarge(limit: expandedLimit) }
            room -= status.size
            entries[name] = (index, status.size)
        }
    }

    deinit {
        zip_discard(handle)
    }

    var names: [String] { entries.keys.sorted() }

    func contains(_ name: String) -> Bool { entry(name) != nil }

    /// A name as the archive has it. Nil if there is no such file.
    func spelling(of name: String) -> String? { entries[name] == nil ? namesByLowercase[name.lowercased()] : name }

    func size(of name: String) -> Int { Int(clamping: entry(name)?.size ?? 0) }

    func checkSize(of name: String) throws {
        guard size(of: name) <= Self.entryLimit else { throw BookError.entryTooLarge(name, limit: Self.entryLimit) }
    }

    /// Nil if there is no such file. It reads no more than the size that the archive states.
    func contents(of name: String) throws -> [UInt8]? {
        guard let entry = entry(name) else { return nil }
        try checkSize(of: name)
        guard let file = zip_fopen_index(handle, entry.index, 0) else {
            throw BookError.damaged(Message("{name} cannot be opened", ["name": name]))
        }
        defer { zip_fclose(file) }
        var bytes = [UInt8](repeating: 0, count: Int(entry.size) + 1)
        guard zip_fread(file, &bytes, entry.size + 1) == entry.size else {
            throw BookError.damaged(Message("{name} is corrupt", ["name": name]))
        }
        bytes.removeLast()
        return bytes
    }

    private func entry(_ name: String) -> (index: UInt64, size: UInt64)? {
        spelling(of: name).flatMap { entries[$0] }
    }
}
