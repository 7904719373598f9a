import SQLite

extension Migration {
    static let signOn = Migration(
        "sign-on",
        script: """
            -- Links that sign one device in, once.
            CREATE TABLE sign_in_link (
                hash TEXT PRIMARY KEY,
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                expires_at INTEGER NOT NULL
            ) STRICT, WITHOUT ROWID;

            -- Accounts at an OpenID Connect provider.
            CREATE TABLE linked_account (
                issuer TEXT NOT NULL,
                subject TEXT NOT NULL,
                user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                PRIMARY KEY (issuer, subject),
                UNIQUE (user_id, issuer)
            ) STRICT, WITHOUT ROWID;
            """)
}
