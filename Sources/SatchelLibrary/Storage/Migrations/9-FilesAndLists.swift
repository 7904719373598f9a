import SQLite

extension Migration {
    static let filesAndLists = Migration(
        "files and lists",
        script: """
            ALTER TABLE book_folder RENAME TO folder;

            -- Items that were removed because their folder was, and so come back with it.
            CREATE TABLE left_with_folder (item_id INTEGER PRIMARY KEY REFERENCES item) STRICT;
            INSERT INTO left_with_folder SELECT item_id FROM book WHERE left_with_folder;
            ALTER TABLE book DROP COLUMN left_with_folder;

            ALTER TABLE file RENAME TO old_file;
            DROP INDEX file_by_path;
            CREATE TABLE file (
                item_id INTEGER REFERENCES item,    -- NULL for a file that was skipped or replaced
                variant TEXT NOT NULL DEFAULT '',   -- '' for the item itself; otherwise names another rendition of it
                part INTEGER NOT NULL DEFAULT 0,    -- the order of the files that make up one variant
                origin TEXT NOT NULL,               -- 'download', 'upload' or 'folder'
                folder_id INTEGER REFERENCES folder ON DELETE CASCADE,
                path TEXT NOT NULL,                 -- absolute in a folder; otherwise relative to the library's
                size INTEGER NOT NULL,
                stored_at INTEGER,                  -- of a download
                is_missing INTEGER NOT NULL DEFAULT 0,
                stamp TEXT,                         -- differs when a file in a folder has changed
                problem TEXT
            ) STRICT;
            INSERT INTO file (item_id, origin, path, size, stored_at, is_missing)
            SELECT item_id, 'download', path, size, stored_at, is_missing FROM old_file;
            INSERT INTO file (item_id, origin, folder_id, path, size, stamp, problem)
            SELECT item_id, iif(folder_id IS NULL, 'upload', 'folder'), folder_id, path, size, stamp, problem
            FROM book_file ORDER BY rowid;
            DROP TABLE old_file;
            DROP TABLE book_file;
            CREATE INDEX file_by_item ON file (item_id);
            CREATE INDEX file_by_path ON file (path);
            CREATE INDEX file_by_folder ON file (folder_id) WHERE folder_id IS NOT NULL;
            -- Two items may share a download after their feeds have merged. Any other file has one row.
            CREATE UNIQUE INDEX file_downloaded_once ON file (item_id, variant, part) WHERE origin = 'download';
            CREATE UNIQUE INDEX file_kept_once ON file (path) WHERE origin != 'download';
            CREATE VIEW downloaded_file AS SELECT * FROM file WHERE origin = 'download';

            -- A user's ordered lists. Up next is the one called 'queue'.
            CREATE TABLE list_entry (
                item_id INTEGER NOT NULL,
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                list TEXT NOT NULL,
                rank REAL NOT NULL,
                PRIMARY KEY (item_id, user_id, list)
            ) STRICT, WITHOUT ROWID;
            INSERT INTO list_entry SELECT item_id, user_id, 'queue', queue_rank FROM user_item WHERE queue_rank IS NOT NULL;
            CREATE INDEX list_entry_in_order ON list_entry (user_id, list, rank, item_id);
            DROP INDEX user_item_queue;
            ALTER TABLE user_item DROP COLUMN queue_rank;
            """)
}
