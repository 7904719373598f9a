import SQLite
import SatchelBase
import SatchelFiles

/// Collects the words of books, and writes them to the index whenever it has a few megabytes.
///
/// A volume is the part of one book that is written at once, and in which words that stand far apart are found together.
actor VolumeBatch {
    /// A book, and how far its job had come when it was read.
    struct Cursor: Sendable {
        let job: Job.ID
        let hash: String?
        let heading: String
        /// Nil for a book that has no text to read.
        let path: String?
        let section: Int
    }

    private struct Volume: Sendable {
        /// What is recorded with it. If a job is stopped inside a chapter, that is indexed again, which does no harm.
        enum Outcome {
            case insideChapter
            case reached(section: Int)
            case finished
        }

        let cursor: Cursor
        var passages: [(locator: PassageStore.Locator, words: String)] = []
        var size = 0
        var outcome = Outcome.insideChapter
    }

    private static let sizeGoal = 4 << 20

    private let database: Database
    private var volumes: [Volume] = []
    private(set) var hasWritten = false

    init(database: Database) {
        self.database = database
    }

    func add(_ texts: SectionTexts, at cursor: Cursor) async throws {
        var volume = Volume(cursor: cursor)
        for (section, text) in zip(cursor.section..., texts.sections) {
            for piece in TextPieces(text) {
                if volume.size >= Self.sizeGoal { try await append(exchange(&volume, with: Volume(cursor: cursor))) }
                volume.passages.append(
                    (PassageStore.Locator(section: section, bytes: piece.startIndex), SearchWords.indexed(Array(piece)))
                )
                volume.size += piece.count
                await Task.yield()
            }
        }
        volume.outcome = texts.hasMore ? .reached(section: cursor.section + texts.sections.count) : .finished
        try await append(volume)
    }

    func write() async throws {
        guard let volumes = exchange(&volumes, with: []).nonEmpty else { return }
        try Task.checkCancellation()
        hasWritten = true
        try await database.writeInBulk { db in
            for volume in volumes { try Self.store(volume, in: db) }
        }
    }

    private func append(_ volume: Volume) async throws {
        volumes.append(volume)
        if volumes.reduce(0, { $0 + $1.size }) >= Self.sizeGoal { try await write() }
    }

    private static func store(_ volume: Volume, in db: Connection) throws {
        let cursor = volume.cursor
        let key = cursor.job.item
        let jobs = JobStore(db: db)
        // Another process may have indexed these sections, or the file may have changed.
        guard try jobs.progress(of: cursor.job) == cursor.section,
            try db.exists("SELECT 1 FROM book WHERE item_id = \(key) AND hash IS \(cursor.hash)")
        else { return }

        let passages = PassageStore(db: db)
        for (locator, words) in volume.passages { try passages.add(words, at: locator, of: key, from: .file) }
        let words = [SearchWords.indexed(Array(cursor.heading.utf8))] + volume.passages.map(\.words)
        try passages.addVolume(words.joined(separator: " "), of: key, from: .file)

        switch volume.outcome {
        case .insideChapter: break
        case .reached(let section): try jobs.setProgress(section, of: cursor.job)
        case .finished: try jobs.remove(cursor.job)
        }
    }
}
