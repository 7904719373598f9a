import SQLite

extension Migration {
    static let booksAndNotes = Migration(
        "books and notes",
        script: """
            ALTER TABLE user_item ADD COLUMN title_key TEXT;    -- a book's folded title, as this user has it
            ALTER TABLE user_item ADD COLUMN edits TEXT;        -- JSON
            ALTER TABLE user_item ADD COLUMN location TEXT;     -- JSON
            ALTER TABLE user_item ADD COLUMN location_at INTEGER;
            CREATE INDEX user_item_by_title ON user_item (user_id, title_key, item_id)
                WHERE removed = 0 AND title_key IS NOT NULL;
            CREATE INDEX user_item_recent ON user_item (user_id, location_at, item_id)
                WHERE removed = 0 AND location_at IS NOT NULL;

            CREATE TABLE book (
                item_id INTEGER PRIMARY KEY REFERENCES item,
                owner_id INTEGER NOT NULL,
                title_key TEXT NOT NULL,            -- its own, by which a new edition finds it
                left_with_folder INTEGER NOT NULL DEFAULT 0,
                listing TEXT,                       -- what a catalog or Project Gutenberg knows it by
                catalog TEXT,                       -- the address that listed it
                hash TEXT,                          -- of its file, kept when the file goes
                needs_text INTEGER NOT NULL DEFAULT 0
            ) STRICT;
            CREATE INDEX book_by_listing ON book (listing) WHERE listing IS NOT NULL;
            CREATE INDEX book_by_title ON book (title_key);
            CREATE INDEX book_by_hash ON book (hash) WHERE hash IS NOT NULL;
            CREATE INDEX book_needing_text ON book (item_id) WHERE needs_text;

            CREATE TABLE book_folder (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE, is_shared INTEGER NOT NULL) STRICT;

            -- Files that cannot be fetched again, unlike those in `file`: in a folder, or else uploaded.
            CREATE TABLE book_file (
                path TEXT PRIMARY KEY,              -- absolute in a folder; otherwise relative to the library's
                folder_id INTEGER REFERENCES book_folder ON DELETE CASCADE,
                item_id INTEGER REFERENCES item,    -- NULL for a file that was skipped
                size INTEGER NOT NULL,
                stamp TEXT,                         -- differs when the file has changed
                problem TEXT
            ) STRICT;
            CREATE INDEX book_file_by_item ON book_file (item_id);

            -- What the two indexes below point to: a chapter or page, a whole book, or a user's note or edits.
            -- They keep no text and so cannot forget any; an entry is dead once its row here is gone.
            CREATE TABLE passage (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                item_id INTEGER NOT NULL REFERENCES item,
                section INTEGER,
                user_id INTEGER REFERENCES user ON DELETE CASCADE,
                field TEXT                          -- of the change that wrote it
            ) STRICT;
            CREATE INDEX passage_by_item ON passage (item_id, field);
            CREATE VIRTUAL TABLE passage_search USING fts5 (words, content = '', tokenize = ascii, columnsize = 0);
            CREATE VIRTUAL TABLE book_search USING fts5 (
                words, content = '', tokenize = ascii, detail = none, columnsize = 0
            );
            INSERT INTO passage_search (passage_search, rank) VALUES ('hashsize', 16777216), ('automerge', 0), ('crisismerge', 16);
            INSERT INTO book_search (book_search, rank) VALUES ('hashsize', 16777216), ('automerge', 0), ('crisismerge', 16);

            -- Notes are read straight from the log of changes.
            CREATE INDEX change_of_notes ON change (user_id, item_id) WHERE field GLOB 'note:*';
            """)
}
