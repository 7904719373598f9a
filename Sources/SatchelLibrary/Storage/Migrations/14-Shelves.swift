import SQLite

extension Migration {
    static let shelves = Migration(
        "shelves",
        script: """
            ALTER TABLE file ADD COLUMN format TEXT;                -- of a book's file
            UPDATE file SET format = (SELECT iif(media_type = 'application/pdf', 'pdf', 'epub') FROM item WHERE id = item_id)
            WHERE item_id IN (SELECT item_id FROM book);
            -- Folders are read again, for their series and for the formats that were skipped.
            UPDATE file SET stamp = NULL WHERE origin = 'folder';

            -- An audiobook has a row in book too.
            ALTER TABLE book ADD COLUMN cover_path TEXT;            -- of a picture beside its files
            ALTER TABLE book ADD COLUMN source TEXT;                -- what its folder reader keeps between scans
            CREATE INDEX book_of_others ON book (item_id, owner_id) WHERE owner_id != 1;
            ALTER TABLE user_item ADD COLUMN rating REAL;
            DROP INDEX user_item_by_title;
            CREATE INDEX user_item_by_title ON user_item (user_id, kind, title_key, item_id)
                WHERE removed = 0 AND title_key IS NOT NULL;

            -- Where each user's books are filed, with that user's edits. All of it can be made again from the books.
            CREATE TABLE facet (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                facet TEXT NOT NULL,                -- such as 'author' or 'series'
                key TEXT NOT NULL,                  -- the name, folded for sorting
                sort_key TEXT NOT NULL,             -- orders the books under one name
                item_id INTEGER NOT NULL,
                name TEXT NOT NULL,
                PRIMARY KEY (user_id, facet, key, sort_key, item_id)
            ) STRICT, WITHOUT ROWID;
            CREATE INDEX facet_by_item ON facet (item_id);
            CREATE TABLE facet_backlog (item_id INTEGER PRIMARY KEY) STRICT;
            INSERT INTO facet_backlog SELECT item_id FROM book;
            CREATE TRIGGER refile_for_added_format AFTER INSERT ON file WHEN new.format NOT NULL AND new.item_id NOT NULL BEGIN
                INSERT OR IGNORE INTO facet_backlog VALUES (new.item_id);
            END;
            CREATE TRIGGER refile_for_lost_format AFTER DELETE ON file WHEN old.format NOT NULL AND old.item_id NOT NULL BEGIN
                INSERT OR IGNORE INTO facet_backlog VALUES (old.item_id);
            END;

            -- What KOReader knows a file by. Those of earlier editions stay, since a device may still have one.
            CREATE TABLE koreader_document (
                digest TEXT NOT NULL,
                item_id INTEGER NOT NULL,
                format TEXT NOT NULL,
                PRIMARY KEY (digest, item_id)
            ) STRICT, WITHOUT ROWID;
            ALTER TABLE file ADD COLUMN is_digested INTEGER NOT NULL DEFAULT 0;
            CREATE INDEX file_to_digest ON file (item_id) WHERE format NOT NULL AND NOT is_digested;
            -- What a device last sent, whether or not the library has the book.
            CREATE TABLE koreader_progress (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                digest TEXT NOT NULL,
                at INTEGER NOT NULL,
                json TEXT NOT NULL,
                PRIMARY KEY (user_id, digest)
            ) STRICT, WITHOUT ROWID;
            ALTER TABLE token ADD COLUMN md5_hash TEXT;             -- the hash of its MD5, which is all that KOReader sends
            """)
}
