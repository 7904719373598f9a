PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE user (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE
, password_hash TEXT, place_revision INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO user VALUES(1,'owner',NULL,3);
INSERT INTO user VALUES(2,'ada','$argon2id$v=19$m=32768,t=3,p=1$plQu2/hkjgaYAUdbRft+SA$kkGJoSXQEQvZQgCPSRl3qyF8ydeMsvY5y2mOLr86LiY',1);
CREATE TABLE item (
    id INTEGER PRIMARY KEY,
    public_id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    parent_id INTEGER REFERENCES item,
    guid TEXT,
    title TEXT NOT NULL,
    creators TEXT,                      -- separated by U+001F
    url TEXT,
    media_url TEXT,
    media_type TEXT,
    media_length INTEGER,               -- as the feed claims
    image_url TEXT,
    published INTEGER,
    duration INTEGER,                   -- seconds
    details TEXT,                       -- JSON of what only this kind has
    digest INTEGER NOT NULL,            -- of all the above and the notes
    unlisted INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO item VALUES(1,'z5r3d','show',NULL,NULL,'Night Garden',NULL,'https://feeds.example/show.xml',NULL,NULL,NULL,NULL,NULL,NULL,'{}',4144062749865612142,0);
INSERT INTO item VALUES(2,'z5r3dv6q9','episode',1,'g1','Episode 1',NULL,NULL,'https://cdn.example/1.mp3','audio/mpeg',NULL,NULL,951991200000000,NULL,NULL,3502390141093784289,0);
INSERT INTO item VALUES(3,'z5r3dn438','episode',1,'g2','Episode 2',NULL,NULL,'https://cdn.example/2.mp3','audio/mpeg',NULL,NULL,952077600000000,NULL,NULL,2767283748962006596,0);
INSERT INTO item VALUES(4,'z5r3d7k4v','episode',1,'g3','Episode 3',NULL,NULL,'https://cdn.example/3.mp3','audio/mpeg',NULL,NULL,952164000000000,NULL,NULL,894183107004828029,0);
INSERT INTO item VALUES(5,'bwq3t','book',NULL,NULL,'Moths',NULL,'https://cdn.example/a.pdf','https://cdn.example/a.pdf','application/pdf',NULL,NULL,NULL,NULL,'{}',3556859593167263721,0);
INSERT INTO item VALUES(6,'2xk27','place',NULL,'f7ba6422-ed4e-4f39-844b-6027fed4d98a','Hut','ada',NULL,NULL,NULL,NULL,NULL,1798213743060455,NULL,'{"latitude":46.5,"longitude":8,"note":"Lanterns","rating":8}',9024507026569947740,0);
INSERT INTO item VALUES(7,'vzz27','place',NULL,'0aac339b-d678-4ff6-8190-78f92d8d0975','Clinic','owner',NULL,NULL,NULL,NULL,NULL,1798213743135600,NULL,'{"category":"shop","latitude":46.1,"longitude":8,"private":true}',5356788154794337862,0);
CREATE TABLE item_notes (
    item_id INTEGER PRIMARY KEY REFERENCES item,
    html TEXT NOT NULL
) STRICT;
INSERT INTO item_notes VALUES(2,'Notes on moths');
INSERT INTO item_notes VALUES(3,'Notes on moths');
INSERT INTO item_notes VALUES(4,'Notes on moths');
INSERT INTO item_notes VALUES(6,'Lanterns');
CREATE TABLE feed (
    item_id INTEGER PRIMARY KEY REFERENCES item,
    owner_id INTEGER NOT NULL,          -- 0 when users share it
    credential_origin TEXT,
    username TEXT,
    password TEXT,
    etag TEXT,
    last_modified TEXT,
    body_digest INTEGER,
    has_all_pages INTEGER NOT NULL DEFAULT 0,
    episode_count INTEGER,              -- NULL until it has been read once
    newest_at INTEGER,
    checked_at INTEGER,
    next_check_at INTEGER NOT NULL DEFAULT 0,
    not_before INTEGER,                 -- from Retry-After
    failures INTEGER NOT NULL DEFAULT 0,
    error TEXT
) STRICT;
INSERT INTO feed VALUES(1,0,NULL,NULL,NULL,'"1570589877"',NULL,-5437499757248196315,1,3,952164000000000,1798213742952340,1798233604971404,NULL,0,NULL);
CREATE TABLE feed_address (
    url TEXT NOT NULL,
    owner_id INTEGER NOT NULL,
    feed_id INTEGER NOT NULL REFERENCES feed,
    PRIMARY KEY (url, owner_id)
) STRICT, WITHOUT ROWID;
INSERT INTO feed_address VALUES('https://feeds.example/show.xml',0,1);
CREATE TABLE user_item (
    item_id INTEGER NOT NULL REFERENCES item,
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    kind TEXT NOT NULL,
    parent_id INTEGER,
    sort_key INTEGER NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0, -- 1: itself; 2: with its parent; 3: both
    inbox INTEGER NOT NULL DEFAULT 0,
    played INTEGER NOT NULL DEFAULT 0,
    position REAL,
    position_at INTEGER,
    queue_rank REAL, fetch_newest INTEGER NOT NULL DEFAULT 0, delete_played INTEGER NOT NULL DEFAULT 0, saved INTEGER NOT NULL DEFAULT 0, hides_shorts INTEGER NOT NULL DEFAULT 0, title_key TEXT, edits TEXT, location TEXT, location_at INTEGER,
    PRIMARY KEY (item_id, user_id)
) STRICT, WITHOUT ROWID;
INSERT INTO user_item VALUES(1,1,'show',NULL,1798213742449111,0,0,0,NULL,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(1,2,'show',NULL,1798213742952340,0,0,0,NULL,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(2,1,'episode',1,951991200000000,0,0,1,60.0,1798213743243613,NULL,0,0,0,0,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(2,2,'episode',1,951991200000000,0,0,0,NULL,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(3,1,'episode',1,952077600000000,1,0,0,NULL,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(3,2,'episode',1,952077600000000,0,0,0,NULL,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(4,1,'episode',1,952164000000000,0,0,0,12.5,1798213743156324,1798213743.1787910461,0,0,0,0,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(4,2,'episode',1,952164000000000,0,0,0,NULL,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(5,1,'book',NULL,1798213742701676,0,0,0,NULL,NULL,NULL,0,0,0,0,'night moths','{"title":"Night moths"}','{"progress":0.5,"section":2}',1798213743196272);
INSERT INTO user_item VALUES(6,1,'place',NULL,1798213743060455,0,0,0,NULL,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(6,2,'place',NULL,1798213743060455,0,0,0,NULL,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(7,1,'place',NULL,1798213743135600,0,0,0,NULL,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL);
CREATE TABLE item_redirect (
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    old_id INTEGER NOT NULL,
    new_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, old_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE item_tag (
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    item_id INTEGER NOT NULL,
    tag TEXT NOT NULL,
    sort_key INTEGER NOT NULL,
    PRIMARY KEY (item_id, user_id, tag)
) STRICT, WITHOUT ROWID;
INSERT INTO item_tag VALUES(1,4,'favorite',952164000000000);
INSERT INTO item_tag VALUES(1,5,'insects',1798213742701676);
CREATE TABLE change (
    sequence INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    id TEXT NOT NULL,
    at INTEGER NOT NULL,
    arrived_at INTEGER NOT NULL,
    item_id INTEGER NOT NULL,
    field TEXT NOT NULL,
    action TEXT NOT NULL,               -- JSON
    applied INTEGER NOT NULL,           -- 0 if a later change to the field had arrived first
    UNIQUE (user_id, id)
) STRICT;
INSERT INTO change VALUES(1,1,'0d67e35a-3ee5-426e-80ec-2d7f7715222a',1798213742449111,1798213742449111,1,'removed','{"type":"restore"}',1);
INSERT INTO change VALUES(2,1,'3f2423c3-6243-4232-9363-d9638e2366c6',1798213742701676,1798213742701676,5,'tag:insects','{"tag":"insects","type":"tag"}',1);
INSERT INTO change VALUES(3,2,'5312bbe9-d6bc-4720-939b-45e33f0e0769',1798213742952340,1798213742952340,1,'removed','{"type":"restore"}',1);
INSERT INTO change VALUES(4,2,'f7ba6422-ed4e-4f39-844b-6027fed4d98a',1798213743060455,1798213743062278,6,'checkin','{"latitude":46.5,"longitude":8,"note":"Lanterns","rating":8,"title":"Hut","type":"checkin"}',1);
INSERT INTO change VALUES(5,1,'0aac339b-d678-4ff6-8190-78f92d8d0975',1798213743135600,1798213743136108,7,'checkin','{"latitude":46.1,"longitude":8,"private":true,"title":"Clinic","type":"checkin"}',1);
INSERT INTO change VALUES(6,1,'72687296-5698-4f1f-94b0-36201d62aa51',1798213743156324,1798213743174166,4,'position','{"seconds":12.5,"type":"position"}',1);
INSERT INTO change VALUES(7,1,'2386f06d-bbff-4f33-bacf-7aed26a9f537',1798213743178791,1798213743180798,4,'queue','{"rank":1798213743.178791,"type":"queue"}',1);
INSERT INTO change VALUES(8,1,'cb004a9d-113f-4a1c-a476-21ab534eede0',1798213743183861,1798213743188574,4,'tag:favorite','{"tag":"favorite","type":"tag"}',1);
INSERT INTO change VALUES(9,1,'0c777f98-dbd5-4cf2-8e78-d6854d095dbf',1798213743191361,1798213743193339,3,'removed','{"type":"remove"}',1);
INSERT INTO change VALUES(10,1,'3d807407-f3bf-49cf-bd23-592a2a4cde54',1798213743196272,1798213743199619,5,'location','{"progress":0.5,"section":2,"type":"location"}',1);
INSERT INTO change VALUES(11,1,'5cc2e844-33d0-408c-8fb3-058867ffd3cf',1798213743201868,1798213743204262,5,'note:5cc2e844-33d0-408c-8fb3-058867ffd3cf','{"note":"5cc2e844-33d0-408c-8fb3-058867ffd3cf","section":1,"text":"Ask about lanterns","type":"note"}',1);
INSERT INTO change VALUES(12,1,'6b062632-9a30-4d7e-901f-17cbfbc15927',1798213743206559,1798213743214020,5,'edit','{"title":"Night moths","type":"edit"}',1);
INSERT INTO change VALUES(13,1,'095b90e9-fbe8-4f82-95e3-1ee4dcf26e9d',1798213743229711,1798213743231987,7,'place','{"category":"shop","type":"correct"}',1);
INSERT INTO change VALUES(14,1,'d4df213a-1b41-4876-aa27-574760019162',1798213743243613,1798213743243613,2,'position','{"seconds":60,"type":"position"}',1);
INSERT INTO change VALUES(15,1,'b223dad1-2698-4247-a5e8-9cc7146af061',1798213743243613,1798213743243613,2,'played','{"type":"played"}',1);
INSERT INTO change VALUES(16,1,'348bbc20-d785-4aba-b810-e4b70226245d',1798213743243613,1798213743243613,2,'queue','{"type":"unqueue"}',1);
CREATE TABLE download (
    item_id INTEGER PRIMARY KEY REFERENCES item,
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    state TEXT NOT NULL,
    queued_at INTEGER NOT NULL,
    next_try_at INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    error TEXT
) STRICT;
CREATE TABLE file (
    item_id INTEGER PRIMARY KEY REFERENCES item,
    path TEXT NOT NULL,                 -- relative to the library's folder
    size INTEGER NOT NULL,
    stored_at INTEGER NOT NULL
) STRICT;
CREATE TABLE search_backlog (item_id INTEGER PRIMARY KEY REFERENCES item) STRICT;
CREATE TABLE token (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    hash TEXT NOT NULL UNIQUE,
    is_session INTEGER NOT NULL,
    name TEXT NOT NULL,
    scope TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    used_at INTEGER
, tag TEXT, cookie_hash TEXT) STRICT;
INSERT INTO token VALUES(1,1,'xVhGQPbyXOIr4QAdEOxrrL/rctr6UrumiFH2PQVQqpE=',0,'Unnamed','all',1798213741830417,1798213743168832,NULL,NULL);
CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE fetched_by_rule (item_id INTEGER PRIMARY KEY REFERENCES item) STRICT;
CREATE TABLE companion (
    item_id INTEGER NOT NULL REFERENCES item,
    role TEXT NOT NULL,
    url TEXT NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (item_id, role)
) STRICT;
CREATE TABLE api_video (
    item_id INTEGER PRIMARY KEY REFERENCES item,
    fetched_at INTEGER,                 -- NULL once the data has been dropped
    tried_at INTEGER NOT NULL
) STRICT;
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
CREATE TABLE allowance (
    account TEXT PRIMARY KEY,           -- the service and a hash of its key
    used INTEGER NOT NULL,
    total INTEGER NOT NULL,
    ends_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE book (
    item_id INTEGER PRIMARY KEY REFERENCES item,
    owner_id INTEGER NOT NULL,
    title_key TEXT NOT NULL,            -- its own, by which a new edition finds it
    left_with_folder INTEGER NOT NULL DEFAULT 0,
    listing TEXT,                       -- what a catalog or Project Gutenberg knows it by
    catalog TEXT,                       -- the address that listed it
    hash TEXT,                          -- of its file, kept when the file goes
    needs_text INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO book VALUES(5,1,'moths',0,replace('moths\nhttps://cdn.example/a.pdf','\n',char(10)),'https://site.example/books.json',NULL,0);
CREATE TABLE book_folder (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE, is_shared INTEGER NOT NULL) STRICT;
CREATE TABLE book_file (
    path TEXT PRIMARY KEY,              -- absolute in a folder; otherwise relative to the library's
    folder_id INTEGER REFERENCES book_folder ON DELETE CASCADE,
    item_id INTEGER REFERENCES item,    -- NULL for a file that was skipped
    size INTEGER NOT NULL,
    stamp TEXT,                         -- differs when the file has changed
    problem TEXT
) STRICT;
CREATE TABLE passage (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id INTEGER NOT NULL REFERENCES item,
    section INTEGER,
    user_id INTEGER REFERENCES user ON DELETE CASCADE,
    field TEXT                          -- of the change that wrote it
) STRICT;
INSERT INTO passage VALUES(1,5,NULL,1,'note:5cc2e844-33d0-408c-8fb3-058867ffd3cf');
INSERT INTO passage VALUES(2,5,NULL,1,'edit');
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','passage_search','passage_search',0,'CREATE VIRTUAL TABLE passage_search USING fts5 (words, content = '''', tokenize = ascii, columnsize = 0)');
CREATE TABLE IF NOT EXISTS 'passage_search_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO passage_search_data VALUES(1,X'0205');
INSERT INTO passage_search_data VALUES(10,X'000000030102000002010101020101');
INSERT INTO passage_search_data VALUES(137438953473,X'00000022063061626f75740102030202736b01020201086c616e7465726e73010204040a07');
INSERT INTO passage_search_data VALUES(274877906945,X'0000001806306d6f74687302020301056e69676874020202040a');
CREATE TABLE IF NOT EXISTS 'passage_search_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO passage_search_idx VALUES(1,X'',2);
INSERT INTO passage_search_idx VALUES(2,X'',2);
CREATE TABLE IF NOT EXISTS 'passage_search_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO passage_search_config VALUES('automerge',0);
INSERT INTO passage_search_config VALUES('crisismerge',16);
INSERT INTO passage_search_config VALUES('hashsize',16777216);
INSERT INTO passage_search_config VALUES('version',4);
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','book_search','book_search',0,'CREATE VIRTUAL TABLE book_search USING fts5 (
    words, content = '''', tokenize = ascii, detail = none, columnsize = 0
)');
CREATE TABLE IF NOT EXISTS 'book_search_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO book_search_data VALUES(1,X'');
INSERT INTO book_search_data VALUES(10,X'00000003000000');
CREATE TABLE IF NOT EXISTS 'book_search_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS 'book_search_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO book_search_config VALUES('automerge',0);
INSERT INTO book_search_config VALUES('crisismerge',16);
INSERT INTO book_search_config VALUES('hashsize',16777216);
INSERT INTO book_search_config VALUES('version',4);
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
INSERT INTO place VALUES(6,2,2,1798213743062278,0,0,0,'ada',NULL,8.0,560731841,379839689);
INSERT INTO place VALUES(7,1,1,1798213743136108,1,0,1,'owner','shop',NULL,560731841,381566545);
CREATE TABLE place_identity (
    digest INTEGER NOT NULL,
    item_id INTEGER NOT NULL,
    PRIMARY KEY (digest, item_id)
) STRICT, WITHOUT ROWID;
INSERT INTO place_identity VALUES(-5664999520547571087,7);
INSERT INTO place_identity VALUES(2857211504392914861,6);
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','place_point','place_point',0,'CREATE VIRTUAL TABLE place_point USING rtree_i32 (item_id, x, x_end, y, y_end, z, z_end)');
CREATE TABLE IF NOT EXISTS "place_point_rowid"(rowid INTEGER PRIMARY KEY,nodeno);
INSERT INTO place_point_rowid VALUES(6,1);
INSERT INTO place_point_rowid VALUES(7,1);
CREATE TABLE IF NOT EXISTS "place_point_node"(nodeno INTEGER PRIMARY KEY,data);
INSERT INTO place_point_node VALUES(1,X'0000000200000000000000060138098301380983002bda9d002bda9d014c0ccf014c0ccf0000000000000007013a533b013a533b002c2cee002c2cee0149d7950149d7950000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
CREATE TABLE IF NOT EXISTS "place_point_parent"(nodeno INTEGER PRIMARY KEY,parentnode);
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
INSERT INTO place_cell VALUES(3,0,4,2,1,560731841,379839689,6);
INSERT INTO place_cell VALUES(3,1,4,2,1,560731841,381566545,7);
INSERT INTO place_cell VALUES(6,0,33,22,1,560731841,379839689,6);
INSERT INTO place_cell VALUES(6,1,33,22,1,560731841,381566545,7);
INSERT INTO place_cell VALUES(9,0,267,181,1,560731841,379839689,6);
INSERT INTO place_cell VALUES(9,1,267,181,1,560731841,381566545,7);
INSERT INTO place_cell VALUES(12,0,2139,1448,1,560731841,379839689,6);
INSERT INTO place_cell VALUES(12,1,2139,1455,1,560731841,381566545,7);
INSERT INTO place_cell VALUES(15,0,17112,11591,1,560731841,379839689,6);
INSERT INTO place_cell VALUES(15,1,17112,11644,1,560731841,381566545,7);
INSERT INTO place_cell VALUES(18,0,136897,92734,1,560731841,379839689,6);
INSERT INTO place_cell VALUES(18,1,136897,93155,1,560731841,381566545,7);
INSERT INTO place_cell VALUES(21,0,1095179,741874,1,560731841,379839689,6);
INSERT INTO place_cell VALUES(21,1,1095179,745247,1,560731841,381566545,7);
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
CREATE TABLE sync_device (
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    id TEXT NOT NULL,
    caption TEXT NOT NULL DEFAULT '',
    type TEXT NOT NULL DEFAULT 'other',
    PRIMARY KEY (user_id, id)
) STRICT, WITHOUT ROWID;
INSERT INTO sync_device VALUES(1,'phone','','other');
CREATE TABLE sync_cursor (
    token_id INTEGER NOT NULL REFERENCES token ON DELETE CASCADE,
    topic TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (token_id, topic)
) STRICT, WITHOUT ROWID;
CREATE TABLE sync_feed (
    item_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    url TEXT NOT NULL,
    device TEXT NOT NULL,
    PRIMARY KEY (item_id, user_id)
) STRICT, WITHOUT ROWID;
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
INSERT INTO episode_action VALUES(1,'https://feeds.example/show.xml','https://cdn.example/1.mp3','play',2,1798213743243613,NULL,60,1798213743243613,'{"action":"play","device":"phone","episode":"https://cdn.example/1.mp3","podcast":"https://feeds.example/show.xml","position":60,"started":0,"timestamp":"2026-12-25T15:49:03","total":60}');
CREATE TABLE tag_count (
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    tag TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (user_id, tag)
) STRICT, WITHOUT ROWID;
INSERT INTO tag_count VALUES(1,'favorite',1);
INSERT INTO tag_count VALUES(1,'insects',1);
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','title_search','title_search',0,'CREATE VIRTUAL TABLE title_search USING fts5 (
    words, content = '''', tokenize = ascii, detail = none, columnsize = 0, prefix = ''1 2 3''
)');
CREATE TABLE IF NOT EXISTS 'title_search_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO title_search_data VALUES(1,X'0712');
INSERT INTO title_search_data VALUES(10,X'000000000103030003010101020101030101');
INSERT INTO title_search_data VALUES(137438953473,X'000000d50230310201013203010133040107657069736f6465020101010667617264656ea0808080800101056e69676874a080808080010103c2a731020101030473686f77a0808080800100023131020101320301013304010165020101010167a0808080800101016ea080808080010102c2a70201019fffffffff7d000332657002010101026761a0808080800101026e69a080808080010103c2a731020101030173a080808080010004336570690201010103676172a0808080800101036e6967a080808080010104c2a77368a08080808001040404040c0e0d080c0504040609090d080a0a0809090b0b');
INSERT INTO title_search_data VALUES(274877906945,X'0000006106306d6f746873a080808080050106c2a7626f6f6ba080808080050002316da080808080050102c2a7a080808080050003326d6fa080808080050103c2a762a080808080050004336d6f74a080808080050104c2a7626fa08080808005040d0e0a0a0b0b0c');
INSERT INTO title_search_data VALUES(412316860417,X'000000900730636c696e6963a080808080070103687574a080808080060107c2a7706c616365a080808080060100023163a08080808007010168a080808080060102c2a7a0808080800601000332636ca0808080800701026875a080808080060103c2a770a0808080800601000433636c69a080808080070103687574a080808080060104c2a7706ca0808080800601040e0b100a090b0b0a0c0c0b');
CREATE TABLE IF NOT EXISTS 'title_search_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO title_search_idx VALUES(1,X'',2);
INSERT INTO title_search_idx VALUES(2,X'',2);
INSERT INTO title_search_idx VALUES(3,X'',2);
CREATE TABLE IF NOT EXISTS 'title_search_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO title_search_config VALUES('version',4);
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','text_search','text_search',0,'CREATE VIRTUAL TABLE text_search USING fts5 (
    words, content = '''', tokenize = ascii, detail = none, columnsize = 0, prefix = ''3''
)');
CREATE TABLE IF NOT EXISTS 'text_search_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO text_search_data VALUES(1,X'071f');
INSERT INTO text_search_data VALUES(10,X'000000040103000003010101020101030101');
INSERT INTO text_search_data VALUES(137438953473,X'0000009f0230310201013203010133040107657069736f6465020101010667617264656ea0808080800101056d6f74687302010101056e69676874a0808080800102046f74657302010101026f6e0201010103c2a731020101030473686f77a080808080010004316570690201010103676172a0808080800101036d6f7402010101036e6967a0808080800102026f740201010104c2a77368a08080808001040404040c0e0a0d0907080c090b080b07');
INSERT INTO text_search_data VALUES(274877906945,X'0000003706306d6f746873a080808080050106c2a7626f6f6ba080808080050004316d6f74a080808080050104c2a7626fa08080808005040d0e0c');
INSERT INTO text_search_data VALUES(412316860417,X'000000b10430616461a080808080060106636c696e6963a080808080070103687574a0808080800601086c616e7465726e73a0808080800601056f776e6572a08080808007010473686f70a080808080070107c2a7706c616365a0808080800601000431616461a080808080060103636c69a080808080070103687574a0808080800601036c616ea0808080800601036f776ea08080808007010373686fa080808080070104c2a7706ca0808080800601040b0e0b100d0c100c0b0b0b0b0b');
CREATE TABLE IF NOT EXISTS 'text_search_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO text_search_idx VALUES(1,X'',2);
INSERT INTO text_search_idx VALUES(2,X'',2);
INSERT INTO text_search_idx VALUES(3,X'',2);
CREATE TABLE IF NOT EXISTS 'text_search_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO text_search_config VALUES('automerge',0);
INSERT INTO text_search_config VALUES('crisismerge',48);
INSERT INTO text_search_config VALUES('hashsize',16777216);
INSERT INTO text_search_config VALUES('usermerge',8);
INSERT INTO text_search_config VALUES('version',4);
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','title_word','title_word',0,'CREATE VIRTUAL TABLE title_word USING fts5vocab (title_search, instance)');
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','text_word','text_word',0,'CREATE VIRTUAL TABLE text_word USING fts5vocab (text_search, instance)');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('user',2);
INSERT INTO sqlite_sequence VALUES('token',1);
INSERT INTO sqlite_sequence VALUES('change',16);
INSERT INTO sqlite_sequence VALUES('passage',2);
CREATE INDEX item_by_parent ON item (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX user_item_by_parent ON user_item (user_id, parent_id, sort_key, item_id);
CREATE INDEX item_tag_by_tag ON item_tag (user_id, tag, sort_key, item_id);
CREATE INDEX change_by_field ON change (user_id, item_id, field, at, id);
CREATE INDEX file_by_path ON file (path);
CREATE INDEX user_item_fetching ON user_item (user_id) WHERE removed = 0 AND fetch_newest > 0;
CREATE INDEX user_item_inbox ON user_item (user_id, sort_key, item_id)
    WHERE removed = 0 AND inbox = 1 AND played = 0;
CREATE INDEX user_item_queue ON user_item (user_id, queue_rank, item_id)
    WHERE removed = 0 AND queue_rank IS NOT NULL;
CREATE INDEX user_item_started ON user_item (user_id, position_at, item_id)
    WHERE removed = 0 AND position > 0 AND played = 0;
CREATE INDEX item_by_guid ON item (guid) WHERE kind IN ('video', 'photo');
CREATE INDEX api_video_by_try ON api_video (tried_at);
CREATE INDEX cached_result_by_page ON cached_result (page_id);
CREATE INDEX user_item_by_title ON user_item (user_id, title_key, item_id)
    WHERE removed = 0 AND title_key IS NOT NULL;
CREATE INDEX user_item_recent ON user_item (user_id, location_at, item_id)
    WHERE removed = 0 AND location_at IS NOT NULL;
CREATE INDEX book_by_listing ON book (listing) WHERE listing IS NOT NULL;
CREATE INDEX book_by_title ON book (title_key);
CREATE INDEX book_by_hash ON book (hash) WHERE hash IS NOT NULL;
CREATE INDEX book_needing_text ON book (item_id) WHERE needs_text;
CREATE INDEX book_file_by_item ON book_file (item_id);
CREATE INDEX passage_by_item ON passage (item_id, field);
CREATE INDEX change_of_notes ON change (user_id, item_id) WHERE field GLOB 'note:*';
CREATE INDEX place_by_person ON place (audience, person, rating, x, y);
CREATE INDEX place_by_category ON place (audience, category, rating, x, y);
CREATE TRIGGER new_user_sees_shared_places AFTER INSERT ON user BEGIN
    INSERT INTO user_item (item_id, user_id, kind, sort_key)
    SELECT item_id, new.id, 'place', coalesce(published, added_at)
    FROM place JOIN item ON id = item_id WHERE audience = 0;
END;
CREATE INDEX change_of_placed_notes ON change (user_id, item_id)
    WHERE field GLOB 'note:*' AND action ->> 'latitude' IS NOT NULL;
CREATE INDEX token_by_cookie ON token (cookie_hash) WHERE cookie_hash IS NOT NULL;
CREATE INDEX episode_action_by_arrival ON episode_action (user_id, arrived_at);
CREATE INDEX episode_action_by_item ON episode_action (item_id, user_id) WHERE item_id IS NOT NULL;
CREATE INDEX episode_action_waiting ON episode_action (feed_key) WHERE item_id IS NULL;
CREATE INDEX change_for_sync ON change (user_id, field, arrived_at)
    WHERE field IN ('position', 'played', 'removed');
CREATE INDEX user_item_by_kind ON user_item (user_id, kind, sort_key, item_id, played) WHERE removed = 0;
CREATE INDEX user_item_played ON user_item (user_id, kind, sort_key, item_id) WHERE removed = 0 AND played = 1;
CREATE INDEX feed_failing ON feed (item_id) WHERE failures > 0;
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
PRAGMA writable_schema=OFF;
COMMIT;
PRAGMA user_version = 7;
