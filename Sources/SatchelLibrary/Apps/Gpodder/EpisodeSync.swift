import Foundation
import SQLite
import SatchelBase

/// Where a user is in their episodes, as podcast apps see it.
package struct EpisodeSync: Sendable {
    package struct Delta: Encodable, Sendable {
        package var actions: [EpisodeAction]
        package let timestamp: Int
    }

    /// Told as the length of a played episode whose length is not known. Apps compare it with the length that they know.
    private static let longerThanAnyEpisode = 12 * 3600
    /// Inserted adverts make a file longer than its feed says, and AntennaPod wants a position at the file's own end.
    private static let roomForAdverts = 15 * 60

    let library: Library
    let grant: Grant

    private var user: User { grant.user }

    /// Stores all of them or none, and returns the time.
    package func receive(_ actions: [EpisodeAction]) async throws -> Int {
        try await library.writeHistory { db, now in
            try cursor(in: db).pushing(at: now, unlessArrived: arrivals) {
                for device in actions.compactMap(\.device).withoutRepeats() {
                    try db.register(device: device, of: user)
                }
                let own = try actions.map { try fromPrivateFeed($0, in: db) ?? $0 }
                try EpisodeActionStore(db: db, now: now).receive(own, from: user)
            }
            return Int(now.timeIntervalSince1970)
        }
    }

    /// The newest action of each kind for each episode that something has arrived for, oldest first.
    ///
    /// - Parameter isNarrowed: The caller will show only some of them, so the app has not been told of everything.
    package func actions(since: Int, isNarrowed: Bool = false) async throws -> Delta {
        let (start, now) = try await library.writeHistory(.relaxed) { db, now in
            let asked = Date(timeIntervalSince1970: Double(since))
            return (isNarrowed ? asked : try cursor(in: db).start(since: since, now: now), now)
        }
        let actions = try await library.database.read { db in
            let feeds = try SyncedFeeds(of: user, for: grant.tokenID, in: db)
            return try (relayed(since: start, in: db) + progress(since: start, in: db, feeds: feeds.all)).map {
                var action = $0.withoutPasswords
                // The app that sent a feed's address with a password knows its episodes by that address alone.
                if let url = feeds[action.podcast]?.url, url.addressWithoutPassword == action.podcast {
                    action.podcast = url
                }
                return action
            }
        }
        return Delta(
            actions: actions.sorted { $0.time ?? now < $1.time ?? now }, timestamp: Int(now.timeIntervalSince1970))
    }

    /// What the library has no state for, and so passes on as it came.
    private func relayed(since start: Date, in db: Connection) throws -> [EpisodeAction] {
        try db.all(
            """
            SELECT json FROM episode_action
            WHERE user_id = \(user.id) AND arrived_at >= \(start) AND (item_id IS NULL OR kind IN ('download', 'delete'))
            """
        ) { try PackedColumn.decode($0.next()) }
    }

    /// An app's own action if that is the last word on the episode, and otherwise one that tells the library's state.
    private func progress(since start: Date, in db: Connection, feeds: [SyncedFeeds.Feed]) throws -> [EpisodeAction] {
        let feedURLs = Dictionary(feeds.map { ($0.key, $0.url) }) { first, _ in first }
        return try db.all(
            """
            SELECT u.parent_id, i.media_url, i.guid, u.played, u.position, i.duration,
                (SELECT max(at) FROM change WHERE user_id = u.user_id AND item_id = i.id AND field IN ('position', 'played')),
                iif(u.played, (SELECT max(seconds) FROM (
                    SELECT action ->> 'seconds' AS seconds FROM change
                    WHERE user_id = u.user_id AND item_id = i.id AND field = 'position'
                    UNION ALL SELECT furthest FROM listening WHERE item_id = i.id AND user_id = u.user_id)), 0),
                (SELECT json FROM episode_action WHERE item_id = i.id AND user_id = u.user_id
                    AND (kind = 'new' OR position >= 0) ORDER BY at DESC, position DESC LIMIT 1)
            FROM (SELECT DISTINCT item_id FROM \(Connection.arrivals(in: "'position', 'played'", of: user, since: start))) c
            CROSS JOIN user_item u ON u.item_id = c.item_id AND u.user_id = \(user.id) CROSS JOIN item i ON i.id = u.item_id
            WHERE i.kind = 'episode' AND i.media_url IS NOT NULL AND u.parent_id IS NOT NULL
            """
        ) { row -> EpisodeAction? in
            guard let podcast = feedURLs[try row.next()] else { return nil }
            let episode: String = try row.next()
            let guid: String? = row.optional()
            let (isPlayed, position) = (try row.next(Bool.self), Int(row.optional(Double.self) ?? 0))
            let (duration, time) = (row.optional(Int.self), try row.next(Date.self))
            let furthest = Int(row.optional(Double.self) ?? 0)
            let sent: EpisodeAction? = try row.optional(String.self).map(PackedColumn.decode)
            let isLastWord = sent?.time.map { time.timeIntervalSince($0) <= Double(sent?.position ?? 0) / 1e6 + 2e-6 }
            // Zeros mean "played" only from AntennaPod, and to no app.
            if var sent, isLastWord == true, !(sent.isFinished && sent.position == 0) {
                (sent.guid, sent.total) = (sent.guid ?? guid, sent.total ?? duration)
                return sent
            }
            var action = EpisodeAction(
                podcast: podcast, episode: episode, guid: guid, kind: .play, time: min(time, library.now()))
            let measured = sent?.total.flatMap { $0 > 0 ? $0 : nil }
            action.position = isPlayed ? Self.end(measured: measured, stated: duration, furthest: furthest) : position
            // A feed's duration is only a hint, and one that is too short must not finish the episode.
            action.total = isPlayed ? action.position : (measured ?? duration).flatMap { $0 > position ? $0 : nil }
            if action.position == 0 { (action.kind, action.position) = (.new, nil) }
            return action
        }.compactMap { $0 }
    }

    /// A position that is at or past the end of an app's copy of an episode.
    ///
    /// - Parameters:
    ///   - measured: Its length as an app has found it.
    ///   - stated: Its length as the feed gives it.
    ///   - furthest: How far the user has been in it.
    private static func end(measured: Int?, stated: Int?, furthest: Int) -> Int {
        if let measured, measured >= furthest { return measured }
        let estimate = max(stated ?? longerThanAnyEpisode - roomForAdverts, furthest) + roomForAdverts
        return min(estimate, Int(Int32.max))
    }

    /// An action on an episode of one of Satchel's private feeds, as one on the episode itself.
    private func fromPrivateFeed(_ action: EpisodeAction, in db: Connection) throws -> EpisodeAction? {
        guard PrivateFeed.isOwnAddress(action.podcast) else { return nil }
        let id = WebAddress(action.episode).path.split(separator: "/").last?.prefix { $0 != "." }
        return try db.first(
            """
            SELECT p.url, i.media_url, i.guid FROM item i JOIN user_item u ON u.item_id = i.id AND u.user_id = \(user.id)
            JOIN item p ON p.id = u.parent_id WHERE i.public_id = \(id.map(String.init)) AND i.media_url LIKE 'http%'
            """
        ) { row in
            var own = action
            own.podcast = try row.next()
            own.episode = try row.next()
            own.guid = row.optional()
            return own
        }
    }

    private func cursor(in db: Connection) -> SyncCursor {
        SyncCursor(db: db, tokenID: grant.tokenID, topic: "episodes")
    }

    private func arrivals(since start: Date) -> SQL {
        """
        SELECT 1 FROM \(Connection.arrivals(in: "'position', 'played'", of: user, since: start))
        UNION ALL SELECT 1 FROM episode_action WHERE user_id = \(user.id) AND arrived_at >= \(start)
        """
    }
}
