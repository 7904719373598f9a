import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelFormats
import SatchelModel

/// KOReader's progress sync, for one user. Between two devices it works for any document, even one that the library lacks.
package struct KOReaderSync: Sendable {
    /// As the protocol has it.
    package struct Progress: Codable, Sendable {
        private enum CodingKeys: String, CodingKey {
            case document, progress, percentage, device, timestamp
            case deviceID = "device_id"
        }

        package let document: String
        /// A page from 1, or an XPointer.
        let progress: String
        let percentage: Double
        let device: String
        var deviceID: String?
        /// In seconds since 1970.
        var timestamp: Int?
    }

    private struct Book: Sendable {
        let key: ItemKey
        let item: LibraryItem
        /// Of the device's copy.
        let format: BookFormat
        let locationTime: Date?
    }

    private static let textLimit = 4000

    let library: Library
    let user: User

    /// Stores it, and moves the place in the book that it is about. Returns its timestamp.
    package func receive(_ progress: Progress) async throws -> Int {
        let texts = [progress.document, progress.progress, progress.device, progress.deviceID ?? ""]
        guard texts.allSatisfy({ $0.utf8.count <= Self.textLimit }), !progress.document.isEmpty else {
            throw LibraryError.invalid(
                Message("a field is empty, or longer than {limit} bytes", ["limit": Self.textLimit]))
        }
        let book = try await book(withDigest: progress.document)
        let location = await location(of: progress, in: book)
        return try await library.database.write { db in
            var time = library.now()
            if let book, let location {
                let changes = ChangeWriter(db: db, user: user, now: time)
                try changes.perform(.location(location), on: book.key)
                if progress.percentage >= 1, !book.item.isPlayed { try changes.perform(.played(true), on: book.key) }
                time = try locationTime(of: book.key, in: db) ?? time
            }
            var stored = progress
            stored.timestamp = Int(time.timeIntervalSince1970)
            try db.run(
                "REPLACE INTO koreader_progress VALUES (\(user.id), \(progress.document), \(time), \(try PackedColumn.encode(stored)))"
            )
            return Int(time.timeIntervalSince1970)
        }
    }

    /// What a device last sent, unless the book has been read elsewhere since. Nil if it has been read nowhere.
    package func progress(of document: String) async throws -> Progress? {
        let sent = try await library.database.read { db in
            try db.first("SELECT at, json FROM koreader_progress WHERE user_id = \(user.id) AND digest = \(document)") {
                (time: try $0.next(Date.self), progress: try PackedColumn.decode($0.next()) as Progress)
            }
        }
        guard let book = try await book(withDigest: document), let location = book.item.location,
            let time = book.locationTime, time > sent?.time ?? .distantPast,
            let pointer = await pointer(to: location, in: book)
        else { return sent?.progress }
        var progress = Progress(
            document: document, progress: pointer, percentage: location.progress ?? 0, device: "Satchel",
            deviceID: "satchel")
        progress.timestamp = Int(time.timeIntervalSince1970)
        return progress
    }

    private func book(withDigest digest: String) async throws -> Book? {
        // KOReader gives up after two seconds, and a chore does the rest.
        try await KOReaderDocuments(library: library).catchUp(batchLimit: 3)
        return try await library.items(of: user).read { reader in
            let found = try reader.db.all(
                """
                SELECT item_id, format FROM koreader_document CROSS JOIN user_item USING (item_id)
                WHERE digest = \(digest) AND user_id = \(user.id) AND removed = 0 LIMIT 2
                """
            ) { (key: try $0.next(ItemKey.self), format: try $0.next(BookFormat.self)) }
            // Several books may have a file called `book.epub`.
            guard found.count == 1, let (key, format) = found.first else { return nil }
            return Book(
                key: key, item: try reader.item(key), format: format,
                locationTime: try locationTime(of: key, in: reader.db))
        }
    }

    private func locationTime(of key: ItemKey, in db: Connection) throws -> Date? {
        try db.value("SELECT location_at FROM user_item WHERE item_id = \(key) AND user_id = \(user.id)")
    }

    /// Nil if it is in a format whose places Satchel cannot follow.
    private func location(of progress: Progress, in book: Book?) async -> BookLocation? {
        guard let book, book.format.opening == .directly else { return nil }
        var location: BookLocation?
        if book.format.hasPages {
            location = Int32(progress.progress).map { BookLocation(section: max(Int($0), 1) - 1) }
        } else if let pointer = XPointer(progress.progress) {
            location = try? await library.books(of: user).withEPUB(book.item.id) { try $0.location(of: pointer) }
        }
        location?.progress = min(max(progress.percentage, 0), 1)
        location?.format = book.format == book.item.bookFormat ? nil : book.format
        return location
    }

    private func pointer(to location: BookLocation, in book: Book) async -> String? {
        guard location.format ?? book.item.bookFormat == book.format, book.format.opening == .directly else {
            return nil
        }
        guard !book.format.hasPages else { return String(location.section + 1) }
        return try? await library.books(of: user).withEPUB(book.item.id) { try $0.pointer(to: location)?.description }
    }
}
