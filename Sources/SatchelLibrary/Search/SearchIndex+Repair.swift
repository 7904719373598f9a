import SQLite

extension SearchIndex {
    private static let sampleSize = 5000

    /// Whether the indexes' own structure holds, and items spread over the library are found by their titles.
    func isSound() async throws -> Bool {
        do {
            // FTS5 takes its check as a write, although it writes nothing.
            for table in TextIndex.allCases.flatMap(\.tables) {
                try await database.writeInBulk {
                    try $0.run("INSERT INTO \(table) (\(table)) VALUES ('integrity-check')")
                }
            }
            return try await database.read(findsItsSample)
        } catch let error as DatabaseError where error.isDamage { return false }
    }

    /// The text of books follows when they are next indexed.
    func rebuild(_ indexes: [TextIndex]) async throws {
        guard !indexes.isEmpty else { return }
        try await database.write { db in
            for index in indexes { try index.reset(in: db) }
        }
        try await catchUp()
        try await catchUpOnSpeech()
    }

    /// Transcripts are indexed as they are stored, so only a rebuild leaves any to do.
    func catchUpOnSpeech() async throws {
        while try await database.read({ try $0.exists("SELECT 1 FROM speech_backlog") }) {
            try Task.checkCancellation()
            try await database.writeInBulk { try TranscriptStore(db: $0).indexBacklog(limit: 100) }
        }
    }

    @Sendable private func findsItsSample(_ db: Connection) throws -> Bool {
        let step = (try db.value("SELECT max(id) FROM item") ?? 0) / Self.sampleSize + 1
        return try db.all(
            """
            SELECT id + iif(parent_id IS NULL, \(Self.topLevelOffset), 0), title FROM item
            WHERE id % \(step) = 0 AND id NOT IN (SELECT item_id FROM search_backlog)
            """
        ) { (try $0.next(Int64.self), try $0.next(String.self)) }.allSatisfy { rowID, title in
            guard let word = SearchWords.query(title).max(by: { $0.count < $1.count }) else { return true }
            return try TextIndex.items.tables.allSatisfy {
                try db.exists("SELECT 1 FROM \($0) WHERE \($0) MATCH \("\"\(word)\"") AND rowid = \(rowID)")
            }
        }
    }
}
