import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// Takes AntennaPod's database export, of any version since 1.4.
struct AntennaPodImporter: FormatImporter {
    /// The values of `FeedItems.read`.
    private enum PlayState: Int {
        case new = -1
        case unplayed, played
    }

    func mayPlan(for file: FileToImport) -> Bool { file.format == .sqlite }

    func plan(for file: FileToImport, scratch: String) throws -> ImportPlan? {
        try file.readDatabase(at: file.path) { db in
            guard try db.hasTables("Feeds", "FeedItems", "FeedMedia") else { return nil }
            return ImportPlan([(nil, try Self.history(in: db))], from: file.label)
        }
    }

    private static func history(in db: Connection) throws -> AppHistory {
        var history = AppHistory(app: "AntennaPod")
        var episodes = try episodesByFeed(in: db)
        try db.scan("SELECT * FROM Feeds ORDER BY id") { row in
            let title = row.named("title", as: String.self)?.asLine
            guard let address = row.named("download_url", as: String.self)?.trimmed.nonEmpty,
                !address.hasPrefix("antennapod_local:")
            else {
                history.omissions.append(
                    Message("it is a folder on the phone, and has no feed").about(title ?? "Untitled"))
                return true
            }
            var show = AppHistory.Show(OPML.Subscription(title: title, feedURL: address))
            show.isFollowed = row.named("state") ?? 0 == 0
            show.username = row.named("username", as: String.self)?.nonEmpty
            show.password = row.named("password", as: String.self)?.nonEmpty
            show.marks = tags(in: row.named("tags")) + preferences(in: row)
            show.episodes = row.named("id").flatMap { episodes.removeValue(forKey: $0) } ?? []
            history.shows.append(show)
            if show.isFollowed, let own = row.named("custom_title", as: String.self)?.asLine, own != title {
                history.omissions.append(Message("a show keeps the title that its feed gives it").about(own))
            }
            return true
        }
        return history
    }

    private static func tags(in column: String?) -> [AppHistory.Mark] {
        let names = (column ?? "").split(separator: "\u{1E}").filter { $0 != "#root" && $0 != "#untagged" }
        return names.compactMap { Tag(String($0)) }.map { AppHistory.Mark(.tag($0)) }
    }

    private static func preferences(in row: borrowing Row) -> [AppHistory.Mark] {
        var preferences = Preferences()
        // It is a 32-bit float, and -1 where the show follows the app's speed.
        if let speed: Double = row.named("feed_playback_speed"), speed > 0 {
            preferences.speed = min(
                max((speed * 100).rounded() / 100, Preferences.speeds.lowerBound), Preferences.speeds.upperBound)
        }
        let skip = { (seconds: Double?) in seconds.flatMap { $0 > 0 ? min($0, Preferences.longestSkip) : nil } }
        preferences.skipIntroSeconds = skip(row.named("feed_skip_intro"))
        preferences.skipOutroSeconds = skip(row.named("feed_skip_ending"))
        guard !preferences.fields.isEmpty else { return [] }
        return [AppHistory.Mark(.preferences(PreferencesEdit(setting: preferences.fields, from: preferences)))]
    }

    /// Only those that something was done with. An item with no media is no episode here.
    private static func episodesByFeed(in db: Connection) throws -> [Int64: [AppHistory.Entry]] {
        let queue: [Int64] =
            try db.hasTables("Queue") ? db.all("SELECT feeditem FROM Queue ORDER BY id") { $0.optional() ?? 0 } : []
        let ranks = Dictionary(zip(queue, 0...)) { first, _ in first }
        let favorites: Set<Int64> =
            try db.hasTables("Favorites") ? Set(db.all("SELECT feeditem FROM Favorites") { $0.optional() ?? 0 }) : []

        var episodes: [Int64: [AppHistory.Entry]] = [:]
        try db.scan(
            """
            SELECT i.id, i.feed, i.title, i.item_identifier, m.download_url, i.pubDate, i.read, m.position, m.duration,
                m.last_played_time
            FROM FeedMedia m JOIN FeedItems i ON i.id = m.feeditem
            """
        ) { row in
            let id: Int64 = row.optional() ?? 0
            let feed: Int64 = row.optional() ?? 0
            var entry = AppHistory.Entry(
                title: row.optional(), guid: row.optional(), location: row.optional(), published: date(row.optional()))
            let state = row.optional(Int.self).flatMap(PlayState.init)
            let position = row.optional(Double.self).map { $0 / 1000 }
            entry.durationSeconds = row.optional(Double.self).flatMap { $0 > 0 && $0.isFinite ? $0 / 1000 : nil }
            // One that was marked without being played has no time, and the earliest that it can have had stands in.
            let time = date(row.optional()) ?? entry.published

            if state == .played {
                entry.marks.append(AppHistory.Mark(.played(true), at: time))
            } else if let mark = AppHistory.Mark.position(position, at: time) {
                entry.marks.append(mark)
            } else if state == .new {
                entry.marks.append(AppHistory.Mark(.undismiss))
            }
            if favorites.contains(id) { entry.marks.append(AppHistory.Mark(.tag(.favorite))) }
            if let rank = ranks[id] { entry.marks.append(AppHistory.Mark(.queue(rank: Double(rank)))) }
            if !entry.marks.isEmpty { episodes[feed, default: []].append(entry) }
            return true
        }
        return episodes
    }

    private static func date(_ milliseconds: Double?) -> Date? {
        milliseconds.flatMap(Date.init(plausibleMilliseconds:))
    }
}
