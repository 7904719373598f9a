import SQLite
import SatchelKit

extension Migration {
    static let videosAndPhotos = Migration(
        "videos and photos",
        script: """
            -- A saved video stays when its channel goes. `removed` gains the bit 4: left out as a Short.
            ALTER TABLE user_item ADD COLUMN saved INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE user_item ADD COLUMN hides_shorts INTEGER NOT NULL DEFAULT 0;
            CREATE INDEX item_by_guid ON item (guid) WHERE kind IN ('video', 'photo');

            -- Videos whose data came from YouTube's API, and so must be refreshed or dropped.
            CREATE TABLE api_video (
                item_id INTEGER PRIMARY KEY REFERENCES item,
                fetched_at INTEGER,                 -- NULL once the data has been dropped
                tried_at INTEGER NOT NULL
            ) STRICT;
            CREATE INDEX api_video_by_try ON api_video (tried_at);

            -- Answers of services with a small quota. The pages of one search expire together.
            CREATE TABLE cached_page (
                id INTEGER PRIMARY KEY,
                search TEXT NOT NULL,
                cursor TEXT NOT NULL,
                next TEXT,
                fetched_at INTEGER NOT NULL,
                expires_at INTEGER NOT NULL,
                UNIQUE (search, cursor)
            ) STRICT;
            CREATE TABLE cached_result (
                page_id INTEGER NOT NULL REFERENCES cached_page ON DELETE CASCADE,
                search TEXT NOT NULL,
                result_id TEXT NOT NULL,
                json TEXT NOT NULL,
                UNIQUE (result_id, search)
            ) STRICT;
            CREATE INDEX cached_result_by_page ON cached_result (page_id);

            CREATE TABLE allowance (
                account TEXT PRIMARY KEY,           -- the service and a hash of its key
                used INTEGER NOT NULL,
                total INTEGER NOT NULL,
                ends_at INTEGER NOT NULL
            ) STRICT, WITHOUT ROWID;
            """)
}
