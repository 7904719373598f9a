import SQLite
import SatchelModel

/// What happens in a user's library, whichever process does it.
package struct Activity: Sendable {
    package enum Event: Sendable {
        case changed(AppliedChange)
        /// Items, places, files, defaults, playlists, shares, people or the health of feeds have changed, or more changes were made than are worth listing.
        case libraryChanged
        /// Every unfinished download, by the id of its item.
        case downloads([String: DownloadStatus])
        /// Nothing has happened for a while.
        case quiet
    }

    package struct AppliedChange: Encodable, Sendable {
        private enum CodingKeys: CodingKey {
            case id, item
        }

        let id: String
        package let item: String
        package let action: Action

        package func encode(to encoder: any Encoder) throws {
            var fields = encoder.container(keyedBy: CodingKeys.self)
            try fields.encode(id, forKey: .id)
            try fields.encode(item, forKey: .item)
            try action.encode(to: encoder)
        }
    }

    private struct Snapshot: Sendable {
        let sequence: Int64
        let changes: [AppliedChange]
        /// Differs when items, files, defaults, playlists, shares, people or failing feeds do.
        let fingerprint: String?
        /// Without their progress.
        let downloads: [String: DownloadStatus]
        let isTransferring: Bool
    }

    private static let changeLimit = 200
    private static let quietPeriod = Duration.seconds(15)
    private static let progressPeriod = Duration.milliseconds(400)

    let library: Library
    let user: User

    /// Reports the downloads as they stand, and then each event after its commit, until cancelled or `report` throws.
    ///
    /// The database is read only after a commit. Between commits, only the downloads that have begun are looked at.
    package func follow(_ report: (Event) async throws -> Void) async throws {
        let commits = library.database.commits
        var generation = commits.generation
        var known = try await snapshot(after: nil)
        var progress = progress(of: known)
        var lastQuiet = ContinuousClock.now
        try await report(.downloads(known.downloads.merging(progress) { $1 }))
        while true {
            // An import commits many times a second.
            try await Task.sleep(for: .milliseconds(100))
            // A transfer makes progress without any commit.
            let timeout = known.isTransferring ? Self.progressPeriod : Self.quietPeriod
            try await commits.wait(since: generation, timeout: timeout)

            let old = known
            if exchange(&generation, with: commits.generation) != generation {
                known = try await snapshot(after: old.sequence)
                for event in events(from: old, to: known) { try await report(event) }
            }
            let oldProgress = exchange(&progress, with: self.progress(of: known))
            if oldProgress != progress || old.downloads != known.downloads {
                try await report(.downloads(known.downloads.merging(progress) { $1 }))
            }
            if lastQuiet.duration(to: .now) >= Self.quietPeriod {
                lastQuiet = .now
                try await report(.quiet)
            }
        }
    }

    /// The downloads that have begun.
    private func progress(of snapshot: Snapshot) -> [String: DownloadStatus] {
        guard !snapshot.downloads.isEmpty else { return [:] }
        return PartialFile.ids(in: library.folder).reduce(into: [:]) { progress, id in
            progress[id] = snapshot.downloads[id]?.withProgress(of: id, in: library.folder)
        }
    }

    private func events(from old: Snapshot, to new: Snapshot) -> [Event] {
        let isFlood = new.changes.count > Self.changeLimit
        let changes = isFlood ? [] : new.changes.map(Event.changed)
        return isFlood || old.fingerprint != new.fingerprint ? changes + [.libraryChanged] : changes
    }

    private func snapshot(after known: Int64?) async throws -> Snapshot {
        try await library.items(of: user).read { reader in
            let db = reader.db
            let sequence: Int64 = try db.value("SELECT max(sequence) FROM change") ?? 0
            let changes = try db.all(
                """
                SELECT c.id, i.public_id, c.action FROM change c NOT INDEXED CROSS JOIN item i ON i.id = c.item_id
                WHERE c.sequence > \(known ?? sequence) AND c.user_id = \(user.id) AND c.applied
                ORDER BY c.sequence LIMIT \(Self.changeLimit + 1)
                """
            ) { AppliedChange(id: try $0.next(), item: try $0.next(), action: try PackedColumn.decode($0.next())) }
            let fingerprint: String? = try db.value(
                """
                SELECT total(episode_count) || ' ' || total(failures) || ' ' || (SELECT count(*) FROM file)
                    || ' ' || (SELECT coalesce(max(item_id), 0) FROM book)
                    || ' ' || (SELECT count(*) FROM job WHERE kind IN (\(Job.Kind.index), \(Job.Kind.probe)) AND state = \(Job.State.queued))
                    || ' ' || (SELECT count(*) FROM rendition_request WHERE error IS NULL)
                    || ' ' || (SELECT printf('%d %d %d %s', count(*), total(progress), total(failures), group_concat(DISTINCT state))
                        FROM job WHERE kind IN (\(Job.Kind.transcribe), \(Job.Kind.speechModel)))
                    || ' ' || (SELECT printf('%d %d %f', count(*), total(is_waiting), total(sent_at))
                        FROM share WHERE \(user.id) IN (recipient_id, sender_id))
                    || ' ' || (SELECT group_concat(coalesce(display_name, name)) FROM user)
                    || ' ' || (SELECT place_revision FROM user WHERE id = \(user.id))
                    || ' ' || (SELECT count(*) FROM change
                        WHERE user_id = \(user.id) AND item_id = \(ChangeLog.noItem) AND field > '')
                FROM feed CROSS JOIN user_item USING (item_id) WHERE user_id = \(user.id) AND removed = 0
                """)
            let downloads = try reader.downloadStatuses()
            return Snapshot(
                sequence: sequence, changes: changes, fingerprint: fingerprint, downloads: downloads,
                isTransferring: downloads.values.contains { $0.state == .queued })
        }
    }
}
