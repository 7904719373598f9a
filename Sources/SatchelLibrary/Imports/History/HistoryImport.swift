import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

extension ImportPlan {
    /// - Parameter histories: One for each user of the other app.
    init(_ histories: [(account: String?, history: AppHistory)], from label: String) {
        self.init(from: label)
        title = histories.first?.history.app
        hasHistory = true
        parts = histories.map { Part(label: label, content: $0.history, account: $0.account) }
    }
}

extension AppHistory: ImportPart {
    var items: [Item] { shows.filter(\.isFollowed).map(\.subscription.show) }

    var contents: [Message] {
        var tally = MarkTally()
        for show in shows where show.isFollowed {
            for mark in show.marks + show.episodes.flatMap(\.marks) { tally.count(mark.action, as: .applied) }
        }
        for mark in books.flatMap(\.marks) { tally.count(mark.action, as: .applied) }
        tally.count(.playlists, times: playlists.count)
        let followedCount = shows.count(where: \.isFollowed)
        return (followedCount > 0 ? [Item.Kind.show.counted(followedCount)] : []) + tally.amounts
    }

    func add(with importer: Importer, progress: BatchProgress?) async throws -> AddReport {
        try await HistoryImport(history: self, importer: importer).run(progress: progress)
    }
}

/// Follows the shows of another app's history, and applies what was done in them.
private struct HistoryImport: Sendable {
    let history: AppHistory
    let importer: Importer
    /// A show that the user has removed since then stays removed.
    let latestTime: Date?

    private var library: Library { importer.library }

    init(history: AppHistory, importer: Importer) {
        self.history = history
        self.importer = importer
        latestTime = history.latestTime
    }

    func run(progress: BatchProgress?) async throws -> AddReport {
        try SubscriptionListImporter.checkCount(ofFeeds: history.shows.count(where: \.isFollowed))
        // Episodes name the playlists that they are in, and rules name their shows.
        let lists = try await addPlaylists(history.playlists.filter { $0.rule == nil }, shows: [:])
        let shows = try await history.shows.addEach(
            host: { WebAddress($0.subscription.feedURL).host }, progress: progress, add)
        let ids = zip(history.shows, shows).map { ($0.subscription.feedURL, $1.entries.first?.item.id) }
        let rules = try await addPlaylists(
            history.playlists.filter { $0.rule != nil }, shows: Dictionary(ids) { $0 ?? $1 })
        let books = try await write { try $0.apply(toBooks: history.books) }

        var report = AddReport(merging: [lists] + shows + [rules, books])
        report.omissions += history.omissions
        return report
    }

    @Sendable private func add(_ show: AppHistory.Show) async throws -> AddReport {
        let address = try Source(link: show.subscription.feedURL).address
        let title = show.subscription.title ?? address.displayName
        let standing = try await library.database.read { try self.standing(ofFeedAt: address, in: $0) }
        if standing.isRemovedSince {
            return AddReport(skipped: Message("you have removed this show here since").about(title))
        }
        guard show.isFollowed else {
            if let feed = standing.followed { return try await write { try $0.apply(show.episodes, under: feed) } }
            try await write { try $0.waiting.keep(show.episodes, ofFeedAt: address, for: importer.user) }
            let reason =
                show.episodes.isEmpty
                ? Message("you do not follow it in {app}", ["app": history.app])
                : Message(
                    "you do not follow it in {app}; its history comes if you follow the same feed here",
                    ["app": history.app])
            return AddReport(skipped: reason.about(title))
        }

        let subscribed = try await importer.feeds.subscribe(
            toListed: show.subscription, username: show.username, password: show.password)
        guard let entry = subscribed.entries.first else { return subscribed }
        let applied = try await write { writer in
            let reader = ItemReader(db: writer.db, user: importer.user, folder: library.folder)
            let feed = try reader.key(of: entry.item.id)
            var report = try writer.apply(show.episodes, under: feed)
            try writer.apply(show.marks, to: feed, counting: &report.marks)
            report.entries = [AddReport.Entry(item: try reader.item(feed), isNew: entry.isNew)]
            return report
        }
        return AddReport(merging: [subscribed, applied])
    }

    private func standing(ofFeedAt address: WebAddress, in db: Connection) throws -> (
        followed: ItemKey?, isRemovedSince: Bool
    ) {
        if let feed = try db.subscribedFeed(at: address, of: importer.user) { return (feed.key, false) }
        let isRemovedSince = try db.exists(
            """
            SELECT 1 FROM feed_address JOIN change ON item_id = feed_id AND user_id = \(importer.user.id)
            WHERE url = \(address) AND field = \(Action.remove.field) AND action ->> 'type' = 'remove'
                AND at >= \(latestTime ?? .distantPast)
            """)
        return (nil, isRemovedSince)
    }

    /// - Parameter shows: Their ids here, by their addresses in the other app.
    private func addPlaylists(_ playlists: [AppHistory.Playlist], shows: [String: String?]) async throws -> AddReport {
        try await write { writer in
            var report = AddReport()
            for playlist in playlists {
                var rule = playlist.rule
                rule?.shows = playlist.rule?.shows.compactMap { shows[$0] ?? nil } ?? []
                // With no shows it would find every episode.
                guard rule?.shows.isEmpty == playlist.rule?.shows.isEmpty else {
                    report.skipped.append(Message("none of this playlist's shows is followed").about(playlist.name))
                    continue
                }
                do {
                    let name = String(playlist.name.unicodeScalars.prefix(PlaylistEdit.nameLimit))
                    let action = Action.playlist(ListID(playlist.id), try PlaylistEdit(name: name, rule: rule))
                    let status = try writer.changes.apply(
                        Change(id: playlist.id, at: .distantPast, item: "", action: action))
                    report.marks.count(action, as: status)
                } catch let error as InvalidField {
                    report.failures.append(Failure(title: playlist.name, error, outcome: Message("skipped")))
                }
            }
            return report
        }
    }

    @discardableResult
    private func write<Value: Sendable>(_ body: @escaping @Sendable (HistoryWriter) throws -> Value) async throws
        -> Value
    {
        try await library.database.writeInBulk {
            try body(HistoryWriter(db: $0, user: importer.user, now: library.now()))
        }
    }
}
