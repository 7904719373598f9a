import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// Turns another app's marks into one user's changes, inside a transaction. What has no item yet is kept waiting.
struct HistoryWriter {
    let db: Connection
    let user: User
    let now: Date

    var changes: ChangeWriter { ChangeWriter(db: db, user: user, now: now) }
    var waiting: WaitingHistory { WaitingHistory(db: db, now: now) }

    /// - Parameter feed: One that the user follows.
    func apply(_ entries: [AppHistory.Entry], under feed: ItemKey) throws -> AddReport {
        var report = AddReport()
        guard !entries.isEmpty, let record = try FeedRecord.with(key: feed, in: db) else { return report }
        let entries = entries.merged
        let stored = try StoredEpisode.all(under: feed, of: user, in: db)
        let isComplete = record.hasBeenRead && record.hasAllPages
        var missing: [AppHistory.Entry] = []
        for (entry, index) in zip(entries, HistoryMatching.match(entries, to: stored.map(\.identity))) {
            if let key = try index.map({ stored[$0].key }) ?? (isComplete ? rescue(entry, under: feed) : nil) {
                try apply(entry.marks, to: key, counting: &report.marks)
            } else {
                missing.append(entry)
            }
        }
        // Even one that has left its feed may be back, or be in the members' feed that takes this one's place.
        try waiting.keep(missing, ofFeedAt: record.address, for: user)
        if isComplete {
            report.marks.departedCount = missing.count
            report.omissions = Self.departures(of: missing).map { $0.about(record.title) }
        } else if !missing.isEmpty {
            let reason = Message(
                "the history of {count} episode waits until its feed can be read",
                plural: "the history of {count} episodes waits until its feed can be read", count: missing.count)
            report.marks.waitingCount = missing.count
            report.waiting = [reason.about(record.title)]
        }
        return report
    }

    func apply(toBooks given: [AppHistory.Entry]) throws -> AddReport {
        var report = AddReport()
        guard !given.isEmpty else { return report }
        let entries = given.merged
        var missing: [AppHistory.Entry] = []
        for (entry, key) in zip(entries, try BookMatching(db: db, user: user).match(entries)) {
            if let key { try apply(entry.marks, to: key, counting: &report.marks) } else { missing.append(entry) }
        }
        try waiting.keep(missing, ofFeedAt: nil, for: user)
        report.marks.waitingCount = missing.count
        report.waiting = missing.map { Message("its history waits until its folder is added").about($0.title) }
        return report
    }

    func apply(_ marks: [AppHistory.Mark], to key: ItemKey, counting tally: inout MarkTally) throws {
        for mark in marks {
            do {
                tally.count(mark.action, as: try apply(mark, to: key))
            } catch is LibraryError {
                tally.count(mark.action, as: .rejected)
            }
        }
    }

    private func apply(_ mark: AppHistory.Mark, to key: ItemKey) throws -> Change.Status {
        let action = mark.action
        guard action.takesItem else { return .rejected }
        // The id of a change outlives the erasure of its note, so a note that was deleted here does not return.
        if case .note(let note, _) = action, let id = UUID(uuidString: note) {
            return try changes.apply(
                Change(id: id, at: mark.at ?? .distantPast, item: db.publicID(of: key), action: action))
        }
        // A time that has not come yet is a wrong clock's, and would beat everything that was done here.
        guard let time = mark.at, time <= now else { return try changes.suggest(action, on: key) }

        let last = try changes.lastChange(to: action.field, of: key)
        // A mark that has waited has lost its fraction of a second.
        if let last, last.at.wholeSeconds >= time.wholeSeconds { return last.action == action ? .duplicate : .stale }
        let isFinish = action == .played(true)
        // Whoever has begun it again here must not find it played.
        if isFinish, try hasPosition(in: key, after: time) { return .stale }
        try changes.apply(action, on: key, madeAt: time)
        if isFinish, try ListStore(db: db, userID: user.id).rank(of: key, in: .upNext) != nil {
            try changes.apply(.unqueue, on: key, madeAt: time)
        }
        return .applied
    }

    private func hasPosition(in key: ItemKey, after time: Date) throws -> Bool {
        try db.exists(
            "SELECT 1 FROM user_item WHERE item_id = \(key) AND user_id = \(user.id) AND position > 0 AND position_at > \(time)"
        )
    }

    /// Makes an episode that has left its feed, if it is starred, begun or on a list. Its file often plays on.
    private func rescue(_ entry: AppHistory.Entry, under feed: ItemKey) throws -> ItemKey? {
        let isWanted = entry.marks.contains { $0.action != .played(true) && $0.action != .undismiss }
        guard isWanted, !entry.title.isEmpty, let media = entry.location.map(WebAddress.init(_:)), media.isHTTP,
            try db.kind(of: feed) == .show
        else { return nil }
        var episode = Item(kind: .episode, title: entry.title)
        episode.guid = entry.guid
        episode.mediaURL = media.escaped.text
        episode.published = entry.published
        episode.durationSeconds = entry.durationSeconds.flatMap { Int32(exactly: $0.rounded()) }.map(Int.init)
        episode.details = .episode(EpisodeDetails())
        return try FeedStore(db: db, now: now).insertUnlisted(episode, under: feed, for: user)
    }

    private static func departures(of entries: [AppHistory.Entry]) -> [Message] {
        let playedCount = entries.count { $0.marks.contains { $0.action == .played(true) } }
        let played = Message(
            "{count} played episode is no longer in its feed",
            plural: "{count} played episodes are no longer in its feed",
            count: playedCount)
        let unplayed = Message(
            "{count} unplayed episode is no longer in its feed",
            plural: "{count} unplayed episodes are no longer in its feed",
            count: entries.count - playedCount)
        return [played, unplayed].filter { $0.count != 0 }
    }
}

extension [AppHistory.Entry] {
    /// Each episode or book once, with the marks of all its entries.
    fileprivate var merged: Self {
        var indices: [EpisodeIdentity: Int] = [:]
        var merged: Self = []
        for entry in self {
            if let index = indices[entry.identity] {
                let known = merged[index].marks
                merged[index].marks += entry.marks.filter { !known.contains($0) }
            } else {
                indices[entry.identity] = merged.count
                merged.append(entry)
            }
        }
        return merged
    }
}
