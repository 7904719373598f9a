import SQLite

extension Migration {
    static let largeLibraries = Migration(
        "large libraries",
        script: """
            -- With `played` in the index, a list of the unplayed passes over the others without looking them up.
            DROP INDEX user_item_by_kind;
            CREATE INDEX user_item_by_kind ON user_item (user_id, kind, sort_key, item_id, played) WHERE removed = 0;
            CREATE INDEX user_item_played ON user_item (user_id, kind, sort_key, item_id) WHERE removed = 0 AND played = 1;
            CREATE INDEX feed_failing ON feed (item_id) WHERE failures > 0;

            -- How many of a user's items, other than removed ones, have each tag.
            CREATE TABLE tag_count (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                tag TEXT NOT NULL,
                count INTEGER NOT NULL,
                PRIMARY KEY (user_id, tag)
            ) STRICT, WITHOUT ROWID;
            INSERT INTO tag_count
            SELECT user_id, tag, sum(removed = 0) FROM item_tag JOIN user_item USING (item_id, user_id) GROUP BY 1, 2;
            CREATE TRIGGER count_added_tag AFTER INSERT ON item_tag BEGIN
                INSERT INTO tag_count
                SELECT user_id, new.tag, removed = 0 FROM user_item WHERE item_id = new.item_id AND user_id = new.user_id
                ON CONFLICT DO UPDATE SET count = count + excluded.count;
            END;
            CREATE TRIGGER count_deleted_tag AFTER DELETE ON item_tag BEGIN
                UPDATE tag_count SET count = count - 1 WHERE user_id = old.user_id AND tag = old.tag
                AND EXISTS (SELECT 1 FROM user_item WHERE item_id = old.item_id AND user_id = old.user_id AND removed = 0);
            END;
            CREATE TRIGGER count_tags_of_removed_item AFTER UPDATE OF removed ON user_item
            WHEN (old.removed = 0) != (new.removed = 0) BEGIN
                UPDATE tag_count SET count = count + iif(new.removed = 0, 1, -1) WHERE user_id = new.user_id
                AND tag IN (SELECT tag FROM item_tag WHERE item_id = new.item_id AND user_id = new.user_id);
            END;
            CREATE TRIGGER count_tags_of_deleted_item AFTER DELETE ON user_item WHEN old.removed = 0 BEGIN
                UPDATE tag_count SET count = count - 1 WHERE user_id = old.user_id
                AND tag IN (SELECT tag FROM item_tag WHERE item_id = old.item_id AND user_id = old.user_id);
            END;

            -- Short beginnings get entries of their own, since each stands for too many words to merge while someone types.
            DROP TABLE title_search;
            DROP TABLE text_search;
            CREATE VIRTUAL TABLE title_search USING fts5 (
                words, content = '', tokenize = ascii, detail = none, columnsize = 0, prefix = '1 2 3'
            );
            CREATE VIRTUAL TABLE text_search USING fts5 (
                words, content = '', tokenize = ascii, detail = none, columnsize = 0, prefix = '3'
            );
            CREATE VIRTUAL TABLE title_word USING fts5vocab (title_search, instance);
            CREATE VIRTUAL TABLE text_word USING fts5vocab (text_search, instance);
            -- One segment for each batch. A server merges them 8 at a time when it is free, and anyone does at 48.
            INSERT INTO text_search (text_search, rank)
            VALUES ('hashsize', 16777216), ('automerge', 0), ('usermerge', 8), ('crisismerge', 48);
            INSERT OR IGNORE INTO search_backlog SELECT id FROM item;
            """)
}
