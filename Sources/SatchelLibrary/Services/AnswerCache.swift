import Foundation
import SQLite
import SatchelKit

/// A service's answers on disk, so that repeating a search, or opening or saving a result, spends no quota.
struct AnswerCache<Result: Identifiable & Codable & Sendable>: Sendable where Result.ID: Sendable {
    typealias Answer = (page: Page<Result>, fetched: Date)

    let library: Library
    /// Keeps one service's answers, and one key's, apart from another's.
    let account: String
    let lifetime: TimeInterval

    /// Leaves out the results that the search's other pages had.
    ///
    /// - Parameter terms: All that the answer depends on.
    func page(of pages: Pages<Result>, terms: [String?], at cursor: String?) async throws -> Answer {
        let search = try PackedColumn.encode([account] + terms)
        if let stored = try await library.database.read({ try read(search, at: cursor, in: $0) }) { return stored }
        var fetched = try await pages.page(at: cursor)
        if fetched.items.isEmpty || fetched.next == cursor { fetched.next = nil }
        let page = fetched
        // A full disk must not waste the request.
        let stored = try? await library.database.write(.relaxed) { db in
            try write(page, of: search, at: cursor, in: db)
            return try read(search, at: cursor, in: db)
        }
        return stored ?? (page, library.now())
    }

    /// One result, from any search that found it, or else from `fetch`.
    func result(_ id: String, otherwise fetch: @escaping @Sendable () async throws -> Result) async throws -> (
        result: Result, fetched: Date
    ) {
        let stored = try await library.database.read { db in
            try db.first(
                """
                SELECT json, fetched_at FROM cached_result JOIN cached_page p ON p.id = page_id
                WHERE result_id = \(account + id) AND expires_at > \(library.now()) ORDER BY fetched_at DESC
                """
            ) { (try PackedColumn.decode($0.next()) as Result, try $0.next(Date.self)) }
        }
        if let stored { return stored }
        let result = try await fetch()
        return (result, try await page(of: Pages { _ in Page(items: [result]) }, terms: [nil, id], at: nil).fetched)
    }

    private func read(_ search: String, at cursor: String?, in db: Connection) throws -> Answer? {
        try db.first(
            """
            SELECT id, next, fetched_at FROM cached_page
            WHERE search = \(search) AND cursor = \(cursor ?? "") AND expires_at > \(library.now())
            """
        ) { (id: try $0.next(Int64.self), next: $0.optional(String.self), fetched: try $0.next(Date.self)) }
        .map { row in
            let results: [String] = try db.values(
                "SELECT json FROM cached_result WHERE page_id = \(row.id) ORDER BY rowid")
            return (Page(items: try results.map(PackedColumn.decode), next: row.next), row.fetched)
        }
    }

    private func write(_ page: Page<Result>, of search: String, at cursor: String?, in db: Connection) throws {
        let now = library.now()
        try db.run("DELETE FROM cached_page WHERE expires_at <= \(now) OR search = \(search) AND \(cursor == nil)")
        let expiry: Date? = try db.value("SELECT min(expires_at) FROM cached_page WHERE search = \(search)")
        let inserted = try db.run(
            """
            INSERT OR IGNORE INTO cached_page (search, cursor, next, fetched_at, expires_at)
            VALUES (\(search), \(cursor ?? ""), \(page.next), \(now), \(expiry ?? now + lifetime))
            """)
        let pageID = db.lastInsertedRowID
        for result in page.items where inserted > 0 {
            try db.run(
                """
                INSERT OR IGNORE INTO cached_result
                VALUES (\(pageID), \(search), \("\(account)\(result.id)"), \(try PackedColumn.encode(result)))
                """)
        }
    }
}
