import Foundation
import SQLite
import SatchelBase
import SatchelKit
import SatchelModel

/// Adds what feeds and oEmbed do not say, once there is a key: a video's length and views, and a channel's picture.
///
/// They are written beside the publisher's data and leave its digest alone, so an unchanged feed does not undo them.
struct VideoSupplements: Sendable {
    private struct Subject: Sendable {
        let key: ItemKey
        let videoID: String?
        let channelID: String?
    }

    let library: Library

    /// Call when an item's own data has been written, which replaces any supplement.
    static func request(for item: Item, key: ItemKey, in db: Connection) throws {
        if item.video?.fetched == nil {
            try db.run("REPLACE INTO video_supplement (item_id) VALUES (\(key))")
        } else {
            try db.run("DELETE FROM video_supplement WHERE item_id = \(key)")
        }
    }

    /// Each 50 cost one unit of the quota. If YouTube fails, all that is due waits for an hour.
    func fetch() async throws {
        let service = try await library.services().videos
        while service.missingKey == nil, let due = try await library.database.read(dueSubjects).nonEmpty {
            do {
                let videos = try await service.videos(due.compactMap(\.videoID))
                let pictures = try await service.pictures(ofChannels: due.compactMap(\.channelID))
                try await library.database.write(.relaxed) { db in
                    for subject in due {
                        let video = videos.first { $0.video?.videoID == subject.videoID }
                        try store(video, picture: subject.channelID.flatMap { pictures[$0] }, of: subject, in: db)
                    }
                }
            } catch is ServiceError {
                let now = library.now()
                _ = try await library.database.write(.relaxed) {
                    try $0.run("UPDATE video_supplement SET due_at = \(now + 3600) WHERE due_at <= \(now)")
                }
            }
        }
    }

    static func drop(fetchedBefore limit: Date, in db: Connection) throws {
        try db.run(
            """
            UPDATE item SET duration = NULL, details = json_remove(details, '$.viewCount', '$.madeForKids'),
                image_url = iif(kind = \(Item.Kind.channel), NULL, image_url)
            WHERE id IN (SELECT item_id FROM video_supplement WHERE fetched_at < \(limit))
            """)
        try db.run("UPDATE video_supplement SET fetched_at = NULL WHERE fetched_at < \(limit)")
    }

    @Sendable private func dueSubjects(in db: Connection) throws -> [Subject] {
        try db.all(
            """
            SELECT i.id, i.details ->> 'videoID', i.url FROM video_supplement s CROSS JOIN item i ON i.id = s.item_id
            WHERE s.due_at <= \(library.now()) AND i.id NOT IN (SELECT item_id FROM api_video)
                AND EXISTS (SELECT 1 FROM user_item WHERE item_id = i.id AND removed = 0)
            ORDER BY s.due_at LIMIT \(YouTube.pageSize)
            """
        ) { row in
            let key: ItemKey = try row.next()
            let videoID: String? = row.optional()
            guard case .channel(let id)? = row.optional(String.self).flatMap(YouTube.Link.init) else {
                return Subject(key: key, videoID: videoID, channelID: nil)
            }
            return Subject(key: key, videoID: nil, channelID: id)
        }
    }

    private func store(_ video: Item?, picture: URL?, of subject: Subject, in db: Connection) throws {
        struct Figures: Encodable {
            let viewCount: Int?
            let madeForKids: Bool?
        }
        if let video {
            let figures = Figures(viewCount: video.video?.viewCount, madeForKids: video.video?.madeForKids)
            try db.run(
                """
                UPDATE item SET duration = \(video.durationSeconds),
                    details = json_patch(details, \(try PackedColumn.encode(figures)))
                WHERE id = \(subject.key)
                """)
        }
        if let picture { try db.run("UPDATE item SET image_url = \(picture.absoluteString) WHERE id = \(subject.key)") }
        let now = library.now()
        let fetched = video == nil && picture == nil ? nil : now
        // A premiere or a live stream has no length until it has ended.
        let pause = video != nil && video?.durationSeconds == nil ? VideoUpkeep.day : VideoUpkeep.refreshAge
        try db.run(
            """
            UPDATE video_supplement SET fetched_at = coalesce(\(fetched), fetched_at), due_at = \(now + pause)
            WHERE item_id = \(subject.key)
            """)
    }
}
