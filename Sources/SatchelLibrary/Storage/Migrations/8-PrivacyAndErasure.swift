import SQLite

extension Migration {
    static let privacyAndErasure = Migration(
        "privacy and erasure",
        script: """
            -- Where a feed has been while a user followed it. Their apps may still know it by that address.
            CREATE TABLE former_address (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                url TEXT NOT NULL,
                item_id INTEGER NOT NULL,
                PRIMARY KEY (user_id, url)
            ) STRICT, WITHOUT ROWID;
            INSERT OR IGNORE INTO former_address
            SELECT min(user_id), url, feed_id FROM feed_address JOIN user_item ON item_id = feed_id
            GROUP BY url, owner_id HAVING count(*) = 1;

            -- A feed's address with the password in it, which only the token that sent it is told.
            CREATE TABLE sync_password (
                item_id INTEGER NOT NULL,
                user_id INTEGER NOT NULL,
                token_id INTEGER NOT NULL REFERENCES token ON DELETE CASCADE,
                url TEXT NOT NULL,
                PRIMARY KEY (token_id, item_id)
            ) STRICT, WITHOUT ROWID;
            INSERT INTO sync_password SELECT item_id, f.user_id, token_id, url FROM sync_feed f
            JOIN token ON token.user_id = f.user_id AND scope != 'read'
            JOIN sync_cursor ON token_id = token.id AND topic = 'subscriptions ' || device WHERE url LIKE '%://%@%';

            -- Whose each file under Pictures is. A restore can leave files there that belong to nobody.
            CREATE TABLE picture (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                id TEXT NOT NULL,
                review_at INTEGER,                  -- when to delete it if nothing uses it; NULL while in use
                PRIMARY KEY (user_id, id)
            ) STRICT, WITHOUT ROWID;
            INSERT OR IGNORE INTO picture
            SELECT user_id, coalesce(action ->> 'picture', action ->> 'cover'), 0 FROM change
            WHERE field GLOB 'note:*' OR field IN ('edit', 'checkin', 'place');
            INSERT OR IGNORE INTO picture
            SELECT user.id, details ->> 'picture', 0 FROM place JOIN item ON item.id = item_id JOIN user ON user.id = picture_user_id;

            -- Fields whose latest change may have deleted something, which is erased once Undo has passed.
            CREATE TABLE pending_erasure (
                item_id INTEGER NOT NULL,           -- 0 for all that nobody has any more
                user_id INTEGER NOT NULL,           -- 0 for a place, which is deleted for everyone
                field TEXT NOT NULL,
                since INTEGER NOT NULL,
                PRIMARY KEY (item_id, user_id, field)
            ) STRICT, WITHOUT ROWID;
            INSERT INTO pending_erasure
            SELECT item_id, user_id, field, max(arrived_at) FROM change INDEXED BY change_of_notes WHERE field GLOB 'note:*'
            GROUP BY 1, 2, 3 HAVING max(action ->> 'type' = 'unnote');
            INSERT INTO pending_erasure SELECT item_id, 0, 'removed', unixepoch() * 1000000 FROM place
            WHERE is_deleted OR item_id IN (SELECT item_id FROM change WHERE field = 'place');
            INSERT INTO pending_erasure SELECT 0, 0, '', 0 WHERE EXISTS (SELECT 1 FROM item);

            CREATE INDEX place_identity_by_item ON place_identity (item_id);
            -- A hash of each place that a user has deleted, so that an older export does not bring it back.
            CREATE TABLE erased_place (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                digest INTEGER NOT NULL,
                PRIMARY KEY (user_id, digest)
            ) STRICT, WITHOUT ROWID;

            -- Search indexes that still hold the words of something that was erased.
            CREATE TABLE index_rebuild (name TEXT PRIMARY KEY, due_at INTEGER NOT NULL) STRICT, WITHOUT ROWID;
            INSERT INTO index_rebuild SELECT value, (unixepoch() + 3600) * 1000000 FROM json_each('["items", "passages"]')
            WHERE (SELECT seq FROM sqlite_sequence WHERE name = 'user') > (SELECT count(*) FROM user);

            -- Cleared once every user has removed the feed and the passwords in its links have been taken out.
            ALTER TABLE feed ADD COLUMN may_hold_passwords INTEGER NOT NULL DEFAULT 1;

            -- The latest correction of each field of a place, by any user.
            CREATE TABLE place_correction (
                item_id INTEGER NOT NULL,
                field TEXT NOT NULL,
                at INTEGER NOT NULL,
                change_id TEXT NOT NULL,
                PRIMARY KEY (item_id, field)
            ) STRICT, WITHOUT ROWID;
            REPLACE INTO place_correction SELECT item_id, key, at, c.id FROM change c, json_each(action)
            WHERE field = 'place' AND key != 'type' ORDER BY at, c.id;

            -- Finds what was stamped while the clock ran ahead.
            CREATE INDEX change_by_time ON change (arrived_at);

            -- People delete files by hand, and disks go unmounted. The row stays in case the file comes back.
            ALTER TABLE file ADD COLUMN is_missing INTEGER NOT NULL DEFAULT 0;

            -- Every feed is read in full once more, to correct its artwork and to complete a playlist.
            UPDATE feed SET etag = NULL, last_modified = NULL, body_digest = NULL;

            -- Format 7 could make a private feed a shared one, and kept no sign of that but episodes that had left it.
            -- One that a single user follows and has downloads of becomes theirs alone, which at worst costs a second download.
            CREATE TEMP TABLE doubtful AS SELECT item_id, min(user_id) AS user_id FROM feed JOIN user_item USING (item_id)
            WHERE owner_id = 0 AND item_id IN (SELECT parent_id FROM file JOIN item ON id = file.item_id)
            AND EXISTS (SELECT 1 FROM item WHERE parent_id = feed.item_id AND unlisted)
            AND NOT EXISTS (SELECT 1 FROM feed_address a JOIN feed_address own ON own.url = a.url AND own.owner_id != 0
                WHERE a.feed_id = feed.item_id)
            GROUP BY item_id HAVING count(*) = 1;
            UPDATE feed SET owner_id = d.user_id FROM doubtful d WHERE d.item_id = feed.item_id;
            UPDATE feed_address SET owner_id = d.user_id FROM doubtful d WHERE d.item_id = feed_id;
            DROP TABLE doubtful;
            """)
}
