import SQLite

extension Migration {
    // Times are microseconds since 1970. `item`, `item_notes` and `feed` hold what publishers say; the tables with a
    // `user_id` hold what people did, and no refresh overwrites that.
    static let itemsAndChanges = Migration(
        "items and changes",
        script: """
            CREATE TABLE user (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                name TEXT NOT NULL UNIQUE COLLATE NOCASE
            ) STRICT;
            INSERT INTO user (id, name) VALUES (1, 'owner');

            CREATE TABLE item (
                id INTEGER PRIMARY KEY,
                public_id TEXT NOT NULL UNIQUE,
                kind TEXT NOT NULL,
                parent_id INTEGER REFERENCES item,
                guid TEXT,
                title TEXT NOT NULL,
                creators TEXT,                      -- separated by U+001F
                url TEXT,
                media_url TEXT,
                media_type TEXT,
                media_length INTEGER,               -- as the feed claims
                image_url TEXT,
                published INTEGER,
                duration INTEGER,                   -- seconds
                details TEXT,                       -- JSON of what only this kind has
                digest INTEGER NOT NULL,            -- of all the above and the notes
                unlisted INTEGER NOT NULL DEFAULT 0
            ) STRICT;
            CREATE INDEX item_by_parent ON item (parent_id) WHERE parent_id IS NOT NULL;

            -- Apart from item, so that lists do not page through long text.
            CREATE TABLE item_notes (
                item_id INTEGER PRIMARY KEY REFERENCES item,
                html TEXT NOT NULL
            ) STRICT;

            CREATE TABLE feed (
                item_id INTEGER PRIMARY KEY REFERENCES item,
                owner_id INTEGER NOT NULL,          -- 0 when users share it
                credential_origin TEXT,
                username TEXT,
                password TEXT,
                etag TEXT,
                last_modified TEXT,
                body_digest INTEGER,
                has_all_pages INTEGER NOT NULL DEFAULT 0,
                episode_count INTEGER,              -- NULL until it has been read once
                newest_at INTEGER,
                checked_at INTEGER,
                next_check_at INTEGER NOT NULL DEFAULT 0,
                not_before INTEGER,                 -- from Retry-After
                failures INTEGER NOT NULL DEFAULT 0,
                error TEXT
            ) STRICT;

            -- Every address that a feed has had; item.url is the current one.
            CREATE TABLE feed_address (
                url TEXT NOT NULL,
                owner_id INTEGER NOT NULL,
                feed_id INTEGER NOT NULL REFERENCES feed,
                PRIMARY KEY (url, owner_id)
            ) STRICT, WITHOUT ROWID;

            -- A row for each item that a user can see. It repeats kind and sort key, so that a page is an index range.
            CREATE TABLE user_item (
                item_id INTEGER NOT NULL REFERENCES item,
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                kind TEXT NOT NULL,
                parent_id INTEGER,
                sort_key INTEGER NOT NULL,
                removed INTEGER NOT NULL DEFAULT 0, -- 1: itself; 2: with its parent; 3: both
                inbox INTEGER NOT NULL DEFAULT 0,
                played INTEGER NOT NULL DEFAULT 0,
                position REAL,
                position_at INTEGER,
                queue_rank REAL,
                PRIMARY KEY (item_id, user_id)
            ) STRICT, WITHOUT ROWID;
            CREATE INDEX user_item_by_kind ON user_item (user_id, kind, sort_key, item_id) WHERE removed = 0;
            CREATE INDEX user_item_by_parent ON user_item (user_id, parent_id, sort_key, item_id);

            -- Keeps an id working for a user whose subscription was merged into another.
            CREATE TABLE item_redirect (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                old_id INTEGER NOT NULL,
                new_id INTEGER NOT NULL,
                PRIMARY KEY (user_id, old_id)
            ) STRICT, WITHOUT ROWID;

            CREATE TABLE item_tag (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                item_id INTEGER NOT NULL,
                tag TEXT NOT NULL,
                sort_key INTEGER NOT NULL,
                PRIMARY KEY (item_id, user_id, tag)
            ) STRICT, WITHOUT ROWID;
            CREATE INDEX item_tag_by_tag ON item_tag (user_id, tag, sort_key, item_id);

            CREATE TABLE change (
                sequence INTEGER PRIMARY KEY AUTOINCREMENT,
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                id TEXT NOT NULL,
                at INTEGER NOT NULL,
                arrived_at INTEGER NOT NULL,
                item_id INTEGER NOT NULL,
                field TEXT NOT NULL,
                action TEXT NOT NULL,               -- JSON
                applied INTEGER NOT NULL,           -- 0 if a later change to the field had arrived first
                UNIQUE (user_id, id)
            ) STRICT;
            CREATE INDEX change_by_field ON change (user_id, item_id, field, at, id);

            CREATE TABLE download (
                item_id INTEGER PRIMARY KEY REFERENCES item,
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                state TEXT NOT NULL,
                queued_at INTEGER NOT NULL,
                next_try_at INTEGER NOT NULL DEFAULT 0,
                failures INTEGER NOT NULL DEFAULT 0,
                error TEXT
            ) STRICT;

            CREATE TABLE file (
                item_id INTEGER PRIMARY KEY REFERENCES item,
                path TEXT NOT NULL,                 -- relative to the library's folder
                size INTEGER NOT NULL,
                stored_at INTEGER NOT NULL
            ) STRICT;
            CREATE INDEX file_by_path ON file (path);

            CREATE VIRTUAL TABLE title_search USING fts5 (
                words, content = '', tokenize = ascii, detail = none, columnsize = 0, prefix = '1 2'
            );
            CREATE VIRTUAL TABLE text_search USING fts5 (
                words, content = '', tokenize = ascii, detail = none, columnsize = 0
            );
            -- One segment for each batch, merged 32 at a time rather than a little with every write.
            INSERT INTO text_search (text_search, rank) VALUES ('hashsize', 16777216), ('automerge', 0), ('crisismerge', 32);
            CREATE TABLE search_backlog (item_id INTEGER PRIMARY KEY REFERENCES item) STRICT;
            """)
}
