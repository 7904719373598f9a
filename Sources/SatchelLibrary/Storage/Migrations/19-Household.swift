import SQLite

extension Migration {
    static let household = Migration(
        "household",
        script: """
            ALTER TABLE user ADD COLUMN display_name TEXT;
            ALTER TABLE user ADD COLUMN language TEXT;      -- a tag such as pt-BR; null follows the browser

            -- Links with which one person makes an account.
            CREATE TABLE invitation (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                hash TEXT NOT NULL UNIQUE,
                expires_at INTEGER NOT NULL
            ) STRICT;

            -- What one user has sent to another. A row stays while it waits or grants.
            CREATE TABLE share (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                item_id INTEGER NOT NULL,
                recipient_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                sender_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
                sent_at INTEGER NOT NULL,
                seconds REAL,
                location TEXT,
                is_waiting INTEGER NOT NULL DEFAULT 1,  -- in the recipient's Inbox
                is_grant INTEGER NOT NULL DEFAULT 0,    -- it is why they may read the sender's own book
                UNIQUE (item_id, recipient_id, sender_id)
            ) STRICT;

            -- Titles now sort without the articles of their own language.
            INSERT OR IGNORE INTO facet_backlog SELECT item_id FROM book;
            """)
}
