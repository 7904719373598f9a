import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// Makes the renditions that have been asked for, the latest first, since that is what someone is listening to.
struct RenditionJobs: JobHandler {
    private struct Work: Sendable {
        let effects: SoundEffects
        let original: String
        let downloadTime: Date
    }

    let kind = Job.Kind.render
    let title = Message("Improving the sound")
    let limitPerUser = 1

    let library: Library

    func jobs(where isDue: SQL, in db: Connection) throws -> [Job] {
        try db.all(
            """
            SELECT j.item_id, user.id, user.name FROM job j JOIN user ON user.id = coalesce(j.user_id, \(User.owner.id))
            WHERE \(isDue) ORDER BY j.queued_at DESC
            """
        ) { Job(id: Job.ID(kind, try $0.next()), user: try User(&$0)) }
    }

    func run(_ job: Job, backoff _: HostBackoff) async throws {
        let key = job.id.item
        while let work = try await nextWork(of: job.id) {
            do {
                try await render(work, of: key)
            } catch let error where error is SoundError || error.isDiskFull {
                try await write {
                    try $0.recordFailure(error is SoundError ? error : Self.diskFull, of: work.effects, of: key)
                }
            }
        }
    }

    /// Without the path that the disk's own error names.
    private static let diskFull = LibraryError.invalid(Message("the server's disk is full"), code: .storageFull)

    /// Ends the job if there is none.
    private func nextWork(of job: Job.ID) async throws -> Work? {
        try await write { store in
            guard let effects = try store.waiting(for: job.item).first, let original = try store.original(of: job.item),
                let time = try store.downloadTime(of: job.item)
            else {
                try JobStore(db: store.db).remove(job)
                return nil
            }
            return Work(effects: effects, original: original, downloadTime: time)
        }
    }

    private func render(_ work: Work, of key: ItemKey) async throws {
        let folder = library.folder
        let renderer = try await blocking { try SoundRenderer(SoundFile(path: work.original), effects: work.effects) }
        let id = try await library.database.read { try $0.publicID(of: key) }
        let path = FileNames.renditionPath(of: id, effects: work.effects)
        // Each try has a file of its own, since the ffmpeg of a server that was killed may still be writing to the last.
        let scratch = try WorkFolder(in: folder.scratch)
        defer { withExtendedLifetime(scratch) {} }
        let unfinished = scratch.path + "/rendition.m4a"
        guard File.freeSpace(at: scratch.path) - library.diskReserve >= renderer.expectedBytes else {
            throw FileError.diskFull(unfinished)
        }

        let cuts = try await renderer.render(to: unfinished)
        try await blocking { try File(unfinished).synchronize() }
        let file = ItemFile(path: path, size: File.size(unfinished) ?? 0, origin: .download, variant: work.effects.name)
        try await write { store in
            guard try store.add(file, cuts: cuts, to: key, downloadedAt: work.downloadTime) else { return }
            try store.removeRequest(for: work.effects, of: key)
            try File.move(unfinished, to: folder.path(path))
        }
    }

    private func write<Value: Sendable>(_ body: @escaping @Sendable (RenditionStore) throws -> Value) async throws
        -> Value
    {
        try await library.database.write { try body(RenditionStore(db: $0, folder: library.folder)) }
    }
}
