import SQLite

/// How much a library holds and has left to do, for monitoring. It says nothing of any one user.
package struct Census: Sendable {
    package let userCount: Int
    package let failingFeedCount: Int
    package let jobCounts: [(kind: String, state: String, count: Int)]
    package let databaseBytes: Int
    package let freeBytes: Int
}

extension Library {
    package func census() async throws -> Census {
        try await database.read { db in
            Census(
                userCount: try db.value("SELECT count(*) FROM user") ?? 0,
                failingFeedCount: try db.value("SELECT count(*) FROM feed WHERE failures > 0") ?? 0,
                jobCounts: try db.all("SELECT kind, state, count(*) FROM job GROUP BY 1, 2") {
                    (try $0.next(), try $0.next(), try $0.next())
                },
                databaseBytes: File.size(folder.database) ?? 0, freeBytes: File.freeSpace(at: folder.root))
        }
    }
}
