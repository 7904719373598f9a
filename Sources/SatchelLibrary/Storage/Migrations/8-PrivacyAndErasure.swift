import SQLite

extension Migration {
    static let privacyAndErasure = Migration(
        "privacy and erasure",
        script: """
            -- Where a subscription was before its user gave it another address. An app may still know it by that.
            CREATE TABLE former_address (
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                url TEXT NOT NULL,
                item_id INTEGER NOT NULL,
                PRIMARY KEY (user_id, url)
            ) STRICT, WITHOUT ROWID;
            """)
}
