import SQLite

extension Migration {
    static let places = Migration(
        "places",
        script: """
            -- What lists are filtered by. The rest of a place is in `item`, and each who sees it has a `user_item`.
            CREATE TABLE place (
                item_id INTEGER PRIMARY KEY REFERENCES item,
                user_id INTEGER REFERENCES user,    -- NULL if it was posted without signing in
                picture_user_id INTEGER,            -- who uploaded its picture
                added_at INTEGER NOT NULL,
                is_private INTEGER NOT NULL DEFAULT 0,
                is_deleted INTEGER NOT NULL DEFAULT 0,
                audience INTEGER,                   -- 0 for everyone, else the one user; NULL once deleted
                person TEXT COLLATE NOCASE,
                category TEXT,                      -- its key
                rating REAL,
                x INTEGER,                          -- on a Web Mercator map that is 2^30 wide
                y INTEGER
            ) STRICT;
            CREATE INDEX place_by_person ON place (audience, person, rating, x, y);
            CREATE INDEX place_by_category ON place (audience, category, rating, x, y);

            -- Each name, position and time that a place has had, by which an import knows it.
            CREATE TABLE place_identity (
                digest INTEGER NOT NULL,
                item_id INTEGER NOT NULL,
                PRIMARY KEY (digest, item_id)
            ) STRICT, WITHOUT ROWID;

            -- Points on a sphere, which has no seam at the antimeridian and none at the poles.
            CREATE VIRTUAL TABLE place_point USING rtree_i32 (item_id, x, x_end, y, y_end, z, z_end);

            -- How many places are in each square of the map, at several scales.
            CREATE TABLE place_cell (
                level INTEGER NOT NULL,             -- the map is 2^level cells wide
                audience INTEGER NOT NULL,
                x INTEGER NOT NULL,
                y INTEGER NOT NULL,
                count INTEGER NOT NULL,
                x_sum INTEGER NOT NULL,
                y_sum INTEGER NOT NULL,
                item_sum INTEGER NOT NULL,          -- with a count of 1, that place's id
                PRIMARY KEY (level, audience, x, y)
            ) STRICT, WITHOUT ROWID;

            ALTER TABLE user ADD COLUMN place_revision INTEGER NOT NULL DEFAULT 0;
            CREATE TRIGGER new_user_sees_shared_places AFTER INSERT ON user BEGIN
                INSERT INTO user_item (item_id, user_id, kind, sort_key)
                SELECT item_id, new.id, 'place', coalesce(published, added_at)
                FROM place JOIN item ON id = item_id WHERE audience = 0;
            END;

            CREATE INDEX change_of_placed_notes ON change (user_id, item_id)
                WHERE field GLOB 'note:*' AND action ->> 'latitude' IS NOT NULL;

            -- Another server's check-ins as last read, and those that are waiting to be sent to it.
            CREATE TABLE remote_list (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                server TEXT NOT NULL,
                read_at INTEGER NOT NULL,
                json TEXT NOT NULL,
                PRIMARY KEY (user_id, server)
            ) STRICT;
            CREATE TABLE remote_outbox (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                server TEXT NOT NULL,
                key TEXT NOT NULL,
                json TEXT NOT NULL,
                was_tried INTEGER NOT NULL DEFAULT 0
            ) STRICT;
            """)
}
