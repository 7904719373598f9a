import SQLite
import SatchelBase
import SatchelFiles

extension Job.Kind {
    /// Its progress is the number of sections that have been indexed.
    static let index = Job.Kind(rawValue: "index")
}

/// Indexes the text of books, a few megabytes at a time, after they have been added or fetched.
package struct BookIndexer: JobHandler {
    /// A book, and how far its job had come when it was read.
    private struct Cursor: Sendable {
        let job: Job.ID
        let hash: String?
        let heading: String
        let path: String
        let section: Int
    }

    private typealias Piece = (locator: PassageStore.Locator, text: ArraySlice<UInt8>)

    /// How much text is written at once, and is searched for words that stand far apart.
    private static let volumeSize = 4 << 20

    let kind = Job.Kind.index
    let title = Message("Reading a book's text")
    let limitPerUser = 2

    let library: Library

    /// How many books are waiting.
    package func backlog() async throws -> Int {
        try await library.jobs.due(for: self).count
    }

    package func catchUp(progress: BatchProgress? = nil) async throws {
        try await library.jobs.runDue(for: self, progress: progress)
    }

    /// A book takes the turn of the user who added it, and waits while it has no file.
    func jobs(where isDue: SQL, in db: Connection) throws -> [Job] {
        try db.all(
            """
            SELECT j.item_id, user.id, user.name, j.crashes > 0 FROM job j CROSS JOIN book b ON b.item_id = j.item_id
            JOIN user ON user.id = coalesce((SELECT id FROM user WHERE id = b.owner_id), \(User.owner.id))
            WHERE \(isDue) AND EXISTS (SELECT 1 FROM file f WHERE f.item_id = j.item_id AND problem IS NULL)
            """
        ) { Job(id: Job.ID(kind, try $0.next()), user: try User(&$0), isSuspect: try $0.next()) }
    }

    /// A book whose text cannot be read is still found by its title, and its job says what is wrong.
    func run(_ job: Job, backoff _: HostBackoff) async throws {
        do {
            while let cursor = try await cursor(of: job.id) {
                try await BookText(path: cursor.path).withSections(from: cursor.section) {
                    try await index($0, at: cursor)
                }
            }
        } catch let error as BookError {
            try await library.database.write(.relaxed) {
                try JobStore(db: $0).recordFailure(error, of: job.id, now: library.now())
            }
        }
    }

    /// Nil when the job is done.
    private func cursor(of job: Job.ID) async throws -> Cursor? {
        try await library.database.read { db in
            guard let section = try JobStore(db: db).progress(of: job) else { return nil }
            guard let file = try FileStore(db: db).mainFile(of: job.item, in: library.folder) else {
                throw BookError.unreadable(Message("its file is missing"))
            }
            return try db.first(
                """
                SELECT hash, title || ' ' || coalesce(creators, '') FROM book JOIN item ON id = item_id
                WHERE item_id = \(job.item)
                """
            ) { Cursor(job: job, hash: $0.optional(), heading: try $0.next(), path: file.path, section: section) }
        }
    }

    /// If it is stopped between the volumes of one chapter, they are indexed again, which does no harm.
    private func index(_ texts: SectionTexts, at cursor: Cursor) async throws {
        let volumes = Self.volumes(of: texts.sections, from: cursor.section)
        for (number, volume) in volumes.enumerated() {
            try Task.checkCancellation()
            let passages = try await blocking {
                volume.map { (locator: $0.locator, words: SearchWords.indexed(Array($0.text))) }
            }
            let isLast = number == volumes.count - 1
            try await library.database.writeInBulk { db in
                guard try isCurrent(cursor, in: db) else { return }
                try store(passages, at: cursor, in: db)
                guard isLast else { return }
                if texts.hasMore {
                    try JobStore(db: db).setProgress(cursor.section + texts.sections.count, of: cursor.job)
                } else {
                    try JobStore(db: db).remove(cursor.job)
                }
            }
        }
    }

    /// There is at least one, though it may be empty.
    private static func volumes(of sections: [[UInt8]], from first: Int) -> [[Piece]] {
        var volumes: [[Piece]] = [[]]
        var size = 0
        for (section, text) in zip(first..., sections) {
            for piece in TextPieces(text) {
                if size >= volumeSize {
                    volumes.append([])
                    size = 0
                }
                volumes[volumes.count - 1].append((.offset(section: section, bytes: piece.startIndex), piece))
                size += piece.count
            }
        }
        return volumes
    }

    /// Another process may have indexed these sections, or the file may have changed.
    private func isCurrent(_ cursor: Cursor, in db: Connection) throws -> Bool {
        try JobStore(db: db).progress(of: cursor.job) == cursor.section
            && db.exists("SELECT 1 FROM book WHERE item_id = \(cursor.job.item) AND hash IS \(cursor.hash)")
    }

    private func store(
        _ passages: [(locator: PassageStore.Locator, words: String)], at cursor: Cursor, in db: Connection
    )
        throws
    {
        let store = PassageStore(db: db)
        for (locator, words) in passages { try store.add(words, at: locator, of: cursor.job.item, from: .file) }
        let heading = SearchWords.indexed(Array(cursor.heading.utf8))
        try store.addVolume(
            ([heading] + passages.map(\.words)).joined(separator: " "), of: cursor.job.item, from: .file)
    }
}
