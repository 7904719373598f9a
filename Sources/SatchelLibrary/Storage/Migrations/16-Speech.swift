import SQLite

extension Migration {
    static let speech = Migration(
        "speech",
        script: """
            CREATE TABLE transcript (
                item_id INTEGER PRIMARY KEY REFERENCES item,
                origin TEXT,                        -- 'publisher', 'file' or 'machine'; NULL if fetching it has failed
                version TEXT NOT NULL,              -- differs when what it was made from does
                is_complete INTEGER NOT NULL,
                done_seconds REAL NOT NULL DEFAULT 0,   -- these three are a machine's progress
                total_seconds REAL NOT NULL DEFAULT 0,
                work_seconds REAL NOT NULL DEFAULT 0
            ) STRICT;
            -- About five minutes of it. An id is never used again, because the index may still hold its words.
            CREATE TABLE transcript_piece (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                item_id INTEGER NOT NULL REFERENCES item
            ) STRICT;
            CREATE INDEX transcript_piece_by_item ON transcript_piece (item_id);
            -- Apart, so that a search does not page through text to learn whose a piece is.
            CREATE TABLE transcript_text (
                piece_id INTEGER PRIMARY KEY REFERENCES transcript_piece ON DELETE CASCADE,
                cues TEXT NOT NULL                  -- JSON
            ) STRICT;
            CREATE TABLE speech_backlog (piece_id INTEGER PRIMARY KEY REFERENCES transcript_piece ON DELETE CASCADE) STRICT;
            CREATE VIRTUAL TABLE speech_search USING fts5 (words, content = '', tokenize = ascii, columnsize = 0);
            CREATE VIRTUAL TABLE speech_word USING fts5vocab (speech_search, instance);

            INSERT OR IGNORE INTO job (item_id, kind, due_at)
            SELECT id, 'fetch transcript', 1 FROM item WHERE id IN (
                SELECT item_id FROM user_item WHERE removed = 0 AND kind = 'episode' AND (played OR inbox OR position > 0)
                UNION SELECT item_id FROM list_entry WHERE list = 'queue' UNION SELECT item_id FROM downloaded_file)
            AND details ->> 'transcripts' IS NOT NULL;

            ALTER TABLE user_item ADD COLUMN paired_with TEXT;      -- of a book: the id of its audiobook
            CREATE INDEX user_item_paired ON user_item (paired_with, user_id) WHERE paired_with IS NOT NULL;
            -- Where a book's words were heard in an audiobook. It can be made again.
            CREATE TABLE alignment_point (
                item_id INTEGER NOT NULL,           -- the book
                audiobook_id INTEGER NOT NULL,
                version TEXT NOT NULL,              -- differs when the files of either do
                text_offset INTEGER NOT NULL,       -- UTF-16 units into all its sections together
                seconds REAL NOT NULL,
                PRIMARY KEY (item_id, audiobook_id, text_offset)
            ) STRICT, WITHOUT ROWID;
            """)
}
