PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE user (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE
, password_hash TEXT, place_revision INTEGER NOT NULL DEFAULT 0, preferences TEXT, display_name TEXT, language TEXT) STRICT;
INSERT INTO user VALUES(1,'owner',NULL,4,'{"skipBackSeconds":10,"trimSilence":false}',NULL,NULL);
INSERT INTO user VALUES(2,'ada','$argon2id$v=19$m=32768,t=3,p=1$CkHDP8Ww0L/8kMy26qVGIA$3M32zXJpWXWPjeqnLg6zF0OcHo+fTYoVrDQ7FbmstX8',2,NULL,'Ada L.',NULL);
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
INSERT INTO item VALUES(1,'9bjrb','show',NULL,NULL,'Night Garden',NULL,'https://feeds.example/show.xml',NULL,NULL,NULL,NULL,NULL,NULL,'{}',4144062749865612142,0);
INSERT INTO item VALUES(2,'9bjrbvbnq','episode',1,'g1','Episode 1',NULL,NULL,'https://cdn.example/1.mp3','audio/mpeg',NULL,NULL,951991200000000,NULL,NULL,3502390141093784289,0);
INSERT INTO item VALUES(3,'9bjrbwwhx','episode',1,'g2','Episode 2',NULL,NULL,'https://cdn.example/2.mp3','audio/mpeg',NULL,NULL,952077600000000,NULL,NULL,2767283748962006596,0);
INSERT INTO item VALUES(4,'9bjrb39m9','episode',1,'g3','Episode 3',NULL,NULL,'https://cdn.example/3.mp3','audio/mpeg',NULL,NULL,952164000000000,NULL,NULL,894183107004828029,0);
INSERT INTO item VALUES(5,'mh38n','book',NULL,NULL,'Moths',NULL,'https://cdn.example/a.pdf','https://cdn.example/a.pdf','application/pdf',NULL,NULL,NULL,NULL,'{}',3556859593167263721,0);
INSERT INTO item VALUES(6,'qk47t','place',NULL,'c89f126c-8f25-451d-8756-67bfdffd07ed','Hut','Ada L.',NULL,NULL,NULL,NULL,NULL,1798752361675646,NULL,'{"country":"Switzerland","latitude":46.5,"longitude":8,"nearTown":true,"note":"Lanterns","rating":8,"region":"Bern","town":"Thun"}',8873032109795570154,0);
INSERT INTO item VALUES(7,'q4g2m','place',NULL,'04a1d556-fb9a-4578-a9dd-830e21b97162','Clinic','owner',NULL,NULL,NULL,NULL,NULL,1798752361948624,NULL,'{"category":"shop","country":"Italy","latitude":46.1,"longitude":8,"nearTown":true,"private":true,"region":"Piedmont","town":"Domodossola"}',521622906291063916,0);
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
    not_before INTEGER,                 -- from Retry-After
    failures INTEGER NOT NULL DEFAULT 0,
    error TEXT
