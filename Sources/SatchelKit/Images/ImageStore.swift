import Foundation
import SatchelBase

/// The files of an image cache. A cache that cannot be read or written only costs a fetch, so nothing here throws.
actor ImageStore {
    struct Key: Hashable {
        let url: String
        let variant: String?

        /// FNV-1a, which is stable but can be made to collide; so each file starts with its URL.
        var stem: String {
            String(url.utf8.reduce(UInt64(0xCBF2_9CE4_8422_2325)) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }, radix: 16)
                + "."
        }
        var fileName: String { stem + (variant ?? "original").escapedForURL }
        var header: Data { Data(url.utf8) + [0] }
    }

    private let folder: URL
    private let byteLimit: Int
    /// Counted at the first write.
    private var byteCount: Int?

    init(folder: URL, byteLimit: Int) {
        self.folder = folder
        self.byteLimit = byteLimit
    }

    func read(_ key: Key) async -> Data? {
        let file = folder.appending(path: key.fileName)
        return try? await blocking {
            guard let data = try? Data(contentsOf: file), data.starts(with: key.header) else { return nil }
            // The modification time records the last use.
            utimes(file.path, nil)
            return Data(data.dropFirst(key.header.count))
        }
    }

    func write(_ image: Data, for key: Key) async {
        let (folder, data) = (folder, key.header + image)
        try? await blocking {
            try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
            try data.write(to: folder.appending(path: key.fileName), options: .atomic)
        }
        byteCount = byteCount.map { $0 + data.count }
        guard byteCount ?? .max > byteLimit else { return }
        byteCount = try? await blocking { [byteLimit] in try Self.trim(folder, to: byteLimit) }
    }

    /// - Parameter url: Nil for every image.
    func remove(url: String?) async {
        let (folder, stem) = (folder, url.map { Key(url: $0, variant: nil).stem } ?? "")
        byteCount = nil
        try? await blocking {
            for name in try FileManager.default.contentsOfDirectory(atPath: folder.path) where name.hasPrefix(stem) {
                try? FileManager.default.removeItem(at: folder.appending(path: name))
            }
        }
    }

    /// Frees a tenth more than it must, so that the folder is not listed for every new image. Returns the bytes left.
    private static func trim(_ folder: URL, to limit: Int) throws -> Int {
        let files = try FileManager.default.contentsOfDirectory(atPath: folder.path).compactMap { name in
            let file = folder.appending(path: name)
            return (try? FileManager.default.attributesOfItem(atPath: file.path)).map {
                (url: file, size: $0[.size] as? Int ?? 0, used: $0[.modificationDate] as? Date ?? .distantPast)
            }
        }
        var total = files.map(\.size).reduce(0, +)
        guard total > limit else { return total }
        for file in files.sorted(by: { $0.used < $1.used }) where total > limit / 10 * 9 {
            if (try? FileManager.default.removeItem(at: file.url)) != nil { total -= file.size }
        }
        return total
    }
}
