import SQLite

extension Migration {
    static let jobs = Migration(
        "jobs",
        script: """
            CREATE TABLE job (
                item_id INTEGER NOT NULL,           -- 0 for a chore, which is about no one item
                kind TEXT NOT NULL,
                user_id INTEGER REFERENCES user ON DELETE CASCADE,  -- who asked for it, if anyone did
                state TEXT NOT NULL DEFAULT 'queued',               -- or 'paused' or 'failed'
                queued_at INTEGER NOT NULL DEFAULT 0,
                due_at INTEGER NOT NULL DEFAULT 0,
                progress INTEGER NOT NULL DEFAULT 0,                -- how far it has come, in its own units
                failures INTEGER NOT NULL DEFAULT 0,
                error TEXT,
                parsing_in INTEGER,                 -- the id of the process that is reading outside data for it
                crashes INTEGER NOT NULL DEFAULT 0,
                PRIMARY KEY (item_id, kind)
            ) STRICT, WITHOUT ROWID;
            CREATE INDEX job_by_turn ON job (kind, state, due_at);

            INSERT INTO job (item_id, kind, user_id, state, queued_at, due_at, failures, error)
            SELECT item_id, 'download', user_id, state, queued_at, next_try_at, failures, error FROM download;
            DROP TABLE download;

            INSERT INTO job (item_id, kind, due_at) SELECT item_id, 'refresh', next_check_at FROM feed;
            ALTER TABLE feed DROP COLUMN next_check_at;

            INSERT INTO job (item_id, kind) SELECT item_id, 'index' FROM book WHERE needs_text;
            DELETE FROM passage WHERE field IS NULL AND item_id IN (SELECT item_id FROM book WHERE needs_text);

            -- SQLite cannot drop a last column that follows a comment with a comma in it.
            ALTER TABLE book RENAME TO old_book;
            CREATE TABLE book (
                item_id INTEGER PRIMARY KEY REFERENCES item,
                owner_id INTEGER NOT NULL,
                title_key TEXT NOT NULL,            -- its own, by which a new edition finds it
                listing TEXT,                       -- what a catalog or a service knows it by
                catalog TEXT,                       -- the address that listed it
                hash TEXT                           -- of its file, kept when the file goes
            ) STRICT;
            INSERT INTO book SELECT item_id, owner_id, title_key, listing, catalog, hash FROM old_book;
            DROP TABLE old_book;
            CREATE INDEX book_by_listing ON book (listing) WHERE listing IS NOT NULL;
            CREATE INDEX book_by_title ON book (title_key);
            CREATE INDEX book_by_hash ON book (hash) WHERE hash IS NOT NULL;
            """)
}
