import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// Takes one queued download to its end, and records how that went.
struct DownloadWorker: Sendable {
    let library: Library
    let user: User
    let backoff: HostBackoff

    /// Waits while another process has the download, and then finds it done or takes over.
    func download(_ id: String, progress: @escaping @Sendable (Int, Int?) -> Void) async throws -> LibraryItem {
        let items = library.items(of: user)
        let partial = try await claim(id, progress: progress)
        let (key, item) = try await items.read { reader in
            let key = try reader.key(of: id)
            return (key, try reader.item(key))
        }
        do {
            if item.file == nil {
                try await transfer(of: item, key: key, into: partial, progress: progress).run()
                try await store(partial, as: item, key: key)
            }
            try await library.database.write(.relaxed) { db in
                try JobStore(db: db).remove(Job.ID(.download, key))
                // It may have been looked for between its row and its rename.
                try db.run("UPDATE file SET is_missing = 0 WHERE item_id = \(key)")
                try RenditionStore(db: db, folder: library.folder).requestWanted(of: key, now: library.now())
                try TranscriptStore(db: db).requestPublishers(of: key)
            }
            try await blocking(partial.discard)
        } catch let error where !(error is CancellationError) {
            // The part stays only if it can be resumed. Failures here must not hide the first error.
            if partial.version?.validator == nil { try? await blocking(partial.discard) }
            try? await library.database.write(.relaxed) {
                try JobStore(db: $0).recordFailure(error, of: Job.ID(.download, key), now: library.now())
            }
            throw error
        }
        return try await items.read { try $0.item(key) }
    }

    private func claim(_ id: String, progress: (Int, Int?) -> Void) async throws -> PartialFile {
        let path = PartialFile.path(of: id, in: library.folder)
        while true {
            if let partial = try await blocking({ try PartialFile(claiming: id, in: library.folder) }) {
                return partial
            }
            if let size = File.size(path) { progress(size, PartialFile.version(at: path)?.length) }
            try await Task.sleep(for: .milliseconds(100))
        }
    }

    private func transfer(
        of item: LibraryItem, key: ItemKey, into partial: PartialFile, progress: @escaping @Sendable (Int, Int?) -> Void
    ) async throws -> MediaTransfer {
        let origin = try await library.database.read { try MediaOrigin(of: key, in: $0) }
        let address = try await library.services().downloadAddress(of: item.metadata) ?? origin.vetted(origin.mediaURL)
        return MediaTransfer(
            client: library.client, backoff: backoff, partial: partial, address: address,
            content: item.kind.traits.file ?? .media,
            credentials: origin.credentials, claimedLength: origin.claimedLength, diskReserve: library.diskReserve,
            idleTimeout: library.downloadIdleTimeout, progress: progress)
    }

    /// The row comes before the rename: a crash in between leaves a whole part, never a file that nobody knows of.
    private func store(_ partial: PartialFile, as item: LibraryItem, key: ItemKey) async throws {
        let sample = try await blocking {
            let file = try partial.open()
            try file.synchronize()
            return try file.read(upTo: MediaCheck.sampleLength)
        }
        let (path, size) = (
            FileNames.path(for: item, extension: MediaCheck.fileExtension(sample: sample, item: item.metadata)),
            partial.size
        )
        let book = item.kind.traits.file == .book ? try await checkedBook(in: partial, as: item) : nil
        let file = ItemFile(path: path, size: size, origin: .download, format: book?.format)
        try await library.database.write { db in
            // Adverts make each download differ, so what was made from an earlier one no longer fits.
            try library.housekeeping.deleteDownloads(
                where: "item_id = \(key) AND variant != \(ItemFile.original)", in: db)
            try RenditionStore(db: db, folder: library.folder).forgetFailures(of: key)
            try FileStore(db: db).add(file, to: key, at: library.now())
        }
        try await blocking { try File.move(partial.path, to: library.folder.path(path)) }
        guard let book else { return }
        try await library.database.write(.relaxed) {
            try BookStore(db: $0, user: user, now: library.now()).setContent(
                of: key, hash: book.hash, format: book.format)
        }
    }

    private func checkedBook(in partial: PartialFile, as item: LibraryItem) async throws -> ScannedBook? {
        do {
            return try await CrashGuard.parsing {
                try await blocking { try ScannedBook(path: partial.path, name: "book.epub") }
            }
        } catch let error as BookError {
            // It is complete, so resuming it would only fail again.
            try await blocking(partial.discard)
            throw error.about(WebAddress(item.mediaURL ?? ""))
        }
    }
}

extension Error {
    var isDiskFull: Bool {
        if case .diskFull? = self as? LibraryError { return true }
        return (self as? FileError)?.isDiskFull == true || (self as? DatabaseError)?.isDiskFull == true
    }

    /// Whether the library could not be written to, as opposed to a fault in Satchel.
    package var isStorageTrouble: Bool {
        isDiskFull || (self as? DatabaseError)?.isUnwritable == true || (self as? FileError)?.code == EROFS
    }
}
