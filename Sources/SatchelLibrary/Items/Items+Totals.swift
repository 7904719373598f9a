import SQLite
import SatchelModel

/// How much a list holds.
package struct ItemTotals: Equatable, Encodable, Sendable {
    package let count: Int
    /// What is left to hear of the unplayed ones whose length is known. Nil if counting stopped at its limit.
    package let remainingSeconds: Int?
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
            let (members, limit) = try members(of: query, selecting: ["u.played", "u.position"], reader)
            let count: Int = try reader.db.value("SELECT count(*) FROM (\(members))") ?? 0
            guard count <= limit else { return ItemTotals(count: limit, remainingSeconds: nil, hasMore: true) }
            let seconds: Int? = try reader.db.value(
                """
                SELECT CAST(total(max(i.duration - coalesce(m.position, 0), 0)) AS INTEGER)
                FROM (\(members)) m CROSS JOIN item i ON i.id = m.item_id WHERE NOT m.played
                """)
            return ItemTotals(count: count, remainingSeconds: seconds, hasMore: nil)
        }
    }

    /// From A to Z. If the list is longer than `totals` counts, they are those of its beginning and are not whole.
    package func parents(in query: ItemQuery) async throws -> (parents: [ParentCount], areWhole: Bool) {
        try await read { reader in
            let (members, limit) = try members(of: query, selecting: ["u.parent_id"], reader)
            let parents = try reader.db.all(
                """
                SELECT p.public_id, p.title, c.count
                FROM (SELECT parent_id, count(*) count FROM (\(members)) GROUP BY 1) c
                CROSS JOIN item p ON p.id = c.parent_id
                """
            ) { ParentCount(id: try $0.next(), title: try $0.next(), count: try $0.next()) }
            let sorted = parents.map { (key: TitleKey.of($0.title), parent: $0) }.sorted { $0.key < $1.key }
            return (sorted.map(\.parent), areWhole: parents.map(\.count).reduce(0, +) <= limit)
        }
    }

    private func members(
        of query: ItemQuery, selecting columns: [SQL], _ reader: ItemReader
    ) throws -> (statement: SQL, limit: Int) {
        var query = try query.resolved(by: reader, now: library.now())
        query.cursor = nil
        query.id = nil
        let limit = query.rankedList == nil ? Self.countLimit : Int(Int32.max)
        return (try ItemListing(reader, query, selecting: columns).statement(limit: limit), limit)
    }
}
