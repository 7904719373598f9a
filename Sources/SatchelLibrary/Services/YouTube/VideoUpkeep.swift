import Foundation
import SQLite
import SatchelBase
import SatchelKit
import SatchelModel

/// Keeps YouTube's rule that what its API gave is refreshed or deleted within 30 days. What people did stays.
package struct VideoUpkeep: Sendable {
    static let day: TimeInterval = 86_400
    static let refreshAge = 20 * day
    /// A day short, since this runs only now and then.
    private static let dropAge = 29 * day

    let library: Library

    /// A refresh that fails is tried again a day later, so only the database's errors are thrown.
    package func run() async throws {
        let (service, now) = (try await library.services().videos, library.now())
        while service.missingKey == nil, let due = try await dueVideos(at: now).nonEmpty {
            let fetched = try? await service.videos(due.map(\.videoID))
            try Task.checkCancellation()
            try await library.database.write(.relaxed) { db in
                for (key, videoID) in due {
                    try db.run("UPDATE api_video SET tried_at = \(now) WHERE item_id = \(key)")
                    guard let video = fetched?.first(where: { $0.video?.videoID == videoID }) else { continue }
                    try ItemWriter(db: db).update(key, to: ItemRecord(described: video))
                }
            }
            if fetched == nil { break }
        }
        try await VideoSupplements(library: library).fetch()
        try await dropOldData(at: now)
    }

    private func dueVideos(at now: Date) async throws -> [(key: ItemKey, videoID: String)] {
        try await library.database.read { db in
            try videos(
                where: """
                    tried_at < \(now - Self.day) AND coalesce(fetched_at, 0) < \(now - Self.refreshAge)
                    AND EXISTS (SELECT 1 FROM user_item WHERE item_id = i.id AND removed = 0) LIMIT \(YouTube.pageSize)
                    """, in: db)
        }
    }

    private func dropOldData(at now: Date) async throws {
        try await library.database.write(.relaxed) { db in
            try db.run("DELETE FROM cached_page WHERE expires_at <= \(now)")
            try VideoSupplements.drop(fetchedBefore: now - Self.dropAge, in: db)
            for (key, videoID) in try videos(where: "fetched_at < \(now - Self.dropAge)", in: db) {
                try ItemWriter(db: db).update(key, to: ItemRecord(Item(videoID: videoID)))
                try db.run("UPDATE item SET published = NULL WHERE id = \(key)")
                try db.run("REPLACE INTO api_video VALUES (\(key), NULL, \(now - Self.day))")
            }
        }
    }

    private func videos(where condition: SQL, in db: Connection) throws -> [(key: ItemKey, videoID: String)] {
        try db.all(
            "SELECT i.id, details ->> 'videoID' FROM api_video CROSS JOIN item i ON i.id = item_id WHERE \(condition)"
        ) { (try $0.next(), try $0.next()) }
    }
}
