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

            -- The token that sent the address, which alone is told the password in it.
            ALTER TABLE sync_feed ADD COLUMN token_id INTEGER;
            """)
}