, may_hold_passwords INTEGER NOT NULL DEFAULT 1) STRICT;
INSERT INTO feed VALUES(1,0,NULL,NULL,NULL,'"1570589877"',NULL,-5437499757248196315,1,3,952164000000000,1798752361642091,NULL,0,NULL,1);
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
    fetch_newest INTEGER NOT NULL DEFAULT 0, delete_played INTEGER NOT NULL DEFAULT 0, saved INTEGER NOT NULL DEFAULT 0, hides_shorts INTEGER NOT NULL DEFAULT 0, title_key TEXT, edits TEXT, location TEXT, location_at INTEGER, preferences TEXT, put_away_at INTEGER, rating REAL, paired_with TEXT,
    PRIMARY KEY (item_id, user_id)
) STRICT, WITHOUT ROWID;
INSERT INTO user_item VALUES(1,1,'show',NULL,1798752361421823,0,0,0,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL,'{"skipIntroSeconds":20,"speed":1.5}',NULL,NULL,NULL);
INSERT INTO user_item VALUES(1,2,'show',NULL,1798752361642091,0,0,0,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(2,1,'episode',1,951991200000000,0,0,1,60.0,1798752362848998,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(2,2,'episode',1,951991200000000,0,0,0,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(3,1,'episode',1,952077600000000,1,0,0,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(3,2,'episode',1,952077600000000,0,0,0,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(4,1,'episode',1,952164000000000,0,0,0,12.5,1798752362202064,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(4,2,'episode',1,952164000000000,0,0,0,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(5,1,'book',NULL,1798752361544331,0,0,0,NULL,NULL,0,0,0,0,'night moths','{"title":"Night moths"}','{"progress":0.5,"section":2}',1798752362389889,NULL,NULL,8.0,NULL);
INSERT INTO user_item VALUES(6,1,'place',NULL,1798752361675646,0,0,0,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(6,2,'place',NULL,1798752361675646,0,0,0,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO user_item VALUES(7,1,'place',NULL,1798752361948624,0,0,0,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO item_tag VALUES(1,5,'insects',1798752361544331);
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
INSERT INTO change VALUES(1,1,'01a2cdfe-dbcd-7975-8606-977d71b523c7',1798752361421823,1798752361421823,1,'removed','{"type":"restore"}',1);
INSERT INTO change VALUES(2,1,'01a2cdfe-dc48-7961-83d0-029f2566edef',1,1798752361544331,5,'tag:insects','{"tag":"insects","type":"tag"}',1);
INSERT INTO change VALUES(3,2,'01a2cdfe-dcaa-7888-bf9c-1d7c0117f71f',1798752361642091,1798752361642091,1,'removed','{"type":"restore"}',1);
INSERT INTO change VALUES(4,2,'c89f126c-8f25-451d-8756-67bfdffd07ed',1798752361675646,1798752361676017,6,'checkin','{"latitude":46.5,"longitude":8,"note":"Lanterns","rating":8,"title":"Hut","type":"checkin"}',1);
INSERT INTO change VALUES(5,1,'04a1d556-fb9a-4578-a9dd-830e21b97162',1798752361948624,1798752361948899,7,'checkin','{"latitude":46.1,"longitude":8,"private":true,"title":"Clinic","type":"checkin"}',1);
INSERT INTO change VALUES(6,1,'09c2e8e0-010b-4969-98e3-173fd0228be5',1798752362202064,1798752362374600,4,'position','{"seconds":12.5,"type":"position"}',1);
INSERT INTO change VALUES(7,1,'d4556fbc-a316-44ea-bfcf-71d0cd80e3b2',1798752362379029,1798752362380497,4,'queue','{"rank":1798752362.379029,"type":"queue"}',1);
INSERT INTO change VALUES(8,1,'4f223eb6-e0cc-4cf8-a12d-eebd72aa0766',1798752362382409,1798752362383538,4,'tag:favorite','{"tag":"favorite","type":"tag"}',1);
INSERT INTO change VALUES(9,1,'459b4857-f726-4b11-bd00-3c88ec999385',1798752362385633,1798752362386990,3,'removed','{"type":"remove"}',1);
INSERT INTO change VALUES(10,1,'b246ef10-1418-4561-ac8f-35868d12b92e',1798752362389889,1798752362391324,5,'location','{"progress":0.5,"section":2,"type":"location"}',1);
INSERT INTO change VALUES(11,1,'a8be8a79-1f4c-48e8-99f6-1cfbd2ebf142',1798752362393003,1798752362394298,5,'note:a8be8a79-1f4c-48e8-99f6-1cfbd2ebf142','{"note":"a8be8a79-1f4c-48e8-99f6-1cfbd2ebf142","section":1,"text":"Ask about lanterns","type":"note"}',1);
INSERT INTO change VALUES(12,1,'1ca73ec6-3ff1-4c59-9bb8-77d4e50884e4',1798752362396773,1798752362398458,5,'edit','{"title":"Night moths","type":"edit"}',1);
INSERT INTO change VALUES(13,1,'47d3b028-da47-43ba-8747-13afca47a3ef',1798752362405854,1798752362407670,7,'place','{"category":"shop","type":"correct"}',1);
INSERT INTO change VALUES(14,1,'2fa49417-8392-4d2d-a309-29313df812b0',1798752362696528,1798752362698821,0,'playlist:2fa49417-8392-4d2d-a309-29313df812b0','{"name":"Walks","playlist":"2fa49417-8392-4d2d-a309-29313df812b0","type":"playlist"}',1);
INSERT INTO change VALUES(15,1,'11c2608a-9b8d-46e8-a95c-624c1eb87cba',1798752362701495,1798752362702847,0,'playlist:11c2608a-9b8d-46e8-a95c-624c1eb87cba','{"name":"Short","playlist":"11c2608a-9b8d-46e8-a95c-624c1eb87cba","rule":{"maxSeconds":600,"order":"newest","unplayed":true},"type":"playlist"}',1);
INSERT INTO change VALUES(16,1,'1e62b4ac-c061-4eda-b883-e3237c8e8889',1798752362747854,1798752362749960,4,'entry:2fa49417-8392-4d2d-a309-29313df812b0','{"playlist":"2fa49417-8392-4d2d-a309-29313df812b0","rank":1798752362.747854,"type":"addToPlaylist"}',1);
INSERT INTO change VALUES(17,1,'cb5dde13-f8cf-488f-b99c-efc1e8c84b45',1798752362752331,1798752362754714,1,'preferences','{"skipIntroSeconds":20,"speed":1.5,"type":"preferences"}',1);
INSERT INTO change VALUES(18,1,'57590a40-c86a-464d-81d4-69684741b022',1798752362757519,1798752362759207,0,'preferences','{"skipBackSeconds":10,"trimSilence":false,"type":"defaults"}',1);
INSERT INTO change VALUES(19,1,'d63c32c0-9fb1-4df2-8425-736861eee50e',1798752362761634,1798752362762946,4,'note:d63c32c0-9fb1-4df2-8425-736861eee50e','{"note":"d63c32c0-9fb1-4df2-8425-736861eee50e","seconds":7,"text":"The part about owls","type":"note"}',1);
INSERT INTO change VALUES(20,1,'d1a80f16-5c4d-4b10-bd09-7fa94fe32cda',1798752362764918,1798752362767364,5,'rating','{"rating":8,"type":"rate"}',1);
INSERT INTO change VALUES(21,1,'01a2cdfe-e156-75d3-ac94-1ab11674991f',1798752362838814,1798752362838814,4,'share:ada','{"seconds":12,"to":"ada","type":"share"}',1);
INSERT INTO change VALUES(22,1,'01a2cdfe-e160-7326-8f77-f555c82f282d',1798752362848998,1798752362848998,2,'position','{"seconds":60,"type":"position"}',1);
INSERT INTO change VALUES(23,1,'01a2cdfe-e160-76cc-a0cf-20a243847cb5',1798752362848998,1798752362848998,2,'played','{"type":"played"}',1);
INSERT INTO change VALUES(24,1,'01a2cdfe-e160-7a00-a2ea-6162fa236ae6',1798752362848998,1798752362848998,2,'queue','{"type":"unqueue"}',1);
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
, tag TEXT, cookie_hash TEXT, playlist TEXT, md5_hash TEXT) STRICT;
INSERT INTO token VALUES(1,1,'5FCkMbPRIMVoLzxA8FpclIvCFom8/y/t4AAM030dx7w=',0,'Unnamed','all',1798752361220823,1798752362372098,NULL,NULL,NULL,NULL);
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
CREATE TABLE IF NOT EXISTS "folder" (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE, is_shared INTEGER NOT NULL) STRICT;
CREATE TABLE passage (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id INTEGER NOT NULL REFERENCES item,
    section INTEGER,
    user_id INTEGER REFERENCES user ON DELETE CASCADE,
    field TEXT                          -- of the change that wrote it
, source TEXT NOT NULL DEFAULT 'file', start INTEGER, seconds REAL) STRICT;
INSERT INTO passage VALUES(1,5,NULL,1,'note:a8be8a79-1f4c-48e8-99f6-1cfbd2ebf142','user',NULL,NULL);
INSERT INTO passage VALUES(2,5,NULL,1,'edit','user',NULL,NULL);
INSERT INTO passage VALUES(3,4,NULL,1,'note:d63c32c0-9fb1-4df2-8425-736861eee50e','user',NULL,NULL);
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','passage_search','passage_search',0,'CREATE VIRTUAL TABLE passage_search USING fts5 (words, content = '''', tokenize = ascii, columnsize = 0)');
CREATE TABLE IF NOT EXISTS 'passage_search_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO passage_search_data VALUES(1,X'0309');
INSERT INTO passage_search_data VALUES(10,X'000000030103000003010101020101030101');
INSERT INTO passage_search_data VALUES(137438953473,X'00000022063061626f75740102030202736b01020201086c616e7465726e73010204040a07');
INSERT INTO passage_search_data VALUES(274877906945,X'0000001806306d6f74687302020301056e69676874020202040a');
INSERT INTO passage_search_data VALUES(412316860417,X'00000028063061626f757403020401046f776c730302050104706172740302030103746865030202040a0909');
CREATE TABLE IF NOT EXISTS 'passage_search_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO passage_search_idx VALUES(1,X'',2);
INSERT INTO passage_search_idx VALUES(2,X'',2);
INSERT INTO passage_search_idx VALUES(3,X'',2);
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
, town TEXT COLLATE NOCASE, region TEXT COLLATE NOCASE, country TEXT COLLATE NOCASE, needs_town INTEGER NOT NULL DEFAULT 1) STRICT;
INSERT INTO place VALUES(6,2,2,1798752361676017,0,0,0,'Ada L.',NULL,8.0,560731841,379839689,'Thun','Bern','Switzerland',0);
INSERT INTO place VALUES(7,1,1,1798752361948899,1,0,1,'owner','shop',NULL,560731841,381566545,'Domodossola','Piedmont','Italy',0);
CREATE TABLE place_identity (
    digest INTEGER NOT NULL,
    item_id INTEGER NOT NULL,
    PRIMARY KEY (digest, item_id)
) STRICT, WITHOUT ROWID;
INSERT INTO place_identity VALUES(4762094472464432632,6);
INSERT INTO place_identity VALUES(-3760116552476053316,7);
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','place_point','place_point',0,'CREATE VIRTUAL TABLE place_point USING rtree_i32 (item_id, x, x_end, y, y_end, z, z_end)');
CREATE TABLE IF NOT EXISTS "place_point_rowid"(rowid INTEGER PRIMARY KEY,nodeno);
INSERT INTO place_point_rowid VALUES(6,1);
INSERT INTO place_point_rowid VALUES(7,1);
CREATE TABLE IF NOT EXISTS "place_point_node"(nodeno INTEGER PRIMARY KEY,data);
INSERT INTO place_point_node VALUES(1,X'000000020000000000000007013a533b013a533b002c2cee002c2cee0149d7950149d79500000000000000060138098301380983002bda9d002bda9d014c0ccf014c0ccf0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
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
INSERT INTO episode_action VALUES(1,'https://feeds.example/show.xml','https://cdn.example/1.mp3','play',2,1798752362848998,NULL,60,1798752362848998,'{"action":"play","device":"phone","episode":"https://cdn.example/1.mp3","podcast":"https://feeds.example/show.xml","position":60,"started":0,"timestamp":"2026-12-31T21:26:02","total":60}');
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
INSERT INTO text_search_data VALUES(1,X'0726');
INSERT INTO text_search_data VALUES(10,X'000000040103000003010101020101030101');
INSERT INTO text_search_data VALUES(137438953473,X'0000009f0230310201013203010133040107657069736f6465020101010667617264656ea0808080800101056d6f74687302010101056e69676874a0808080800102046f74657302010101026f6e0201010103c2a731020101030473686f77a080808080010004316570690201010103676172a0808080800101036d6f7402010101036e6967a0808080800102026f740201010104c2a77368a08080808001040404040c0e0a0d0907080c090b080b07');
INSERT INTO text_search_data VALUES(274877906945,X'0000003706306d6f746873a080808080050106c2a7626f6f6ba080808080050004316d6f74a080808080050104c2a7626fa08080808005040d0e0c');
INSERT INTO text_search_data VALUES(412316860417,X'000001540430616461a0808080800601046265726ea080808080060106636c696e6963a08080808007010b646f6d6f646f73736f6c61a080808080070103687574a0808080800601056974616c79a0808080800701016ca080808080060207616e7465726e73a0808080800601056f776e6572a080808080070108706965646d6f6e74a08080808007010473686f70a08080808007020a7769747a65726c616e64a0808080800601047468756ea080808080060107c2a7706c616365a0808080800601000431616461a080808080060103626572a080808080060103636c69a080808080070103646f6da080808080070103687574a080808080060103697461a0808080800701036c616ea0808080800601036f776ea080808080070103706965a08080808007010373686fa0808080800702027769a080808080060103746875a080808080060104c2a7706ca0808080800601040b0c0e130b0d090f0d100c120c100c0b0b0b0b0b0b0b0b0b0a0b');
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
CREATE TABLE former_address (
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    url TEXT NOT NULL,
    item_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, url)
) STRICT, WITHOUT ROWID;
CREATE TABLE sync_password (
    item_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    token_id INTEGER NOT NULL REFERENCES token ON DELETE CASCADE,
    url TEXT NOT NULL,
    PRIMARY KEY (token_id, item_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE picture (
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    id TEXT NOT NULL,
    review_at INTEGER,                  -- when to delete it if nothing uses it; NULL while in use
    PRIMARY KEY (user_id, id)
) STRICT, WITHOUT ROWID;
CREATE TABLE pending_erasure (
    item_id INTEGER NOT NULL,           -- 0 for all that nobody has any more
    user_id INTEGER NOT NULL,           -- 0 for a place, which is deleted for everyone
    field TEXT NOT NULL,
    since INTEGER NOT NULL,
    PRIMARY KEY (item_id, user_id, field)
) STRICT, WITHOUT ROWID;
INSERT INTO pending_erasure VALUES(4,1,'note:d63c32c0-9fb1-4df2-8425-736861eee50e',1798752362762946);
INSERT INTO pending_erasure VALUES(5,1,'edit',1798752362398458);
INSERT INTO pending_erasure VALUES(5,1,'note:a8be8a79-1f4c-48e8-99f6-1cfbd2ebf142',1798752362394298);
INSERT INTO pending_erasure VALUES(7,0,'removed',1798752362407670);
CREATE TABLE erased_place (
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    digest INTEGER NOT NULL,
    PRIMARY KEY (user_id, digest)
) STRICT, WITHOUT ROWID;
CREATE TABLE index_rebuild (name TEXT PRIMARY KEY, due_at INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE place_correction (
    item_id INTEGER NOT NULL,
    field TEXT NOT NULL,
    at INTEGER NOT NULL,
    change_id TEXT NOT NULL,
    PRIMARY KEY (item_id, field)
) STRICT, WITHOUT ROWID;
INSERT INTO place_correction VALUES(7,'category',1798752362405854,'47d3b028-da47-43ba-8747-13afca47a3ef');
CREATE TABLE left_with_folder (item_id INTEGER PRIMARY KEY REFERENCES item) STRICT;
CREATE TABLE file (
    item_id INTEGER REFERENCES item,    -- NULL for a file that was skipped or replaced
    variant TEXT NOT NULL DEFAULT '',   -- '' for the item itself; otherwise names another rendition of it
    part INTEGER NOT NULL DEFAULT 0,    -- the order of the files that make up one variant
    origin TEXT NOT NULL,               -- 'download', 'upload' or 'folder'
    folder_id INTEGER REFERENCES folder ON DELETE CASCADE,
    path TEXT NOT NULL,                 -- absolute in a folder; otherwise relative to the library's
    size INTEGER NOT NULL,
    stored_at INTEGER,                  -- of a download
    is_missing INTEGER NOT NULL DEFAULT 0,
    stamp TEXT,                         -- differs when a file in a folder has changed
    problem TEXT
, cuts TEXT, format TEXT, is_digested INTEGER NOT NULL DEFAULT 0) STRICT;
CREATE TABLE list_entry (
    item_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    list TEXT NOT NULL,
    rank REAL NOT NULL,
    PRIMARY KEY (item_id, user_id, list)
) STRICT, WITHOUT ROWID;
INSERT INTO list_entry VALUES(4,1,'2fa49417-8392-4d2d-a309-29313df812b0',1798752362.7478539943);
INSERT INTO list_entry VALUES(4,1,'queue',1798752362.3790290355);
CREATE TABLE job (
    item_id INTEGER NOT NULL,           -- 0 for a chore, which is about no one item
    kind TEXT NOT NULL,
    user_id INTEGER REFERENCES user ON DELETE CASCADE,  -- who asked for it, if anyone did
    state TEXT NOT NULL DEFAULT 'queued',               -- or 'paused' or 'failed'
    queued_at INTEGER NOT NULL DEFAULT 0,
    due_at INTEGER NOT NULL DEFAULT 0,
    progress INTEGER NOT NULL DEFAULT 0,                -- how far it has come, in its own units
    failures INTEGER NOT NULL DEFAULT 0,
    error TEXT,
    parsing_in INTEGER,                 -- the id of the process that is reading outside data for it
    crashes INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (item_id, kind)
) STRICT, WITHOUT ROWID;
INSERT INTO job VALUES(1,'refresh',NULL,'queued',1798752361421823,1798774411167328,0,0,NULL,NULL,0);
CREATE TABLE book (
    item_id INTEGER PRIMARY KEY REFERENCES item,
    owner_id INTEGER NOT NULL,
    title_key TEXT NOT NULL,            -- its own, by which a new edition finds it
    listing TEXT,                       -- what a catalog or a service knows it by
    catalog TEXT,                       -- the address that listed it
    hash TEXT                           -- of its file, kept when the file goes
, cover_path TEXT, source TEXT) STRICT;
INSERT INTO book VALUES(5,1,'moths',replace('moths\nhttps://cdn.example/a.pdf','\n',char(10)),'https://site.example/books.json',NULL,NULL,NULL);
CREATE TABLE listening (
    item_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    day INTEGER NOT NULL,               -- days since 1970, in UTC
    seconds REAL NOT NULL,              -- how much of the recording was heard
    first_at INTEGER NOT NULL,
    last_at INTEGER NOT NULL,
    furthest REAL NOT NULL,             -- the greatest position
    PRIMARY KEY (item_id, user_id, day)
) STRICT, WITHOUT ROWID;
CREATE TABLE rendition_request (
    item_id INTEGER NOT NULL REFERENCES item,
    variant TEXT NOT NULL,
    error TEXT,
    PRIMARY KEY (item_id, variant)
) STRICT, WITHOUT ROWID;
CREATE TABLE playlist (
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    id TEXT NOT NULL,                   -- of the change that made it
    name TEXT NOT NULL,
    rule TEXT,                          -- JSON; NULL for one by hand
    is_deleted INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, id)
) STRICT, WITHOUT ROWID;
INSERT INTO playlist VALUES(1,'11c2608a-9b8d-46e8-a95c-624c1eb87cba','Short','{"maxSeconds":600,"order":"newest","unplayed":true}',0);
INSERT INTO playlist VALUES(1,'2fa49417-8392-4d2d-a309-29313df812b0','Walks',NULL,0);
CREATE TABLE unplayed_count (
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    parent_id INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (user_id, parent_id)
) STRICT, WITHOUT ROWID;
INSERT INTO unplayed_count VALUES(1,1,1);
INSERT INTO unplayed_count VALUES(2,1,3);
CREATE TABLE facet (
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    facet TEXT NOT NULL,                -- such as 'author' or 'series'
    key TEXT NOT NULL,                  -- the name, folded for sorting
    sort_key TEXT NOT NULL,             -- orders the books under one name
    item_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, facet, key, sort_key, item_id)
) STRICT, WITHOUT ROWID;
INSERT INTO facet VALUES(1,'author','unknown','night moths',5,'Unknown');
INSERT INTO facet VALUES(1,'byAuthor','','􏿿night moths',5,'');
INSERT INTO facet VALUES(1,'byRating','','999 night moths',5,'');
CREATE TABLE facet_backlog (item_id INTEGER PRIMARY KEY) STRICT;
INSERT INTO facet_backlog VALUES(5);
CREATE TABLE koreader_document (
    digest TEXT NOT NULL,
    item_id INTEGER NOT NULL,
    format TEXT NOT NULL,
    PRIMARY KEY (digest, item_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE koreader_progress (
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    digest TEXT NOT NULL,
    at INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (user_id, digest)
) STRICT, WITHOUT ROWID;
CREATE TABLE waiting_history (
    feed_key INTEGER NOT NULL,          -- a digest of the feed's address, which may be secret; 0 for a book
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    digest INTEGER NOT NULL,            -- of json, so that it is stored once
    json TEXT NOT NULL,
    PRIMARY KEY (feed_key, user_id, digest)
) STRICT, WITHOUT ROWID;
CREATE TABLE transcript (
    item_id INTEGER PRIMARY KEY REFERENCES item,
    origin TEXT,                        -- 'publisher', 'file' or 'machine'; NULL if fetching it has failed
    version TEXT NOT NULL,              -- differs when what it was made from does
    is_complete INTEGER NOT NULL,
    done_seconds REAL NOT NULL DEFAULT 0,   -- these three are a machine's progress
    total_seconds REAL NOT NULL DEFAULT 0,
    work_seconds REAL NOT NULL DEFAULT 0
) STRICT;
CREATE TABLE transcript_piece (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id INTEGER NOT NULL REFERENCES item
) STRICT;
CREATE TABLE transcript_text (
    piece_id INTEGER PRIMARY KEY REFERENCES transcript_piece ON DELETE CASCADE,
    cues TEXT NOT NULL                  -- JSON
) STRICT;
CREATE TABLE speech_backlog (piece_id INTEGER PRIMARY KEY REFERENCES transcript_piece ON DELETE CASCADE) STRICT;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','speech_search','speech_search',0,'CREATE VIRTUAL TABLE speech_search USING fts5 (words, content = '''', tokenize = ascii, columnsize = 0)');
CREATE TABLE IF NOT EXISTS 'speech_search_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO speech_search_data VALUES(1,X'');
INSERT INTO speech_search_data VALUES(10,X'00000000000000');
CREATE TABLE IF NOT EXISTS 'speech_search_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS 'speech_search_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO speech_search_config VALUES('version',4);
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','speech_word','speech_word',0,'CREATE VIRTUAL TABLE speech_word USING fts5vocab (speech_search, instance)');
CREATE TABLE alignment_point (
    item_id INTEGER NOT NULL,           -- the book
    audiobook_id INTEGER NOT NULL,
    version TEXT NOT NULL,              -- differs when the files of either do
    text_offset INTEGER NOT NULL,       -- UTF-16 units into all its sections together
    seconds REAL NOT NULL,
    PRIMARY KEY (item_id, audiobook_id, text_offset)
) STRICT, WITHOUT ROWID;
CREATE TABLE video_supplement (
    item_id INTEGER PRIMARY KEY REFERENCES item,
    due_at INTEGER NOT NULL DEFAULT 0,
    fetched_at INTEGER                  -- NULL while it has none
) STRICT;
CREATE TABLE video_copy (
    item_id INTEGER NOT NULL,
    copy_id INTEGER NOT NULL,
    PRIMARY KEY (item_id, copy_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE sign_in_link (
    hash TEXT PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE linked_account (
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES user ON DELETE CASCADE,
    PRIMARY KEY (issuer, subject),
    UNIQUE (user_id, issuer)
) STRICT, WITHOUT ROWID;
CREATE TABLE invitation (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash TEXT NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL
) STRICT;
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
INSERT INTO share VALUES(1,4,2,1,1798752362838814,12.0,NULL,1,0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('user',2);
INSERT INTO sqlite_sequence VALUES('token',1);
INSERT INTO sqlite_sequence VALUES('change',24);
INSERT INTO sqlite_sequence VALUES('passage',3);
INSERT INTO sqlite_sequence VALUES('share',1);
CREATE INDEX item_by_parent ON item (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX user_item_by_parent ON user_item (user_id, parent_id, sort_key, item_id);
CREATE INDEX item_tag_by_tag ON item_tag (user_id, tag, sort_key, item_id);
CREATE INDEX change_by_field ON change (user_id, item_id, field, at, id);
CREATE INDEX user_item_fetching ON user_item (user_id) WHERE removed = 0 AND fetch_newest > 0;
CREATE INDEX user_item_started ON user_item (user_id, position_at, item_id)
    WHERE removed = 0 AND position > 0 AND played = 0;
CREATE INDEX item_by_guid ON item (guid) WHERE kind IN ('video', 'photo');
CREATE INDEX api_video_by_try ON api_video (tried_at);
CREATE INDEX cached_result_by_page ON cached_result (page_id);
CREATE INDEX user_item_recent ON user_item (user_id, location_at, item_id)
    WHERE removed = 0 AND location_at IS NOT NULL;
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
CREATE INDEX place_identity_by_item ON place_identity (item_id);
CREATE INDEX change_by_time ON change (arrived_at);
CREATE INDEX file_by_item ON file (item_id);
CREATE INDEX file_by_path ON file (path);
CREATE INDEX file_by_folder ON file (folder_id) WHERE folder_id IS NOT NULL;
CREATE UNIQUE INDEX file_downloaded_once ON file (item_id, variant, part) WHERE origin = 'download';
CREATE UNIQUE INDEX file_kept_once ON file (path) WHERE origin != 'download';
CREATE VIEW downloaded_file AS SELECT * FROM file WHERE origin = 'download';
CREATE INDEX list_entry_in_order ON list_entry (user_id, list, rank, item_id);
CREATE INDEX job_by_turn ON job (kind, state, due_at);
CREATE INDEX book_by_listing ON book (listing) WHERE listing IS NOT NULL;
CREATE INDEX book_by_title ON book (title_key);
CREATE INDEX book_by_hash ON book (hash) WHERE hash IS NOT NULL;
CREATE INDEX item_by_media ON item (parent_id, media_url) WHERE parent_id IS NOT NULL;
CREATE INDEX change_listened ON change (user_id, at) WHERE field GLOB 'listened';
CREATE INDEX user_item_by_kind ON user_item (user_id, kind, sort_key, item_id, played, removed) WHERE removed = 0;
CREATE INDEX user_item_inbox ON user_item (user_id, sort_key, item_id, parent_id, position, removed, inbox, played)
    WHERE removed = 0 AND inbox = 1 AND played = 0;
CREATE TRIGGER count_added_child AFTER INSERT ON user_item
WHEN new.parent_id IS NOT NULL AND new.removed = 0 AND NOT new.played BEGIN
    INSERT INTO unplayed_count VALUES (new.user_id, new.parent_id, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER count_changed_child AFTER UPDATE OF parent_id, removed, played ON user_item BEGIN
    UPDATE unplayed_count SET count = count - 1
    WHERE user_id = old.user_id AND parent_id = old.parent_id AND old.removed = 0 AND NOT old.played;
    INSERT INTO unplayed_count SELECT new.user_id, new.parent_id, 1
    WHERE new.parent_id IS NOT NULL AND new.removed = 0 AND NOT new.played
    ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER count_deleted_child AFTER DELETE ON user_item WHEN old.removed = 0 AND NOT old.played BEGIN
    UPDATE unplayed_count SET count = count - 1 WHERE user_id = old.user_id AND parent_id = old.parent_id;
END;
CREATE INDEX book_of_others ON book (item_id, owner_id) WHERE owner_id != 1;
CREATE INDEX user_item_by_title ON user_item (user_id, kind, title_key, item_id)
    WHERE removed = 0 AND title_key IS NOT NULL;
CREATE INDEX facet_by_item ON facet (item_id);
CREATE TRIGGER refile_for_added_format AFTER INSERT ON file WHEN new.format NOT NULL AND new.item_id NOT NULL BEGIN
    INSERT OR IGNORE INTO facet_backlog VALUES (new.item_id);
END;
CREATE TRIGGER refile_for_lost_format AFTER DELETE ON file WHEN old.format NOT NULL AND old.item_id NOT NULL BEGIN
    INSERT OR IGNORE INTO facet_backlog VALUES (old.item_id);
END;
CREATE INDEX file_to_digest ON file (item_id) WHERE format NOT NULL AND NOT is_digested;
CREATE INDEX transcript_piece_by_item ON transcript_piece (item_id);
CREATE INDEX user_item_paired ON user_item (paired_with, user_id) WHERE paired_with IS NOT NULL;
CREATE INDEX place_needing_town ON place (item_id) WHERE needs_town;
CREATE INDEX place_by_town ON place (town, region, country, audience) WHERE town IS NOT NULL;
CREATE INDEX video_supplement_by_due ON video_supplement (due_at);
PRAGMA writable_schema=OFF;
COMMIT;
PRAGMA user_version = 19;
