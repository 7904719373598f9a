import SQLite
import SatchelBase
import SatchelModel

/// One user's shows and channels.
package struct Subscriptions: Sendable {
    package enum Selection: Sendable {
        case all
        /// Those whose next check has come, which honours the back-off of failing feeds.
        case due
        case only([String])
    }

    let library: Library
    let user: User

    /// Checks feeds now. One that fails keeps its episodes and does not stop the others.
    ///
    /// - Parameter force: Reads each feed in full even if its server says that nothing has changed.
    package func refresh(
        _ selection: Selection = .all, force: Bool = false, progress: BatchProgress? = nil
    ) async throws -> [RefreshResult] {
        try await library.housekeeping.repairTimes()
        let feeds = try await library.items(of: user).read { try records(of: selection, reader: $0) }
        return try await Refresher(library: library, isForced: force).refresh(feeds, progress: progress)
    }

    /// Returns the id, or throws if it is not that of a subscription.
    package func checked(_ id: String) async throws -> String {
        _ = try await library.items(of: user).read { try records(of: .only([id]), reader: $0) }
        return id
    }

    /// The subscriptions whose latest check failed.
    package func failing() async throws -> [LibraryItem] {
        try await library.items(of: user).read { reader in
            try FeedRecord.all(where: "f.failures > 0 AND \(isMine)", in: reader.db).map { try reader.item($0.key) }
        }
    }

    private var isMine: SQL {
        "EXISTS (SELECT 1 FROM user_item WHERE item_id = f.item_id AND user_id = \(user.id) AND removed = 0)"
    }

    func records(of selection: Selection, reader: ItemReader) throws -> [FeedRecord] {
        switch selection {
        case .all:
            return try FeedRecord.all(where: isMine, in: reader.db)
        case .due:
            let due: SQL = "SELECT item_id FROM job j WHERE \(JobStore.isDue(.refresh, at: library.now()))"
            return try FeedRecord.all(where: "\(isMine) AND f.item_id IN (\(due))", in: reader.db)
        case .only(let ids):
            return try ids.withoutRepeats().map { id in
                guard let feed = try FeedRecord.with(key: reader.key(of: id), in: reader.db) else {
                    throw LibraryError.invalid(
                        Message("\"{id}\" is not a show or channel, so it cannot be refreshed", ["id": id]),
                        code: .wrongKind)
                }
                return feed
            }
        }
    }
}
