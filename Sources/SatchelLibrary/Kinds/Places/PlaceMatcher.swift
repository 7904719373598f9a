import SQLite

/// Pairs the places of one file with those that a user sees or has deleted, so that none is added twice.
///
/// Two entries that differ only in their note or person are two places. Each stored place answers for one of them.
struct PlaceMatcher: Sendable {
    private let user: User
    /// For each identity, the last place that has been paired.
    private var lastPaired: [Int64: ItemKey] = [:]

    init(for user: User) {
        self.user = user
    }

    /// The stored place for the next entry with this identity. If there is none, call `noteCreated` after adding it.
    mutating func next(_ identity: Int64, in db: Connection) throws -> (key: ItemKey, isDeleted: Bool)? {
        let found = try db.first(
            """
            SELECT item_id, is_deleted FROM place_identity CROSS JOIN place USING (item_id)
            WHERE digest = \(identity) AND item_id > \(lastPaired[identity] ?? 0)
                AND (audience IN (0, \(user.id)) OR user_id = \(user.id))
            ORDER BY item_id LIMIT 1
            """
        ) { (key: try $0.next(ItemKey.self), isDeleted: try $0.next(Bool.self)) }
        if let found { lastPaired[identity] = found.key }
        return found
    }

    mutating func noteCreated(_ key: ItemKey, with identity: Int64) {
        lastPaired[identity] = key
    }
}
