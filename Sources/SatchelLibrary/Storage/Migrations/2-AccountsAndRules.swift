import SQLite

extension Migration {
    static let accountsAndRules = Migration(
        "accounts and rules",
        script: """
            ALTER TABLE user ADD COLUMN password_hash TEXT;

            -- API tokens and browser sessions.
            CREATE TABLE token (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                hash TEXT NOT NULL UNIQUE,
                is_session INTEGER NOT NULL,
                name TEXT NOT NULL,
                scope TEXT NOT NULL,
                created_at INTEGER NOT NULL,
                used_at INTEGER
            ) STRICT;

            CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

            ALTER TABLE user_item ADD COLUMN fetch_newest INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE user_item ADD COLUMN delete_played INTEGER NOT NULL DEFAULT 0;
            CREATE INDEX user_item_fetching ON user_item (user_id) WHERE removed = 0 AND fetch_newest > 0;
            CREATE INDEX user_item_inbox ON user_item (user_id, sort_key, item_id)
                WHERE removed = 0 AND inbox = 1 AND played = 0;
            CREATE INDEX user_item_queue ON user_item (user_id, queue_rank, item_id)
                WHERE removed = 0 AND queue_rank IS NOT NULL;
            CREATE INDEX user_item_started ON user_item (user_id, position_at, item_id)
                WHERE removed = 0 AND position > 0 AND played = 0;

            -- Episodes that a rule has asked for once, so that a cancelled or deleted one is not fetched again.
            CREATE TABLE fetched_by_rule (item_id INTEGER PRIMARY KEY REFERENCES item) STRICT;

            -- Chapters and transcripts, once they have been read from their own files.
            CREATE TABLE companion (
                item_id INTEGER NOT NULL REFERENCES item,
                role TEXT NOT NULL,
                url TEXT NOT NULL,
                json TEXT NOT NULL,
                PRIMARY KEY (item_id, role)
            ) STRICT;
            """)
}
