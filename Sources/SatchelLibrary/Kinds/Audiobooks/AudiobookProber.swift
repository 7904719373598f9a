import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

extension Job.Kind {
    static let probe = Job.Kind(rawValue: "probe")
}

/// Reads the tags, lengths and chapters of audiobooks with ffprobe. Without that program, its jobs wait.
package struct AudiobookProber: JobHandler {
    private struct Recording: Equatable, Sendable {
        let file: ItemFile
        let stamp: String?
    }

    /// Of its chapters in the table `companion`.
    static let chaptersRole = "book chapters"

    let kind = Job.Kind.probe
    let title = Message("Reading an audiobook's tags")
    let limitPerUser = 2

    let library: Library

    static func enqueue(
        _ key: ItemKey, from source: AudiobookSource, fingerprint: String, at now: Date, in db: Connection
    ) throws {
        try db.run(
            """
            UPDATE book SET hash = \(fingerprint), cover_path = \(source.cover), source = \(try PackedColumn.encode(source))
            WHERE item_id = \(key)
            """)
        try JobStore(db: db).enqueue(Job.ID(.probe, key), now: now)
    }

    package func catchUp(progress: BatchProgress? = nil) async throws {
        try await library.jobs.runDue(for: self, progress: progress)
    }

    /// While folders are being read, the processors are better spent on listing their books.
    func jobs(where isDue: SQL, in db: Connection) throws -> [Job] {
        guard FFmpeg.isInstalled, !library.folderScans.isAnyRunning else { return [] }
        return try db.all(
            """
            SELECT j.item_id, user.id, user.name, j.crashes > 0 FROM job j CROSS JOIN book b USING (item_id)
            JOIN user ON user.id = b.owner_id WHERE \(isDue)
            """
        ) { Job(id: Job.ID(kind, try $0.next()), user: try User(&$0), isSuspect: try $0.next()) }
    }

    func run(_ job: Job, backoff _: HostBackoff) async throws {
        try await probe(job.id.item)
    }

    func probe(_ key: ItemKey) async throws {
        let (source, recordings) = try await library.database.read { db in
            (
                try db.value("SELECT source FROM book WHERE item_id = \(key)", as: String.self),
                try self.recordings(of: key, in: db)
            )
        }
        var tracks: [Audiobook.Track] = []
        var files: [String: ItemFile] = [:]
        for file in recordings.map(\.file) {
            try Task.checkCancellation()
            guard let path = file.locate(in: library.folder)?.path else {
                // It is being moved, or its disk is away. The next scan says which.
                return try await library.database.write(.relaxed) { db in
                    try db.run("UPDATE file SET stamp = NULL WHERE item_id = \(key) AND origin = 'folder'")
                    try JobStore(db: db).remove(Job.ID(kind, key))
                }
            }
            guard let sound = try? await blocking({ try SoundFile(path: path) }), sound.isWhole else { continue }
            let name =
                file.origin == .upload ? FileNames.title(ofUpload: path) : File.name(of: path).withoutFileExtension
            tracks.append(Audiobook.Track(sound, named: name))
            files[path] = file
        }
        let book = Audiobook(tracks)
        let inOrder = book.tracks.compactMap { files[$0.path] }
        let parts = zip(book.tracks, inOrder).map { BookDetails.Part(durationSeconds: $0.seconds, bytes: $1.size) }
        let sidecars: AudiobookSource? = try source.map(PackedColumn.decode)
        let (record, chapters) = try await blocking {
            (
                try sidecars?.record(tags: book.metadata, parts: parts),
                sidecars?.edits?.chapters.nonEmpty ?? book.chapters
            )
        }
        let cues = try await blocking {
            SubtitleFiles.cues(in: sidecars?.subtitles ?? [], for: book.tracks.map { ($0.path, $0.seconds) })
        }
        try await library.database.writeInBulk { db in
            // A scan that has changed them meanwhile has queued the job again.
            guard try self.recordings(of: key, in: db) == recordings else { return }
            try JobStore(db: db).remove(Job.ID(kind, key))
            guard let record, !recordings.isEmpty else { return }
            try store(record, chapters: chapters, parts: inOrder, of: key, in: db)
            try TranscriptStore(db: db).setSubtitles(cues, of: key)
        }
    }

    private func recordings(of key: ItemKey, in db: Connection) throws -> [Recording] {
        try db.all("SELECT path, size, origin, stamp FROM file WHERE item_id = \(key) ORDER BY path") {
            Recording(
                file: ItemFile(path: try $0.next(), size: try $0.next(), origin: try $0.next()), stamp: $0.optional())
        }
    }

    /// - Parameter parts: The files that can be played, in order. Any other is named as damaged.
    private func store(_ record: ItemRecord, chapters: [Chapter], parts: [ItemFile], of key: ItemKey, in db: Connection)
        throws
    {
        let problem = ErrorRecord(BookError.damaged(Message("it is cut off, or ffprobe finds no sound in it")))
        try db.run("UPDATE file SET problem = \(problem) WHERE item_id = \(key)")
        for (part, file) in parts.enumerated() {
            try db.run("UPDATE file SET part = \(part), problem = NULL WHERE path = \(file.path) AND item_id = \(key)")
        }
        // A file that is still being copied cannot be read yet, so the book comes back once it can.
        let absence = FolderAbsence(db: db, now: library.now())
        guard !parts.isEmpty else { return try absence.remove(key) }
        try absence.restore(key)
        let books = BookStore(db: db, user: .owner, now: library.now())
        try keepPositions(
            in: key, from: books.stored(key)?.book?.parts ?? [], to: record.item.book?.parts ?? [], in: db)
        try books.update(key, to: record)
        try db.run(
            "REPLACE INTO companion VALUES (\(key), \(Self.chaptersRole), '', \(try PackedColumn.encode(chapters)))")
    }

    /// When parts come or go, a position stays at the same moment of the same file.
    private func keepPositions(
        in key: ItemKey, from old: [BookDetails.Part], to new: [BookDetails.Part], in db: Connection
    )
        throws
    {
        guard old != new else { return }
        let positions = try db.all(
            "SELECT id, name, position, position_at FROM user_item JOIN user ON id = user_id WHERE item_id = \(key) AND position > 0"
        ) { (user: try User(&$0), seconds: try $0.next(Double.self), time: try $0.next(Date.self)) }
        for (user, seconds, time) in positions {
            guard let moved = old.position(seconds, in: new), moved != seconds else { continue }
            // It is dated as the one that it corrects, so that it neither looks like listening nor beats a later one.
            try ChangeWriter(db: db, user: user, now: library.now()).apply(
                .position(seconds: moved), on: key, madeAt: time + 0.001)
        }
    }
}

extension [BookDetails.Part] {
    /// The same moment in another list of parts. Nil unless exactly one of those is the part that it is in.
    fileprivate func position(_ seconds: Double, in other: Self) -> Double? {
        guard let index = indices.last(where: { start(of: $0) <= seconds }),
            other.count(where: { $0 == self[index] }) == 1,
            let found = other.firstIndex(of: self[index])
        else { return nil }
        return seconds + (other.start(of: found) - start(of: index))
    }

    private func start(of index: Int) -> Double { prefix(index).reduce(0) { $0 + ($1.durationSeconds ?? 0) } }
}
