import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// Stores recordings that a user has given to the library as one audiobook.
struct AudiobookUpload: Sendable {
    private struct Recording: Sendable {
        let source: FileToImport
        let file: ItemFile
        let fingerprint: String
    }

    /// Files that are dropped together arrive one by one. One joins a book with its tags that began this recently.
    private static let joiningPeriod: TimeInterval = 3600

    let library: Library
    let user: User

    /// - Parameter files: In order, as far as their names tell.
    func add(_ files: [FileToImport], named name: String) async throws -> AddReport {
        let (recordings, tags) = try await blocking { try examine(files) }
        let fingerprint = try await blocking {
            try AudiobookSource.fingerprint(of: recordings.map { ($0.source.path, $0.file.size) })
        }
        let known = try await library.database.read { try knownBook(fingerprint, in: $0) }
        let key: ItemKey
        if let known, known.hasFiles {
            key = known.key
        } else {
            let source = AudiobookSource(location: name)
            key = try await keep(recordings, from: source, tags: tags, fingerprint: fingerprint, as: known?.key)
            if FFmpeg.isInstalled { try await library.audiobookProber.probe(key) }
        }
        return try await library.database.write { db in
            let isBack = try ChangeWriter(db: db, user: user, now: library.now()).restoreIfRemoved(key)
            let item = try ItemReader(db: db, user: user, folder: library.folder).item(key)
            return AddReport(AddReport.Entry(item: item, isNew: isBack || known == nil))
        }
    }

    /// Throws unless ffprobe, if there is one, can read every file. This call blocks.
    private func examine(_ files: [FileToImport]) throws -> ([Recording], tags: BookMetadata) {
        var tracks: [Audiobook.Track] = []
        for file in files where FFmpeg.isInstalled {
            guard let sound = try? SoundFile(path: file.path), sound.isWhole else {
                let reason = Message("it is cut off, or ffprobe finds no sound in it")
                throw BookError.damaged(files.count > 1 ? reason.about(file.name) : reason)
            }
            tracks.append(Audiobook.Track(sound, named: file.name))
        }
        let recordings = try files.enumerated().map { part, file in
            let size = File.size(file.path) ?? 0
            let isNamed = AudiobookName.fileExtensions.contains(file.name.fileExtension)
            let path = FileNames.uploadPath(
                title: file.name.withoutFileExtension,
                extension: isNamed ? file.name.fileExtension : file.format?.rawValue ?? "mp3")
            return Recording(
                source: file, file: ItemFile(path: path, size: size, origin: .upload, part: part),
                fingerprint: try AudiobookSource.fingerprint(of: [(file.path, size)]))
        }
        return (recordings, Audiobook(tracks).metadata)
    }

    /// The user's audiobook that is these recordings, or has the one of them as a part.
    private func knownBook(_ fingerprint: String, in db: Connection) throws -> (key: ItemKey, hasFiles: Bool)? {
        let holders: SQL = "SELECT item_id FROM file WHERE origin = 'upload' AND stamp = \(fingerprint)"
        let key =
            try db.book(of: user, where: "hash = \(fingerprint)")
            ?? db.book(of: user, where: "b.item_id IN (\(holders))")
        return try key.map { ($0, try FileStore(db: db).mainFile(of: $0, in: library.folder) != nil) }
    }

    /// The copies are on disk before their rows, so that a crash leaves no book without its files.
    private func keep(
        _ recordings: [Recording], from source: AudiobookSource, tags: BookMetadata, fingerprint: String,
        as known: ItemKey?
    ) async throws -> ItemKey {
        var isStored = false
        defer {
            for recording in recordings where !isStored { try? File.delete(library.folder.path(recording.file.path)) }
        }
        try await blocking {
            for recording in recordings { try recording.source.keep(library.folder.path(recording.file.path)) }
        }
        let parts = recordings.map { BookDetails.Part(durationSeconds: nil, bytes: $0.file.size) }
        let record = try source.record(tags: tags, parts: parts)
        let mayJoin = recordings.count == 1 && tags.title != nil && recordings.first?.file.path.fileExtension != "m4b"

        let key = try await library.database.write { db in
            let begun = try known == nil && mayJoin ? recentUpload(like: record, in: db) : nil
            let key = try known ?? begun ?? BookStore(db: db, user: user, now: library.now()).create(record)
            let earlier = try begun.map { try FileStore(db: db).files(of: $0) } ?? []
            for recording in recordings {
                var file = recording.file
                file.part += earlier.count
                try FileStore(db: db).add(file, to: key, at: library.now())
                try db.run("UPDATE file SET stamp = \(recording.fingerprint) WHERE path = \(file.path)")
            }
            let all = try FileStore(db: db).files(of: key).compactMap { $0.locate(in: library.folder) }
            let whole = begun == nil ? fingerprint : try AudiobookSource.fingerprint(of: all)
            try AudiobookProber.enqueue(key, from: source, fingerprint: whole, at: library.now(), in: db)
            return key
        }
        isStored = true
        return key
    }

    private func recentUpload(like record: ItemRecord, in db: Connection) throws -> ItemKey? {
        try db.book(
            of: user,
            where: """
                b.title_key = \(TitleKey.of(record.item.title)) AND u.kind = \(Item.Kind.audiobook) AND u.removed = 0
                AND +owner_id = \(user.id) AND (SELECT creators FROM item WHERE id = b.item_id) IS \(record.creators)
                AND EXISTS (SELECT 1 FROM file WHERE item_id = b.item_id AND origin = 'upload' AND path NOT GLOB '*.m4b'
                    AND stored_at > \(library.now() - Self.joiningPeriod))
                """)
    }
}
