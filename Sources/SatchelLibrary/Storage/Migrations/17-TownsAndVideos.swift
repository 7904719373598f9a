import SQLite

extension Migration {
    static let townsAndVideos = Migration(
        "towns and videos",
        script: """
            ALTER TABLE place ADD COLUMN town TEXT COLLATE NOCASE;
            ALTER TABLE place ADD COLUMN region TEXT COLLATE NOCASE;
            ALTER TABLE place ADD COLUMN country TEXT COLLATE NOCASE;
            ALTER TABLE place ADD COLUMN needs_town INTEGER NOT NULL DEFAULT 1;
            CREATE INDEX place_needing_town ON place (item_id) WHERE needs_town;
            CREATE INDEX place_by_town ON place (town, region, country, audience) WHERE town IS NOT NULL;

            -- Videos and channels that came from a feed or from oEmbed, to which YouTube's API can add.
            CREATE TABLE video_supplement (
                item_id INTEGER PRIMARY KEY REFERENCES item,
                due_at INTEGER NOT NULL DEFAULT 0,
                fetched_at INTEGER                  -- NULL while it has none
            ) STRICT;
            CREATE INDEX video_supplement_by_due ON video_supplement (due_at);
            INSERT INTO video_supplement (item_id)
            SELECT id FROM item INDEXED BY item_by_guid
            WHERE kind IN ('video', 'photo') AND guid GLOB 'yt:video:*' AND id NOT IN (SELECT item_id FROM api_video)
            UNION SELECT id FROM feed CROSS JOIN item ON id = item_id WHERE kind = 'channel';

            -- Items that are the same video, each pair both ways round.
            CREATE TABLE video_copy (
                item_id INTEGER NOT NULL,
                copy_id INTEGER NOT NULL,
                PRIMARY KEY (item_id, copy_id)
            ) STRICT, WITHOUT ROWID;
            INSERT INTO video_copy SELECT a.id, b.id FROM item a INDEXED BY item_by_guid CROSS JOIN item b USING (guid)
            WHERE a.kind IN ('video', 'photo') AND b.kind IN ('video', 'photo') AND a.id != b.id;
            """)
}
