import SQLite
import SatchelModel

/// What happens in a user's library, whichever process does it.
package struct Activity: Sendable {
    package enum Event: Sendable {
        case changed(AppliedChange)
        /// Items, places, files or the health of feeds have changed, or more changes were made than are worth listing.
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
        /// Differs when items, files or failing feeds do.
        let fingerprint: String?
        let downloads: [String: DownloadStatus]
    }

    private static let changeLimit = 200
    private static let quietPeriod = Duration.seconds(15)

    let library: Library
    let user: User

    /// Reports the downloads as they stand, and then each event after its commit, until cancelled or `report` throws.
    package func follow(_ report: (Event) async throws -> Void) async throws {
        var (known, lastQuiet) = (Snapshot?.none, ContinuousClock.now)
        while true {
            let generation = library.database.commits.generation
            let current = try await snapshot(after: known?.sequence)
            for event in events(from: known, to: current) { try await report(event) }
            known = current
            if lastQuiet.duration(to: .now) >= Self.quietPeriod {
                lastQuiet = .now
                try await report(.quiet)
            }
            // An import commits many times a second, and a transfer makes progress without any commit.
            try await Task.sleep(for: .milliseconds(100))
            let isTransferring = current.downloads.values.contains { $0.state == .queued }
            try await library.database.commits.wait(
                since: generation, timeout: isTransferring ? .milliseconds(400) : Self.quietPeriod)
        }
    }

    private func events(from old: Snapshot?, to new: Snapshot) -> [Event] {
        let isFlood = new.changes.count > Self.changeLimit
        var events = isFlood ? [] : new.changes.map(Event.changed)
        if let old, isFlood || old.fingerprint != new.fingerprint { events.append(.libraryChanged) }
        if old?.downloads != new.downloads { events.append(.downloads(new.downloads)) }
        return events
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
                    || ' ' || (SELECT count(*) FROM book WHERE needs_text)
                        || ' ' || (SELECT place_revision FROM user WHERE id = \(user.id))
                FROM feed CROSS JOIN user_item USING (item_id) WHERE user_id = \(user.id) AND removed = 0
                """)
            let downloads = try reader.unfinishedDownloads().compactMap { item in item.download.map { (item.id, $0) } }
            return Snapshot(
                sequence: sequence, changes: changes, fingerprint: fingerprint,
                downloads: Dictionary(downloads) { first, _ in first })
        }
    }
}
