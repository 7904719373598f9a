import SQLite

extension Migration {
    static let playlists = Migration(
        "playlists",
        script: """
            -- The items of one by hand are in list_entry, under its id.
            CREATE TABLE playlist (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                id TEXT NOT NULL,                   -- of the change that made it
                name TEXT NOT NULL,
                rule TEXT,                          -- JSON; NULL for one by hand
                is_deleted INTEGER NOT NULL DEFAULT 0,
                PRIMARY KEY (user_id, id)
            ) STRICT, WITHOUT ROWID;
            ALTER TABLE token ADD COLUMN playlist TEXT;             -- of a private feed

            ALTER TABLE user_item ADD COLUMN put_away_at INTEGER;   -- it is off Continue until position_at passes this
            -- With =, SQLite would compile every statement that binds a field anew each time, to see whether this fits.
            CREATE INDEX change_listened ON change (user_id, at) WHERE field GLOB 'listened';

            -- SQLite reads an index alone only if it holds the columns of its own condition too. Sorting shows and
            -- counting the Inbox go through thousands of entries, whose rows would each be on a page of their own.
            DROP INDEX user_item_by_kind;
            CREATE INDEX user_item_by_kind ON user_item (user_id, kind, sort_key, item_id, played, removed) WHERE removed = 0;
            DROP INDEX user_item_inbox;
            CREATE INDEX user_item_inbox ON user_item (user_id, sort_key, item_id, parent_id, position, removed, inbox, played)
                WHERE removed = 0 AND inbox = 1 AND played = 0;

            -- How many items of a show or channel, other than removed ones, a user has yet to play.
            CREATE TABLE unplayed_count (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                parent_id INTEGER NOT NULL,
                count INTEGER NOT NULL,
                PRIMARY KEY (user_id, parent_id)
            ) STRICT, WITHOUT ROWID;
            INSERT INTO unplayed_count SELECT user_id, parent_id, count(*) FROM user_item NOT INDEXED
            WHERE parent_id IS NOT NULL AND removed = 0 AND NOT played GROUP BY 1, 2;
            CREATE TRIGGER count_added_child AFTER INSERT ON user_item
            WHEN new.parent_id IS NOT NULL AND new.removed = 0 AND NOT new.played BEGIN
                INSERT INTO unplayed_count VALUES (new.user_id, new.parent_id, 1) ON CONFLICT DO UPDATE SET count = count + 1;
            END;
            CREATE TRIGGER count_changed_child AFTER UPDATE OF parent_id, removed, played ON user_item BEGIN
                UPDATE unplayed_count SET count = count - 1
                WHERE user_id = old.user_id AND parent_id = old.parent_id AND old.removed = 0 AND NOT old.played;
                INSERT INTO unplayed_count SELECT new.user_id, new.parent_id, 1
                WHERE new.parent_id IS NOT NULL AND new.removed = 0 AND NOT new.played
                ON CONFLICT DO UPDATE SET count = count + 1;
            END;
            CREATE TRIGGER count_deleted_child AFTER DELETE ON user_item WHEN old.removed = 0 AND NOT old.played BEGIN
                UPDATE unplayed_count SET count = count - 1 WHERE user_id = old.user_id AND parent_id = old.parent_id;
            END;
            """)
}
