import SQLite
import SatchelBase
import SatchelFiles

extension Job.Kind {
    /// Its progress is the number of sections that have been indexed.
    static let index = Job.Kind(rawValue: "index")
}

/// Indexes the text of books, a few megabytes at a time, after they have been added or fetched.
package struct BookIndexer: JobHandler {
    /// How many of the books that wait behind one may be written with it.
    private static let companionLimit = 100

    let kind = Job.Kind.index
    let title = Message("Reading a book's text")
    let limitPerUser = 1

    let library: Library
    /// How many of the owner's books are listed at once. The runner asks ten times a second, and a folder has thousands.
    var ownersLimit = Int.max

    /// How many books are waiting.
    package func backlog() async throws -> Int {
        try await library.database.read { try $0.value("SELECT count(*) FROM \(waiting(where: isDueNow))") ?? 0 }
    }

    package func catchUp(progress: BatchProgress? = nil) async throws {
        try await library.jobs.runDue(for: self, progress: progress)
    }

    /// While the owner's folders are being read, the processors are better spent on listing their books.
    func jobs(where isDue: SQL, in db: Connection) throws -> [Job] {
        // The owner's id is spelled out, so that SQLite sees that the index `book_of_others` fits.
        let ofOthers: SQL = "SELECT item_id FROM book WHERE owner_id != 1"
        let others = try books(where: "\(isDue) AND j.item_id IN (\(ofOthers))", in: db)
        guard !library.folderScans.isAnyRunning else { return others }
        return try others + books(where: "\(isDue) AND b.owner_id = \(User.owner.id)", limit: ownersLimit, in: db)
    }

    /// FTS5 takes one large write far sooner than many small ones, so a short book takes the next ones along.
    func run(_ job: Job, backoff _: HostBackoff) async throws {
        let batch = VolumeBatch(database: library.database)
        try await read(job, into: batch)
        for companion in try await companions(of: job) {
            guard await !batch.hasWritten else { break }
            try await CrashGuard.running(companion, in: library.database) { try await read(companion, into: batch) }
        }
        try await batch.write()
    }

    private var isDueNow: SQL { JobStore.isDue(kind, at: library.now()) }

    /// For `FROM`. A book takes the turn of the user who added it, and waits while it has no file.
    private func waiting(where condition: SQL) -> SQL {
        """
        job j CROSS JOIN book b ON b.item_id = j.item_id
        JOIN user ON user.id = coalesce((SELECT id FROM user WHERE id = b.owner_id), \(User.owner.id))
        WHERE \(condition) AND EXISTS (SELECT 1 FROM file f WHERE f.item_id = j.item_id AND problem IS NULL)
        """
    }

    private func books(where condition: SQL, limit: Int = .max, in db: Connection) throws -> [Job] {
        try db.all(
            "SELECT j.item_id, user.id, user.name, j.crashes > 0 FROM \(waiting(where: condition)) LIMIT \(limit)"
        ) {
            Job(id: Job.ID(kind, try $0.next()), user: try User(&$0), isSuspect: try $0.next())
        }
    }

    /// A suspect neither has companions nor is one.
    private func companions(of job: Job) async throws -> [Job] {
        guard !job.isSuspect else { return [] }
        return try await library.database.read { db in
            try books(
                where: "\(isDueNow) AND user.id = \(job.user?.id) AND j.item_id != \(job.id.item) AND j.crashes = 0",
                limit: Self.companionLimit, in: db)
        }
    }

    /// A book whose text cannot be read is still found by its title, and its job says what is wrong.
    private func read(_ job: Job, into batch: VolumeBatch) async throws {
        do {
            try await hashIfNeeded(job.id.item)
            while let cursor = try await cursor(of: job.id) {
                guard let path = cursor.path else { return try await batch.add(.none, at: cursor) }
                let hasMore = try await BookText(path: path).withSections(from: cursor.section) { texts in
                    try await batch.add(texts, at: cursor)
                    return texts.hasMore
                }
                guard hasMore else { return }
                try await batch.write()
            }
        } catch let error as BookError {
            try await library.database.write(.relaxed) {
                try JobStore(db: $0).recordFailure(error, of: job.id, now: library.now())
            }
        }
    }

    /// A scan does not read the files of a Calibre library through, so their hashes are made here. A book that was
    /// waiting for that content, such as one from an export, is then merged into it.
    private func hashIfNeeded(_ key: ItemKey) async throws {
        let unhashed = try await library.database.read { db in
            try db.first("SELECT source FROM book WHERE item_id = \(key) AND hash IS NULL") { row in
                (source: row.optional(String.self), path: try BookContents(of: key, in: library, db).main?.path)
            }
        }
        guard let unhashed, let path = unhashed.path,
            let hash = try? await blocking({ try Digest.ofFile(at: path).hash })
        else { return }
        try await library.database.writeInBulk { db in
            guard
                try db.run("UPDATE book SET hash = \(hash) WHERE item_id = \(key) AND source IS \(unhashed.source)") > 0
            else { return }
            let twins: [ItemKey] = try db.values(
                """
                SELECT item_id FROM book b WHERE hash = \(hash) AND item_id != \(key) AND listing IS NULL
                    AND NOT EXISTS (SELECT 1 FROM file WHERE item_id = b.item_id AND origin = 'folder')
                    AND +owner_id = \(User.owner.id)
                """)
            for twin in twins {
                let merge = BookMerge(db: db, now: library.now(), source: twin, target: key)
                if try merge.isDiscreet { try merge.run() }
            }
        }
    }

    /// Nil when the job is done.
    private func cursor(of job: Job.ID) async throws -> VolumeBatch.Cursor? {
        try await library.database.read { db in
            guard let section = try JobStore(db: db).progress(of: job) else { return nil }
            let contents = try BookContents(of: job.item, in: library, db)
            guard contents.main != nil else { throw BookError.unreadable(Message("its file is missing")) }
            return try db.first(
                """
                SELECT hash, title || ' ' || coalesce(creators, '') FROM book JOIN item ON id = item_id
                WHERE item_id = \(job.item)
                """
            ) {
                .init(job: job, hash: $0.optional(), heading: try $0.next(), path: contents.textPath, section: section)
            }
        }
    }
}
