import SQLite
import SatchelModel

/// How much a list holds.
package struct ItemTotals: Equatable, Encodable, Sendable {
    package let count: Int
    /// What is left to hear of the unplayed ones whose length is known.
    package let remainingSeconds: Int
    /// True if counting stopped at its limit.
    package let hasMore: Bool?
}

/// A show or channel, with how many of a list's items are its.
package struct ParentCount: Sendable {
    package let id: String
    package let title: String
    package let count: Int
}

extension Items {
    /// A list that the user has not put together by hand can be of any length, so it is counted only this far.
    private static let countLimit = 1000

    package func totals(of query: ItemQuery) async throws -> ItemTotals {
        try await read { reader in
            let (members, limit) = try members(of: query, reader)
            let sums = try reader.db.first(
                """
                SELECT count(*), CAST(total(iif(u.played, 0, max(i.duration - coalesce(u.position, 0), 0))) AS INTEGER)
                FROM (\(members)) m CROSS JOIN user_item u ON u.item_id = m.item_id AND u.user_id = \(user.id)
                CROSS JOIN item i ON i.id = m.item_id
                """
            ) { (count: try $0.next(Int.self), seconds: try $0.next(Int.self)) }
            let count = sums?.count ?? 0
            return ItemTotals(
                count: min(count, limit), remainingSeconds: sums?.seconds ?? 0, hasMore: count > limit ? true : nil)
        }
    }

    /// From A to Z.
    package func parents(in query: ItemQuery) async throws -> [ParentCount] {
        let parents = try await read { reader in
            try reader.db.all(
                """
                SELECT p.public_id, p.title, c.count FROM (
                    SELECT u.parent_id, count(*) count FROM (\(try members(of: query, reader).statement)) m
                    CROSS JOIN user_item u ON u.item_id = m.item_id AND u.user_id = \(user.id) GROUP BY 1
                ) c CROSS JOIN item p ON p.id = c.parent_id
                """
            ) { ParentCount(id: try $0.next(), title: try $0.next(), count: try $0.next()) }
        }
        return parents.map { (key: TitleKey.of($0.title), parent: $0) }.sorted { $0.key < $1.key }.map(\.parent)
    }

    private func members(of query: ItemQuery, _ reader: ItemReader) throws -> (statement: SQL, limit: Int) {
        var query = try query.resolved(by: reader, now: library.now())
        query.cursor = nil
        query.id = nil
        let limit = query.rankedList == nil ? Self.countLimit : Int(Int32.max)
        return (try ItemListing(reader, query).statement(limit: limit), limit)
    }
}
