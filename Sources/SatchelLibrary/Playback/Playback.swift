import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelFormats
import SatchelModel

/// What a player needs for one user's items.
package struct Playback: Sendable {
    package struct LocalMedia: Sendable {
        package let path: String
        /// From the content, and never a type that a browser would run.
        package let mediaType: String
    }

    package enum Stream: Sendable {
        /// A feed on disk names its media on disk.
        case local(LocalMedia)
        /// A player can fetch this address by itself.
        case direct(String)
        case relayed(RemoteMedia)
    }

    static let companionLimit = 8 << 20
    private static let probes = Limiter(atOnce: 2)

    let library: Library
    let user: User

    /// The complete local file: by default the one that opens the item.
    ///
    /// - Parameters:
    ///   - part: Of an audiobook, from 0.
    ///   - format: Of a book.
    package func file(of id: String, part: Int? = nil, format: BookFormat? = nil) async throws -> LocalMedia {
        let (item, files) = try await library.items(of: user).read { reader in
            let key = try reader.key(of: id)
            return (
                try reader.item(key),
                part == nil && format == nil ? [] : try FileStore(db: reader.db, viewer: user).files(of: key)
            )
        }
        guard var path = item.file else { throw LibraryError.notDownloaded(title: item.title) }
        if part ?? 0 > 0 || format != nil {
            let matching = files.filter { $0.part == part ?? 0 && (format == nil || $0.format == format) }
            guard let found = matching.firstValue({ $0.locate(in: library.folder) }) else {
                throw LibraryError.notFound(Message("\"{title}\" has no such part or format", ["title": item.title]))
            }
            path = found.path
        }
        let type =
            item.kind.traits.file == .book ? format?.mediaType ?? item.mediaType : try await harmlessType(at: path)
        return LocalMedia(path: path, mediaType: type ?? "application/octet-stream")
    }

    /// The publisher's copy, even if there is a local file, since inserted adverts make the two differ.
    ///
    /// - Parameter relayed: For a player that cannot reach the publisher. A private feed's media is always relayed.
    package func stream(of id: String, relayed: Bool) async throws -> Stream {
        let (_, item, origin) = try await lookUp(id)
        if item.kind == .audiobook { return .local(try await file(of: id)) }
        guard let url = origin.mediaURL, item.kind.traits.file != .book else {
            throw LibraryError.notDownloadable(title: item.title, kind: item.kind)
        }
        let address = try origin.vetted(url)
        if let path = address.filePath {
            guard let type = try await harmlessType(at: path) else {
                throw LibraryError.notMedia(address, Message("another kind of file"))
            }
            return .local(LocalMedia(path: path, mediaType: type))
        }
        guard address.isHTTP else { throw FetchError(address, .notHTTP) }
        guard relayed || url != url.addressWithoutPassword || origin.credentials != nil else {
            return .direct(address.escaped.text)
        }
        return .relayed(try await RemoteMedia(at: address, credentials: origin.credentials, client: library.client))
    }

    /// From the episode's chapters file if it has one that can be read, else from the feed, else from the download.
    package func chapters(of id: String) async throws -> [Chapter] {
        let (key, item, origin) = try await lookUp(id)
        var fileError: (any Error)?
        if let url = item.episode?.chaptersURL {
            do {
                let listed = try await companion("chapters", at: url, of: key, origin, read: ChaptersFile.read)
                if !listed.isEmpty { return listed.map(\.withoutPasswords) }
            } catch {
                fileError = error
            }
        }
        if let inFeed = item.withoutPasswords.episode?.chapters?.nonEmpty { return inFeed }
        let embedded = try await embeddedChapters(of: item, key: key)
        if let fileError, embedded.isEmpty { throw fileError }
        return embedded
    }

    /// Whether it is worth asking for them. This fetches nothing.
    package func mayHaveChapters(_ id: String) async throws -> Bool {
        let (key, item, _) = try await lookUp(id)
        if item.episode?.chapters != nil || item.episode?.chaptersURL != nil { return true }
        return try await !embeddedChapters(of: item, key: key).isEmpty
    }

    private func lookUp(_ id: String) async throws -> (ItemKey, LibraryItem, MediaOrigin) {
        try await library.items(of: user).read { reader in
            let key = try reader.key(of: id)
            return (key, try reader.itemForFetching(key), try MediaOrigin(of: key, in: reader.db))
        }
    }

    private func harmlessType(at path: String) async throws -> String? {
        let format = try await blocking { FileFormat(recognizing: try File(path).read(upTo: 64)) }
        return format?.isPlayable == true || format?.isImage == true ? format?.mediaType : nil
    }

    /// A file that ffprobe cannot read has none, and may still play.
    private func embeddedChapters(of item: LibraryItem, key: ItemKey) async throws -> [Chapter] {
        if item.kind == .audiobook {
            let stored: String? = try await library.database.read {
                try $0.value(
                    "SELECT json FROM companion WHERE item_id = \(key) AND role = \(AudiobookProber.chaptersRole)")
            }
            return try stored.map(PackedColumn.decode) ?? []
        }
        guard FFmpeg.isInstalled, item.kind.traits.file == .media, let path = item.file else { return [] }
        let version = "\(item.fileBytes ?? 0) \(File.modified(path)?.microseconds ?? 0)"
        return try await cached("embedded chapters", version: version, of: key) {
            try await Self.probes.run { try await blocking { (try? SoundFile(path: path).chapters) ?? [] } }
        }
    }

    private func companion<Value: Codable & Sendable>(
        _ role: String, at url: String, of key: ItemKey, _ origin: MediaOrigin,
        read: ([UInt8]) throws(FeedError) -> [Value]
    ) async throws -> [Value] {
        try await cached(role, version: url, of: key) {
            let bytes = try await origin.contents(of: url, limit: Self.companionLimit, client: library.client)
            do throws(FeedError) { return try read(bytes) } catch {
                throw LibraryError.unreadable(WebAddress(url), error)
            }
        }
    }

    /// - Parameter version: Differs when the values have to be made again.
    private func cached<Value: Codable & Sendable>(
        _ role: String, version: String, of key: ItemKey, make: () async throws -> [Value]
    ) async throws -> [Value] {
        let stored: String? = try await library.database.read {
            try $0.value("SELECT json FROM companion WHERE item_id = \(key) AND role = \(role) AND url = \(version)")
        }
        if let stored { return try PackedColumn.decode(stored) }
        let values = try await make()
        do {
            try await library.database.write(.relaxed) {
                try $0.run(
                    "REPLACE INTO companion VALUES (\(key), \(role), \(version), \(try PackedColumn.encode(values)))")
            }
        } catch  where error.isStorageTrouble {
            // Listening must go on working when the disk is full.
        }
        return values
    }
}
