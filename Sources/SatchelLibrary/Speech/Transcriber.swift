import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelFormats
import SatchelModel

extension Job.Kind {
    static let transcribe = Job.Kind(rawValue: "transcribe")
}

/// Gives a recording its transcript: the publisher's if there is one, else an engine's, which is stored piece by piece.
struct Transcriber: JobHandler {
    /// In seconds. As WAV it is 10 MB, well within what servers take.
    private static let pieceLength = 300.0
    private static let pauseWindow = 20.0

    let kind = Job.Kind.transcribe
    let title = Message("Transcribing")
    let limitPerUser = 1

    let library: Library

    /// They are nobody's, so that they share one turn. What a person has asked for comes before what a rule has.
    func jobs(where isDue: SQL, in db: Connection) throws -> [Job] {
        try db.all(
            "SELECT j.item_id FROM job j WHERE \(isDue) ORDER BY j.user_id IS NULL, j.queued_at, j.item_id LIMIT 1"
        ) {
            Job(id: Job.ID(kind, try $0.next()))
        }
    }

    func run(_ job: Job, backoff _: HostBackoff) async throws {
        let holder = try await library.database.read { db in
            try db.first(
                "SELECT id, name FROM user JOIN user_item ON user_id = id WHERE item_id = \(job.id.item) AND removed = 0 ORDER BY id"
            ) { try User(&$0) }
        }
        do {
            if let holder { try await transcribe(job.id.item, for: holder) { _, _ in } }
            try await library.database.write { try JobStore(db: $0).remove(job.id) }
        } catch let error where !Task.isCancelled {
            try await library.database.write {
                try JobStore(db: $0).recordFailure(error, of: job.id, now: library.now())
            }
        }
    }

    /// Goes on from wherever an earlier try has stopped.
    func transcribe(_ key: ItemKey, for user: User, progress: BatchProgress) async throws {
        var publishersError: (any Error)?
        do {
            try await TranscriptFetcher(library: library).fetch(key)
        } catch let error where !(error is CancellationError) {
            publishersError = error
        }
        let stored = try await record(of: key)
        let local = try await stored?.origin == .machine ? Recording(of: key, for: user, in: library) : nil
        if let stored, stored.isComplete, local?.version ?? stored.version == stored.version { return }

        let engine: any SpeechEngine
        do { engine = try await library.speech.engine() } catch { throw publishersError ?? error }
        let recording = try await downloaded(key, for: user)
        while let record = try await addPiece(of: recording, to: key, with: engine) {
            progress(Int(record.doneSeconds), Int(record.totalSeconds))
        }
    }

    /// A stream would not do, since adverts are inserted anew for each listener.
    private func downloaded(_ key: ItemKey, for user: User) async throws -> Recording {
        if let recording = try await Recording(of: key, for: user, in: library) { return recording }
        let item = try await library.items(of: user).read { try $0.item(key) }
        let downloads = library.downloads(of: user)
        if let failure = try await downloads.run(downloads.enqueue(item.id)).failures.first { throw failure.error }
        guard let recording = try await Recording(of: key, for: user, in: library) else {
            throw LibraryError.notDownloaded(title: item.title)
        }
        return recording
    }

    /// Nil if there was none left.
    private func addPiece(of recording: Recording, to key: ItemKey, with engine: any SpeechEngine) async throws
        -> TranscriptStore.Record?
    {
        let turn = try await waitForTurn()
        defer { withExtendedLifetime(turn) {} }
        let stored = try await record(of: key)
        let isResumed = stored?.origin == .machine && stored?.version == recording.version
        var record =
            (isResumed ? stored : nil)
            ?? TranscriptStore.Record(
                origin: .machine, version: recording.version, isComplete: false, totalSeconds: recording.seconds)
        guard !record.isComplete else { return nil }

        let began = ContinuousClock.now
        let start = record.doneSeconds
        let part = recording.part(at: start)
        var clip = try await recording.clip(from: start, length: Self.pieceLength)
        // The stated length of an MP3 file may be a guess, so only the sound itself says where the last part ends.
        let isLastPart = part.end >= recording.seconds
        let endsPart = clip.seconds < Self.pieceLength - 1 || !isLastPart && start + clip.seconds >= part.end
        if !endsPart { clip.endAtPause(within: Self.pauseWindow) }
        let cues = SpeechSegment.cues(
            of: try await engine.speech(in: clip, startingAt: start, language: recording.language))

        record.doneSeconds = endsPart ? part.end : start + clip.seconds
        record.isComplete = endsPart && isLastPart
        record.workSeconds += began.duration(to: .now).timeInterval
        try await library.database.write { [record] db in
            let store = TranscriptStore(db: db)
            try isResumed ? store.append(cues, record, to: key) : store.replace(with: cues, record, of: key)
            try db.run(
                "UPDATE job SET progress = \(Int(record.doneSeconds)), failures = 0, error = NULL WHERE \(Job.ID(kind, key).matches)"
            )
        }
        return record
    }

    private func record(of key: ItemKey) async throws -> TranscriptStore.Record? {
        try await library.database.read { try TranscriptStore(db: $0).record(of: key) }
    }

    /// One piece at a time, among the server and all commands. The turn lasts as long as the file is open.
    private func waitForTurn() async throws -> File {
        let path = library.folder.path("cache/speech-turn")
        try File.createFolder(File.parent(of: path))
        while true {
            let file = try File(path, flags: O_RDONLY | O_CREAT)
            if file.tryLock() { return file }
            try await Task.sleep(for: .milliseconds(200))
        }
    }
}
