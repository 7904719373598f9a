import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

extension Job.Kind {
    static let fetchTranscript = Job.Kind(rawValue: "fetch transcript")
}

/// Fetches publishers' transcripts, one at a time from each host.
struct TranscriptFetcher: JobHandler {
    /// An import may queue thousands, and the list is read again after every commit.
    private static let listLimit = 40

    let kind = Job.Kind.fetchTranscript
    let title = Message("Fetching a transcript")
    let limitPerUser = 2
    let limitPerHost = 1

    let library: Library

    func jobs(where isDue: SQL, in db: Connection) throws -> [Job] {
        try db.all(
            """
            SELECT j.item_id, details ->> '$.transcripts[0].url' FROM job j CROSS JOIN item i ON i.id = j.item_id
            WHERE \(isDue) ORDER BY j.due_at, j.item_id LIMIT \(Self.listLimit)
            """
        ) { Job(id: Job.ID(kind, try $0.next()), host: WebAddress($0.optional() ?? "").host) }
    }

    /// Nobody asked for it, so a transcript that cannot be had is noted and bothers nobody.
    func run(_ job: Job, backoff: HostBackoff) async throws {
        let key = job.id.item
        do {
            let isHeld = try await library.database.read {
                try $0.exists("SELECT 1 FROM user_item WHERE item_id = \(key) AND removed = 0")
            }
            if isHeld { try await fetch(key, backoff: backoff) }
            try await library.database.writeInBulk { try JobStore(db: $0).remove(job.id) }
        } catch let error where !(error is CancellationError || error.isStorageTrouble) {
            try await library.database.writeInBulk { db in
                try JobStore(db: db).recordFailure(error, of: job.id, now: library.now())
                guard try db.run("DELETE FROM job WHERE \(job.id.matches) AND state = \(Job.State.failed)") > 0 else {
                    return
                }
                try db.run("INSERT OR IGNORE INTO transcript (item_id, version, is_complete) VALUES (\(key), '', 0)")
            }
        }
    }

    /// Stores the first that can be read of those that suit the show best, unless the item has its transcript already.
    ///
    /// - Returns: Its cues, if it has fetched any.
    @discardableResult
    func fetch(_ key: ItemKey, backoff: HostBackoff = HostBackoff()) async throws -> [TranscriptFile.Cue]? {
        let (files, origin, stored) = try await library.database.read { db in
            let details: EpisodeDetails? = try db.value(
                "SELECT details FROM item WHERE id = \(key) AND kind = \(Item.Kind.episode)"
            ).map(PackedColumn.decode)
            return (
                details?.transcripts ?? [], try MediaOrigin(of: key, in: db),
                try TranscriptStore(db: db).record(of: key)
            )
        }
        let choices = files.suiting(language: origin.language).prefix(3)
        let urls = choices.map(\.url)
        // An address may hold a password, or a token that changes with each reading of the feed.
        let version = String(Digest.of(Array(urls.map { WebAddress($0).path }.joined().utf8)))
        guard !urls.isEmpty, stored?.origin == nil || stored?.origin == .publisher && stored?.version != version else {
            return nil
        }

        var firstError: (any Error)?
        for file in choices {
            do {
                let cues = try await read(file, of: key, from: origin, backoff: backoff)
                try await store(cues, version: version, of: key)
                return cues
            } catch let error where !(error is CancellationError) {
                firstError = firstError ?? error
            }
        }
        if let firstError, stored?.origin == nil { throw firstError }
        return nil
    }

    private func read(_ file: Transcript, of key: ItemKey, from origin: MediaOrigin, backoff: HostBackoff) async throws
        -> [TranscriptFile.Cue]
    {
        let url = file.url
        // Release 0.1.0 kept its copy there, and the publisher may be gone since.
        let kept: String? = try await library.database.read {
            try $0.value("SELECT json FROM companion WHERE item_id = \(key) AND role = 'transcript' AND url = \(url)")
        }
        if let kept { return try PackedColumn.decode(kept) }
        let address = WebAddress(url)
        try backoff.checkNotThrottled(by: address)
        do {
            let bytes = try await origin.contents(of: url, limit: Playback.companionLimit, client: library.client)
            let cues = try await CrashGuard.parsing { try await blocking { try TranscriptFile.read(bytes) } }
            // Servers send their error pages with a 200.
            let isErrorPage = MediaCheck.isWebPage(bytes) && cues.allSatisfy { $0.startSeconds == nil }
            guard !isErrorPage || file.type?.contains("html") != false else {
                throw FeedError.malformed(Message("it is a web page, not a transcript"))
            }
            return cues
        } catch let error as FeedError {
            throw LibraryError.unreadable(address, error)
        } catch let error as FetchError where error.status == 429 {
            backoff.noteRefusal(error, by: address)
            throw error
        }
    }

    private func store(_ cues: [TranscriptFile.Cue], version: String, of key: ItemKey) async throws {
        do {
            try await library.database.writeInBulk { db in
                let store = TranscriptStore(db: db)
                guard try store.record(of: key)?.origin != .machine else { return }
                let record = TranscriptStore.Record(
                    origin: cues.isEmpty ? nil : .publisher, version: version, isComplete: !cues.isEmpty)
                try store.replace(with: cues, record, of: key)
                try db.run("DELETE FROM companion WHERE item_id = \(key) AND role = 'transcript'")
            }
        } catch  where error.isStorageTrouble {
            // Listening must go on working when the disk is full.
        }
    }
}
