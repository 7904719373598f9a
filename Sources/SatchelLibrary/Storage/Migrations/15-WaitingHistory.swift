import SQLite

extension Migration {
    static let waitingHistory = Migration(
        "waiting history",
        script: """
            -- What another app said of an episode or a book that is not in the library yet.
            CREATE TABLE waiting_history (
                feed_key INTEGER NOT NULL,          -- a digest of the feed's address, which may be secret; 0 for a book
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                digest INTEGER NOT NULL,            -- of json, so that it is stored once
                json TEXT NOT NULL,
                PRIMARY KEY (feed_key, user_id, digest)
            ) STRICT, WITHOUT ROWID;
            """)
}
