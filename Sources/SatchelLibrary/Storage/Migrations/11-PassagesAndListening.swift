import SQLite

extension Migration {
    static let passagesAndListening = Migration(
        "passages and listening",
        script: """
            ALTER TABLE passage ADD COLUMN source TEXT NOT NULL DEFAULT 'file';
            ALTER TABLE passage ADD COLUMN start INTEGER;   -- bytes into the text of its section; NULL is 0
            ALTER TABLE passage ADD COLUMN seconds REAL;    -- in place of a section, for what is spoken
            UPDATE passage SET source = 'user' WHERE field IS NOT NULL;

            -- What is left of the positions that have been folded away from the log.
            CREATE TABLE listening (
                item_id INTEGER NOT NULL,
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                day INTEGER NOT NULL,               -- days since 1970, in UTC
                seconds REAL NOT NULL,              -- how much of the recording was heard
                first_at INTEGER NOT NULL,
                last_at INTEGER NOT NULL,
                furthest REAL NOT NULL,             -- the greatest position
                PRIMARY KEY (item_id, user_id, day)
            ) STRICT, WITHOUT ROWID;

            -- Podcast apps name an episode by its feed and its file.
            CREATE INDEX item_by_media ON item (parent_id, media_url) WHERE parent_id IS NOT NULL;
            """)
}
