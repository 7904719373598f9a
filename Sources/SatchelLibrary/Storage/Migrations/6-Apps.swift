import SQLite

extension Migration {
    static let apps = Migration(
        "apps",
        script: """
            ALTER TABLE token ADD COLUMN tag TEXT;              -- of a private feed; NULL for Up next
            ALTER TABLE token ADD COLUMN cookie_hash TEXT;
            CREATE INDEX token_by_cookie ON token (cookie_hash) WHERE cookie_hash IS NOT NULL;

            CREATE TABLE sync_device (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                id TEXT NOT NULL,
                caption TEXT NOT NULL DEFAULT '',
                type TEXT NOT NULL DEFAULT 'other',
                PRIMARY KEY (user_id, id)
            ) STRICT, WITHOUT ROWID;

            -- Up to when a token has been told of everything.
            CREATE TABLE sync_cursor (
                token_id INTEGER NOT NULL REFERENCES token ON DELETE CASCADE,
                topic TEXT NOT NULL,
                at INTEGER NOT NULL,
                PRIMARY KEY (token_id, topic)
            ) STRICT, WITHOUT ROWID;

            -- A feed's address as the app that added it spells it. Told any other, the app would subscribe twice.
            CREATE TABLE sync_feed (
                item_id INTEGER NOT NULL,
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                url TEXT NOT NULL,
                device TEXT NOT NULL,
                PRIMARY KEY (item_id, user_id)
            ) STRICT, WITHOUT ROWID;

            -- The newest action of each kind that apps have sent for an episode.
            CREATE TABLE episode_action (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                feed_key TEXT NOT NULL,
                episode_key TEXT NOT NULL,
                kind TEXT NOT NULL,
                item_id INTEGER,                                -- NULL until the episode has been fetched
                at INTEGER NOT NULL,
                sent_at INTEGER,                                -- unlike `at`, it may be missing or in the future
                position INTEGER NOT NULL,
                arrived_at INTEGER NOT NULL,
                json TEXT NOT NULL,
                UNIQUE (user_id, feed_key, episode_key, kind)
            ) STRICT;
            CREATE INDEX episode_action_by_arrival ON episode_action (user_id, arrived_at);
            CREATE INDEX episode_action_by_item ON episode_action (item_id, user_id) WHERE item_id IS NOT NULL;
            CREATE INDEX episode_action_waiting ON episode_action (feed_key) WHERE item_id IS NULL;

            CREATE INDEX change_for_sync ON change (user_id, field, arrived_at)
                WHERE field IN ('position', 'played', 'removed');
            """)
}
