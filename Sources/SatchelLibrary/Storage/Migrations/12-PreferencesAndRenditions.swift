import SQLite

extension Migration {
    static let preferencesAndRenditions = Migration(
        "preferences and renditions",
        script: """
            ALTER TABLE user ADD COLUMN preferences TEXT;       -- JSON: what holds where a show has none
            ALTER TABLE user_item ADD COLUMN preferences TEXT;  -- JSON

            ALTER TABLE file ADD COLUMN cuts TEXT;              -- JSON: what a rendition leaves out of the original
            -- A rendition that is yet to be made, or could not be.
            CREATE TABLE rendition_request (
                item_id INTEGER NOT NULL REFERENCES item,
                variant TEXT NOT NULL,
                error TEXT,
                PRIMARY KEY (item_id, variant)
            ) STRICT, WITHOUT ROWID;

            -- Each feed is read once more, to learn whether it is a serial. One that has ended would never change.
            UPDATE feed SET etag = NULL, last_modified = NULL, body_digest = NULL;
            """)
}
