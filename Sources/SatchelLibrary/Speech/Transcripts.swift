import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// How an item's transcript stands.
package struct TranscriptStatus: Encodable, Sendable {
    package enum State: String, Encodable, Sendable {
        case none, waiting, failed, ready
    }

    package var state = State.none
    package var origin: TranscriptOrigin?
    /// Of the recording, once a machine has begun.
    package var doneSeconds: Double?
    package var totalSeconds: Double?
    /// Of work, at the pace so far.
    package var secondsLeft: Double?
    package var error: ErrorRecord?
    package var code: ErrorCode?
}

/// The transcripts of one user's episodes and audiobooks.
package struct Transcripts: Sendable {
    let library: Library
    let user: User

    /// What there is of it. The publisher's is fetched if it has not been.
    package func cues(of id: String) async throws -> [TranscriptFile.Cue] {
        let key = try await library.items(of: user).read { try $0.key(of: id) }
        if let fetched = try await TranscriptFetcher(library: library).fetch(key) { return fetched }
        return try await library.database.read { try TranscriptStore(db: $0).cues(of: key) }
    }

    /// - Parameter part: Of an audiobook, from 0. Its times then start with that file.
    package func webVTT(of id: String, part: Int? = nil) async throws -> String {
        var cues = try await cues(of: id)
        let item = try await library.items(of: user).item(id)
        guard !cues.isEmpty else {
            throw LibraryError.notFound(Message("\"{title}\" has no transcript", ["title": item.title]))
        }
        if let part, let lengths = item.book?.parts?.map({ $0.durationSeconds ?? 0 }), lengths.indices.contains(part) {
            let start = lengths.prefix(part).reduce(0, +)
            cues = cues.map { $0.shifted(by: -start) }.filter { (0..<lengths[part]).contains($0.startSeconds ?? -1) }
        }
        return WebVTT.text(of: cues, from: try await status(of: id).origin)
    }

    package func status(of id: String) async throws -> TranscriptStatus {
        try await library.items(of: user).read { reader in
            let key = try reader.key(of: id)
            let record = try TranscriptStore(db: reader.db).record(of: key)
            let job = try reader.db.first("SELECT state, error FROM job WHERE \(Job.ID(.transcribe, key).matches)") {
                (state: try $0.next(Job.State.self), error: $0.optional(ErrorRecord.self))
            }
            var status = TranscriptStatus(origin: record?.origin)
            if let record, record.origin == .machine, !record.isComplete, record.doneSeconds > 0 {
                status.doneSeconds = record.doneSeconds
                status.totalSeconds = record.totalSeconds
                status.secondsLeft =
                    (max(record.totalSeconds - record.doneSeconds, 0) * record.workSeconds / record.doneSeconds)
                    .rounded()
            }
            status.state =
                job?.state == .queued
                ? .waiting : record?.isComplete == true ? .ready : job?.state == .failed ? .failed : .none
            status.error = job?.state == .paused ? nil : job?.error
            status.code = status.error?.errorCode
            return status
        }
    }

    /// Has an item transcribed in the background. For a show, it fetches all that its publisher has, and uses no engine.
    package func request(_ id: String) async throws {
        let (key, item) = try await lookUp(id)
        guard item.kind != .show else { return try await requestPublishers(under: key, named: item.title) }
        if item.episode?.transcripts == nil, item.transcriptOrigin == nil { _ = try await library.speech.engine() }
        try await library.database.write {
            try JobStore(db: $0).enqueue(Job.ID(.transcribe, key), for: user.id, now: library.now())
        }
    }

    /// What is done stays, and `request` goes on from there. No rule starts it again.
    package func cancel(_ id: String) async throws {
        let (key, _) = try await lookUp(id)
        let job = Job.ID(.transcribe, key)
        try await library.database.write { db in
            guard try user.isOwner || !db.exists("SELECT 1 FROM job WHERE \(job.matches) AND user_id != \(user.id)")
            else {
                throw LibraryError.forbidden(Message("someone else has asked for this transcript"))
            }
            _ = try JobStore(db: db).pause(job)
        }
    }

    /// Drops a machine's transcript, so that it can be made again. It throws first if there is no engine to do that.
    package func discardMachines(_ id: String) async throws {
        let (key, item) = try await lookUp(id)
        guard item.transcriptOrigin == .machine else { return }
        _ = try await library.speech.engine()
        try await library.database.write { try TranscriptStore(db: $0).delete(of: key) }
    }

    /// Does now what `request` would, and returns the items that are then searchable.
    ///
    /// - Parameter progress: In seconds of a recording, or in episodes of a show.
    package func transcribe(_ id: String, progress: @escaping BatchProgress) async throws -> (
        done: [LibraryItem], failures: [Failure]
    ) {
        let (key, item) = try await lookUp(id)
        guard item.kind == .show else {
            try await Transcriber(library: library).transcribe(key, for: user, progress: progress)
            return ([try await library.items(of: user).item(id)], [])
        }
        let episodes = try await library.database.read {
            try episodesWithTranscripts(under: key, named: item.title, in: $0)
        }
        let backoff = HostBackoff()
        var done: [LibraryItem] = []
        var failures: [Failure] = []
        for (index, episode) in episodes.enumerated() {
            do {
                try await TranscriptFetcher(library: library).fetch(episode, backoff: backoff)
                done.append(try await library.items(of: user).read { try $0.item(episode) })
            } catch let error where !(error is CancellationError) {
                failures.append(Failure(error))
            }
            progress(index + 1, episodes.count)
        }
        return (done, failures)
    }

    private func lookUp(_ id: String) async throws -> (ItemKey, LibraryItem) {
        try await library.items(of: user).read { reader in
            let key = try reader.key(of: id)
            let item = try reader.item(key)
            guard item.kind == .show || item.kind.traits.opensIn == .player else {
                throw LibraryError.wrongKind(item.kind)
            }
            return (key, item)
        }
    }

    private func requestPublishers(under show: ItemKey, named title: String) async throws {
        try await library.database.write { db in
            for key in try episodesWithTranscripts(under: show, named: title, in: db) {
                try db.run("DELETE FROM transcript WHERE item_id = \(key) AND origin IS NULL")
                try TranscriptStore(db: db).requestPublishers(of: key, isUrgent: false)
            }
        }
    }

    private func episodesWithTranscripts(under show: ItemKey, named title: String, in db: Connection) throws
        -> [ItemKey]
    {
        let keys: [ItemKey] = try db.values(
            """
            SELECT id FROM user_item u CROSS JOIN item ON id = item_id
            WHERE user_id = \(user.id) AND u.parent_id = \(show) AND removed = 0 AND details ->> 'transcripts' IS NOT NULL
            """)
        guard !keys.isEmpty else {
            throw LibraryError.notFound(
                Message(
                    "the publisher of \"{title}\" offers no transcripts; transcribe its episodes one by one",
                    ["title": title]))
        }
        return keys
    }
}
