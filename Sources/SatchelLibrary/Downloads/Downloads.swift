import Foundation
import SQLite
import SatchelBase
import SatchelModel
import Synchronization

/// One user's downloads. The queue is stored, so it survives a crash.
package struct Downloads: Sendable {
    package enum Event: Sendable {
        case progress(received: Int, total: Int?)
        case ended
    }

    static let atOnce = 3
    static let perHost = 2

    let library: Library
    let user: User

    /// Queues an episode, or the `newest` episodes of a show. An episode has at most one job.
    package func enqueue(_ id: String, newest: Int = 1) async throws -> [LibraryItem] {
        let item = try await library.items(of: user).item(id)
        let episodes =
            item.kind.isSubscription
            ? try await library.items(of: user).all(ItemQuery(parent: id, limit: newest)) : [item]
        if let unfit = episodes.isEmpty ? item : episodes.first(where: { !$0.isDownloadable }) {
            throw LibraryError.notDownloadable(title: unfit.title, kind: unfit.kind)
        }
        return try await library.database.write { db in
            let reader = ItemReader(db: db, user: user, folder: library.folder)
            let now = library.now()
            return try episodes.map { episode -> LibraryItem in
                guard episode.file == nil else { return episode }
                let key = try reader.key(of: episode.id)
                try JobStore(db: db).enqueue(Job.ID(.download, key), for: user.id, now: now)
                var queued = episode
                queued.download = try reader.item(key, isBrief: true).download
                return queued
            }
        }
    }

    /// The episodes that are waiting, paused or failed, first queued first.
    package func unfinished() async throws -> [LibraryItem] {
        try await library.items(of: user).read { try $0.unfinishedDownloads() }
    }

    package func queued() async throws -> [LibraryItem] {
        try await unfinished().filter { $0.download?.state == .queued }
    }

    /// Keeps what has arrived. `enqueue` resumes it.
    package func pause(_ id: String) async throws {
        try await write(to: id) { key, db in
            guard try JobStore(db: db).pause(Job.ID(.download, key))
            else { throw LibraryError.invalid(Message("this item is not being downloaded")) }
        }
    }

    /// Cancels a download, or deletes its file. The episode stays, and can be streamed or downloaded again.
    package func discard(_ id: String) async throws {
        try await write(to: id) { key, db in
            let isProtectedFromCleanup = try db.exists(
                """
                SELECT 1 FROM downloaded_file JOIN item_tag USING (item_id) JOIN user_item USING (item_id, user_id)
                WHERE item_id = \(key) AND tag = \(Tag.favorite) AND user_id != \(user.id) AND removed = 0
                """)
            guard !isProtectedFromCleanup else {
                throw LibraryError.invalid(Message("the file stays, because it is another user's favourite"))
            }
            try JobStore(db: db).remove(Job.ID(.download, key))
            try library.housekeeping.deleteDownloads(where: "item_id = \(key)", in: db)
        }
        try await library.housekeeping.sweepPartials()
    }

    /// Works on these queued episodes until each is on disk or has failed. A full disk stops the rest, which stay queued.
    package func run(
        _ episodes: [LibraryItem], observer: @escaping @Sendable (LibraryItem, Event) -> Void = { _, _ in }
    ) async throws -> (done: [LibraryItem], failures: [Failure]) {
        let worker = DownloadWorker(library: library, user: user, backoff: HostBackoff())
        let isDiskFull = Atomic(false)
        let results = try await episodes.politeMap(
            atOnce: Self.atOnce, perHost: Self.perHost, host: { WebAddress($0.mediaURL ?? "").host },
            { episode -> (LibraryItem?, Failure?) in
                guard !isDiskFull.load(ordering: .relaxed) else { return (nil, nil) }
                defer { observer(episode, .ended) }
                do {
                    return (
                        try await worker.download(episode.id) { observer(episode, .progress(received: $0, total: $1)) },
                        nil
                    )
                } catch {
                    if error.isDiskFull { isDiskFull.store(true, ordering: .relaxed) }
                    return (nil, Failure(title: episode.title, error))
                }
            })
        return (results.compactMap(\.0), results.compactMap(\.1))
    }

    private func write(to id: String, _ body: @escaping @Sendable (ItemKey, Connection) throws -> Void) async throws {
        try await library.database.write { db in
            try body(ItemReader(db: db, user: user, folder: library.folder).key(of: id), db)
        }
    }
}
