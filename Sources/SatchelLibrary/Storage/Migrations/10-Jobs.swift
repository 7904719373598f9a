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
            DROP INDEX book_needing_text;
            ALTER TABLE book DROP COLUMN needs_text;
            """)
}
