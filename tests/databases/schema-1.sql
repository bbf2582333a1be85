BEGIN TRANSACTION;
CREATE TABLE days (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    seed TEXT NOT NULL,
    par INTEGER,  -- the hard computer's score
    par_at REAL,
    UNIQUE (game, day)
);
INSERT INTO "days" VALUES(1,'quincunx','2026-01-01','4a019495a6c902f503fe2ff7e975a3de',168,NULL);
CREATE TABLE facts (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
INSERT INTO "facts" VALUES('alive',1767225600.0);
INSERT INTO "facts" VALUES('commands','0e3e2695ca67144bcf0120b4417bc77ed98b214e7ee56acd9ba9460c3a1fe9c0');
INSERT INTO "facts" VALUES('downtime',0.0);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    host INTEGER,
    game TEXT NOT NULL,
    revision INTEGER NOT NULL,
    options TEXT NOT NULL,
    hints INTEGER NOT NULL,
    pace TEXT NOT NULL,
    created_at REAL NOT NULL,
    status TEXT NOT NULL,
    note TEXT NOT NULL,
    version INTEGER NOT NULL,
    seed TEXT NOT NULL,
    day TEXT,
    nudged_at REAL,
    rematch INTEGER,
    downtime REAL NOT NULL,
    act_at REAL,
    post_at REAL,
    channel INTEGER,
    message INTEGER,
    shown INTEGER NOT NULL,
    afresh INTEGER NOT NULL,
    wants_thread INTEGER NOT NULL,
    old_channel INTEGER,
    old_message INTEGER,
    not_before REAL NOT NULL,
    failures INTEGER NOT NULL,
    paused_at REAL
);
INSERT INTO "games" VALUES(1,1456074443980800015,1456074443980800019,'thricewise',1,'{}',1,'daily',1767225600.0,'finished','',68,'1cd60bb0b0b0a2b256d16d356e91b027',NULL,NULL,NULL,0.0,NULL,NULL,1456074443980800018,1456074443980800359,68,0,0,NULL,NULL,0.0,0,NULL);
INSERT INTO "games" VALUES(2,1456074443980800015,1456074443980800019,'thricewise',1,'{}',1,'none',1767225600.0,'playing','',13,'fe6bb3509d08b2eafbb178615f3dc09f',NULL,NULL,NULL,0.0,NULL,1767225660.0,1456074443980800018,1456074443980800369,13,0,0,NULL,NULL,0.0,0,NULL);
INSERT INTO "games" VALUES(3,1456074443980800015,1456074443980800019,'quincunx',1,'{"rounds": 1}',1,'daily',1767225600.0,'finished','',24,'ba775579009a33659184c39a3e9c79d7',NULL,NULL,NULL,0.0,NULL,NULL,1456074443980800018,1456074443980800579,24,0,0,NULL,NULL,0.0,0,NULL);
INSERT INTO "games" VALUES(4,1456074443980800015,1456074443980800019,'quincunx',1,'{}',1,'none',1767225600.0,'playing','',13,'175945dd7726ec0efbf6121fd66b0995',NULL,NULL,NULL,0.0,NULL,NULL,1456074443980800018,1456074443980800589,13,0,0,NULL,NULL,0.0,0,NULL);
INSERT INTO "games" VALUES(5,1456074443980800015,1456074443980800019,'centrifuge',1,'{"hands": 1}',1,'daily',1767225600.0,'finished','',32,'273e8284255566e9e59828075c8f19c5',NULL,NULL,NULL,0.0,NULL,NULL,1456074443980800018,1456074443980800798,32,0,0,NULL,NULL,0.0,0,NULL);
INSERT INTO "games" VALUES(6,1456074443980800015,1456074443980800019,'centrifuge',1,'{}',1,'none',1767225600.0,'playing','',13,'669bbe7aac2df37bc8316743fcdebf1a',NULL,NULL,NULL,0.0,NULL,1767225660.0,1456074443980800018,1456074443980800808,13,0,0,NULL,NULL,0.0,0,NULL);
INSERT INTO "games" VALUES(7,1456074443980800015,1456074443980800019,'ziggurat',1,'{"knockout": 4}',1,'daily',1767225600.0,'finished','',142,'2029f66aeadc0d547e078982cffceac9',NULL,NULL,NULL,0.0,NULL,NULL,1456074443980800018,1456074443980802115,142,0,0,NULL,NULL,0.0,0,NULL);
INSERT INTO "games" VALUES(8,1456074443980800015,1456074443980800019,'ziggurat',1,'{}',1,'none',1767225600.0,'playing','',12,'9ddae83423b6835527a12608d833bc45',NULL,NULL,NULL,0.0,NULL,NULL,1456074443980800018,1456074443980802136,12,0,0,NULL,NULL,0.0,0,NULL);
INSERT INTO "games" VALUES(9,1456074443980800015,1456074443980800019,'quincunx',1,'{}',1,'none',1767225600.0,'playing','',2,'4a019495a6c902f503fe2ff7e975a3de','2026-01-01',NULL,NULL,0.0,1767312000.0,NULL,NULL,NULL,0,0,0,NULL,NULL,1767225620.0,0,NULL);
INSERT INTO "games" VALUES(10,1456074443980800015,1456074443980800019,'thricewise',1,'{}',1,'daily',1767225600.0,'lobby','',1,'',NULL,NULL,NULL,0.0,1767398400.0,NULL,1456074443980800018,1456074443980802184,1,0,0,NULL,NULL,0.0,0,NULL);
CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    threads INTEGER NOT NULL DEFAULT 0,
    pace TEXT,
    purge_at REAL
);
INSERT INTO "guilds" VALUES(1456074443980800015,0,NULL,NULL);
CREATE TABLE members (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (user, guild)
) WITHOUT ROWID;
INSERT INTO "members" VALUES(1456074443980800019,1456074443980800015,'Ann');
INSERT INTO "members" VALUES(1456074443980800020,1456074443980800015,'Ben');
CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move TEXT NOT NULL,
    made_by TEXT NOT NULL,
    seconds REAL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,1,1,'pick NY','player',0.0);
INSERT INTO "moves" VALUES(1,2,0,'pick 8VL','player',0.0);
INSERT INTO "moves" VALUES(1,3,0,'place 8VL d5','player',0.0);
INSERT INTO "moves" VALUES(1,4,1,'place NY d7','player',0.0);
INSERT INTO "moves" VALUES(1,5,1,'pick 1Y','player',0.0);
INSERT INTO "moves" VALUES(1,6,0,'pick 3LY','player',0.0);
INSERT INTO "moves" VALUES(1,7,1,'place 1Y f7','player',0.0);
INSERT INTO "moves" VALUES(1,8,0,'place 3LY c5','player',0.0);
INSERT INTO "moves" VALUES(1,9,1,'pick 4MS','player',0.0);
INSERT INTO "moves" VALUES(1,10,0,'pick 6MV','player',0.0);
INSERT INTO "moves" VALUES(1,11,1,'place 4MS g8','player',0.0);
INSERT INTO "moves" VALUES(1,12,0,'place 6MV f8','player',0.0);
INSERT INTO "moves" VALUES(1,13,0,'pick NL','player',0.0);
INSERT INTO "moves" VALUES(1,14,1,'pick NV','player',0.0);
INSERT INTO "moves" VALUES(1,15,1,'pick 3MV','player',0.0);
INSERT INTO "moves" VALUES(1,16,0,'pick 9LK','player',0.0);
INSERT INTO "moves" VALUES(1,17,1,'place 3MV h8','player',0.0);
INSERT INTO "moves" VALUES(1,18,1,'place NV d6','player',0.0);
INSERT INTO "moves" VALUES(1,19,0,'place NL g4','player',0.0);
INSERT INTO "moves" VALUES(1,20,0,'place 9LK f9','player',0.0);
INSERT INTO "moves" VALUES(1,21,0,'pick 7ML','player',0.0);
INSERT INTO "moves" VALUES(1,22,1,'pick 1K','player',0.0);
INSERT INTO "moves" VALUES(1,23,1,'place 1K e9','player',0.0);
INSERT INTO "moves" VALUES(1,24,0,'place 7ML d9','player',0.0);
INSERT INTO "moves" VALUES(1,25,0,'pick 1V','player',0.0);
INSERT INTO "moves" VALUES(1,26,1,'pick 2VL','player',0.0);
INSERT INTO "moves" VALUES(1,27,0,'place 1V g5','player',0.0);
INSERT INTO "moves" VALUES(1,28,1,'place 2VL h4','player',0.0);
INSERT INTO "moves" VALUES(1,29,1,'pick NS','player',0.0);
INSERT INTO "moves" VALUES(1,30,0,'pick 4YK','player',0.0);
INSERT INTO "moves" VALUES(1,31,0,'place 4YK e7','player',0.0);
INSERT INTO "moves" VALUES(1,32,1,'place NS g7','player',0.0);
INSERT INTO "moves" VALUES(1,33,1,'pick 1M','player',0.0);
INSERT INTO "moves" VALUES(1,34,0,'pick 1L','player',0.0);
INSERT INTO "moves" VALUES(1,35,1,'pick NM','player',0.0);
INSERT INTO "moves" VALUES(1,36,0,'pick 7SK','player',0.0);
INSERT INTO "moves" VALUES(1,37,0,'place 7SK c6','player',0.0);
INSERT INTO "moves" VALUES(1,38,0,'place 1L c8','player',0.0);
INSERT INTO "moves" VALUES(1,39,1,'place NM e8','player',0.0);
INSERT INTO "moves" VALUES(1,40,1,'place 1M h6','player',0.0);
INSERT INTO "moves" VALUES(1,41,0,'pick 9VY','player',0.0);
INSERT INTO "moves" VALUES(1,42,1,'pick 5SV','player',0.0);
INSERT INTO "moves" VALUES(1,43,1,'place 5SV d4','player',0.0);
INSERT INTO "moves" VALUES(1,44,0,'place 9VY g6','player',0.0);
INSERT INTO "moves" VALUES(1,45,1,'pick 6SY','player',0.0);
INSERT INTO "moves" VALUES(1,46,0,'pick NK','player',0.0);
INSERT INTO "moves" VALUES(1,47,1,'place 6SY h5','player',0.0);
INSERT INTO "moves" VALUES(1,48,0,'place NK d8','player',0.0);
INSERT INTO "moves" VALUES(1,49,1,'pick 5ML','player',0.0);
INSERT INTO "moves" VALUES(1,50,0,'pick 5YK','player',0.0);
INSERT INTO "moves" VALUES(1,51,1,'pick 8MS','player',0.0);
INSERT INTO "moves" VALUES(1,52,0,'pick 8YK','player',0.0);
INSERT INTO "moves" VALUES(1,53,1,'pick 9MS','player',0.0);
INSERT INTO "moves" VALUES(1,54,0,'pick 2SY','player',0.0);
INSERT INTO "moves" VALUES(1,55,0,'place 5YK c9','player',0.0);
INSERT INTO "moves" VALUES(1,56,0,'place 2SY g9','player',0.0);
INSERT INTO "moves" VALUES(1,57,0,'place 8YK c4','player',0.0);
INSERT INTO "moves" VALUES(1,58,1,'place 8MS c7','player',0.0);
INSERT INTO "moves" VALUES(1,59,1,'place 5ML e4','player',0.0);
INSERT INTO "moves" VALUES(1,60,1,'place 9MS h9','player',0.0);
INSERT INTO "moves" VALUES(1,61,0,'pick 6LK','forced',NULL);
INSERT INTO "moves" VALUES(1,62,1,'pick 1S','forced',NULL);
INSERT INTO "moves" VALUES(1,63,1,'place 1S f4','player',0.0);
INSERT INTO "moves" VALUES(1,64,0,'place 6LK h7','forced',NULL);
INSERT INTO "moves" VALUES(2,1,2,'pick 2MK','computer',NULL);
INSERT INTO "moves" VALUES(2,2,0,'pick NV','player',0.0);
INSERT INTO "moves" VALUES(2,3,1,'pick 4MS','player',0.0);
INSERT INTO "moves" VALUES(2,4,2,'place 2MK d5','computer',NULL);
INSERT INTO "moves" VALUES(2,5,1,'place 4MS g7','player',0.0);
INSERT INTO "moves" VALUES(2,6,0,'place NV e7','player',0.0);
INSERT INTO "moves" VALUES(2,7,2,'pick 4VL','computer',NULL);
INSERT INTO "moves" VALUES(2,8,0,'pick 3LY','player',0.0);
INSERT INTO "moves" VALUES(3,1,0,'place NY b4','player',0.0);
INSERT INTO "moves" VALUES(3,2,1,'place 5ML d3','player',0.0);
INSERT INTO "moves" VALUES(3,3,0,'place 7VY d5','player',0.0);
INSERT INTO "moves" VALUES(3,4,1,'place 9VY b3','player',0.0);
INSERT INTO "moves" VALUES(3,5,0,'place 1M c2','player',0.0);
INSERT INTO "moves" VALUES(3,6,1,'place 5YK a4','player',0.0);
INSERT INTO "moves" VALUES(3,7,0,'place 1S d4','player',0.0);
INSERT INTO "moves" VALUES(3,8,1,'place 8YK b1','player',0.0);
INSERT INTO "moves" VALUES(3,9,0,'place 4YK e3','player',0.0);
INSERT INTO "moves" VALUES(3,10,1,'place 6LK b2','player',0.0);
INSERT INTO "moves" VALUES(3,11,0,'place 4VL e4','player',0.0);
INSERT INTO "moves" VALUES(3,12,1,'place 6SY c5','player',0.0);
INSERT INTO "moves" VALUES(3,13,0,'place NV e2','player',0.0);
INSERT INTO "moves" VALUES(3,14,1,'place 8VL c1','player',0.0);
INSERT INTO "moves" VALUES(3,15,0,'place 9MS c4','player',0.0);
INSERT INTO "moves" VALUES(3,16,1,'place NM a2','player',0.0);
INSERT INTO "moves" VALUES(3,17,0,'place 3LY d2','player',0.0);
INSERT INTO "moves" VALUES(3,18,1,'place 8MS b5','player',0.0);
INSERT INTO "moves" VALUES(3,19,0,'place 9LK d1','player',0.0);
INSERT INTO "moves" VALUES(3,20,1,'place 7SK a3','player',0.0);
INSERT INTO "moves" VALUES(4,1,0,'place 7ML b5','computer',NULL);
INSERT INTO "moves" VALUES(4,2,1,'place 8MS d4','player',0.0);
INSERT INTO "moves" VALUES(4,3,2,'place 1L e3','player',0.0);
INSERT INTO "moves" VALUES(4,4,0,'place 7VY c5','computer',NULL);
INSERT INTO "moves" VALUES(4,5,1,'place NS e4','player',0.0);
INSERT INTO "moves" VALUES(4,6,2,'place 9MS d5','player',0.0);
INSERT INTO "moves" VALUES(4,7,0,'place 8VL d3','computer',NULL);
INSERT INTO "moves" VALUES(4,8,1,'place 5ML c4','player',0.0);
INSERT INTO "moves" VALUES(5,1,0,'play 7VY','player',0.0);
INSERT INTO "moves" VALUES(5,2,1,'play 5SV','player',0.0);
INSERT INTO "moves" VALUES(5,3,0,'play 9VY','player',0.0);
INSERT INTO "moves" VALUES(5,4,1,'play 4YK','player',0.0);
INSERT INTO "moves" VALUES(5,5,0,'play 6LK','player',0.0);
INSERT INTO "moves" VALUES(5,6,1,'play 9LK','player',0.0);
INSERT INTO "moves" VALUES(5,7,0,'play 7SK','player',0.0);
INSERT INTO "moves" VALUES(5,8,1,'play 5ML','player',0.0);
INSERT INTO "moves" VALUES(5,9,1,'play NM','player',0.0);
INSERT INTO "moves" VALUES(5,10,0,'play 6MV','player',0.0);
INSERT INTO "moves" VALUES(5,11,1,'play 3SK','player',0.0);
INSERT INTO "moves" VALUES(5,12,0,'play 7ML','player',0.0);
INSERT INTO "moves" VALUES(5,13,1,'play 6SY','player',0.0);
INSERT INTO "moves" VALUES(5,14,0,'play NY','player',0.0);
INSERT INTO "moves" VALUES(5,15,1,'play NS','player',0.0);
INSERT INTO "moves" VALUES(5,16,0,'play 9MS','player',0.0);
INSERT INTO "moves" VALUES(5,17,1,'play NL','player',0.0);
INSERT INTO "moves" VALUES(5,18,0,'play 2SY','player',0.0);
INSERT INTO "moves" VALUES(5,19,1,'play 8VL','player',0.0);
INSERT INTO "moves" VALUES(5,20,0,'play 4VL','player',0.0);
INSERT INTO "moves" VALUES(5,21,1,'play 8YK','player',0.0);
INSERT INTO "moves" VALUES(5,22,0,'play 2MK','player',0.0);
INSERT INTO "moves" VALUES(5,23,1,'play 8MS','player',0.0);
INSERT INTO "moves" VALUES(5,24,0,'play NK','player',0.0);
INSERT INTO "moves" VALUES(5,25,0,'play NV','forced',NULL);
INSERT INTO "moves" VALUES(5,26,1,'play 4MS','forced',NULL);
INSERT INTO "moves" VALUES(5,27,0,'play 3LY','forced',NULL);
INSERT INTO "moves" VALUES(5,28,1,'play 5YK','forced',NULL);
INSERT INTO "moves" VALUES(6,1,0,'play 3SK','computer',NULL);
INSERT INTO "moves" VALUES(6,2,1,'play NK','player',0.0);
INSERT INTO "moves" VALUES(6,3,2,'play 2MK','player',0.0);
INSERT INTO "moves" VALUES(6,4,2,'play NL','player',0.0);
INSERT INTO "moves" VALUES(6,5,0,'play 2VL','computer',NULL);
INSERT INTO "moves" VALUES(6,6,1,'play 5ML','player',0.0);
INSERT INTO "moves" VALUES(6,7,2,'play NV','player',0.0);
INSERT INTO "moves" VALUES(6,8,0,'play 4VL','computer',NULL);
INSERT INTO "moves" VALUES(7,1,0,'attack NV 1.2','player',0.0);
INSERT INTO "moves" VALUES(7,2,1,'defend 2MK+3LY+5SV','player',0.0);
INSERT INTO "moves" VALUES(7,3,1,'attack 2SY 0.4','player',0.0);
INSERT INTO "moves" VALUES(7,4,0,'take','player',0.0);
INSERT INTO "moves" VALUES(7,5,0,'remodel 4MS+PMYK+TSLK 5 orange','player',0.0);
INSERT INTO "moves" VALUES(7,6,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,7,0,'attack 1K 1.3','player',0.0);
INSERT INTO "moves" VALUES(7,8,1,'take','player',0.0);
INSERT INTO "moves" VALUES(7,9,1,'attack 9LK 0.1','player',0.0);
INSERT INTO "moves" VALUES(7,10,1,'change red','player',0.0);
INSERT INTO "moves" VALUES(7,11,0,'draw','forced',NULL);
INSERT INTO "moves" VALUES(7,12,1,'remodel 7SK+8VL+PSVK','player',0.0);
INSERT INTO "moves" VALUES(7,13,0,'attack 9VY 1.2','player',0.0);
INSERT INTO "moves" VALUES(7,14,1,'take','player',0.0);
INSERT INTO "moves" VALUES(7,15,0,'change yellow','player',0.0);
INSERT INTO "moves" VALUES(7,16,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,17,0,'attack TSVY 1.4','player',0.0);
INSERT INTO "moves" VALUES(7,18,1,'take','player',0.0);
INSERT INTO "moves" VALUES(7,19,0,'change green','player',0.0);
INSERT INTO "moves" VALUES(7,20,1,'attack 4YK 0.3','player',0.0);
INSERT INTO "moves" VALUES(7,21,0,'attack 5YK 1.3','player',0.0);
INSERT INTO "moves" VALUES(7,22,1,'defend 2VL+3SK','player',0.0);
INSERT INTO "moves" VALUES(7,23,1,'attack 8MS 0.4 green 4','player',0.0);
INSERT INTO "moves" VALUES(7,24,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,25,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,26,0,'attack NM 1.5','player',0.0);
INSERT INTO "moves" VALUES(7,27,1,'defend 1M','player',0.0);
INSERT INTO "moves" VALUES(7,28,1,'remodel 1S+7ML+9MS 3 green','player',0.0);
INSERT INTO "moves" VALUES(7,29,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,30,1,'attack 4VL 0.1','player',0.0);
INSERT INTO "moves" VALUES(7,31,0,'remodel 0+1L+6SY 3 red','player',0.0);
INSERT INTO "moves" VALUES(7,32,1,'draw','forced',NULL);
INSERT INTO "moves" VALUES(7,33,0,'attack PMSL 1.4','player',0.0);
INSERT INTO "moves" VALUES(7,34,1,'defend PVLY','player',0.0);
INSERT INTO "moves" VALUES(7,35,1,'attack TMVK 0.2 green 3','player',0.0);
INSERT INTO "moves" VALUES(7,36,1,'change black','player',0.0);
INSERT INTO "moves" VALUES(7,37,1,'change yellow','player',0.0);
INSERT INTO "moves" VALUES(7,38,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,39,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,40,0,'attack 3MV 1.5','player',0.0);
INSERT INTO "moves" VALUES(7,41,1,'take','player',0.0);
INSERT INTO "moves" VALUES(7,42,1,'attack 5ML 0.3','player',0.0);
INSERT INTO "moves" VALUES(7,43,1,'change blue','player',0.0);
INSERT INTO "moves" VALUES(7,44,0,'remodel 6MV+6LK+NK 5 green','player',0.0);
INSERT INTO "moves" VALUES(7,45,1,'remodel 1Y+8YK+NS','player',0.0);
INSERT INTO "moves" VALUES(7,46,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,47,0,'crumble 1','player',0.0);
INSERT INTO "moves" VALUES(7,48,0,'change blue','player',0.0);
INSERT INTO "moves" VALUES(7,49,1,'crumble 5','player',0.0);
INSERT INTO "moves" VALUES(7,50,1,'change red','player',0.0);
INSERT INTO "moves" VALUES(7,51,1,'attack NY 0.5','player',0.0);
INSERT INTO "moves" VALUES(7,52,0,'defend 3MV+7VY green 5','player',0.0);
INSERT INTO "moves" VALUES(7,53,0,'attack NL 1.5','player',0.0);
INSERT INTO "moves" VALUES(7,54,0,'change red','player',0.0);
INSERT INTO "moves" VALUES(7,55,1,'draw','forced',NULL);
INSERT INTO "moves" VALUES(7,56,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,57,1,'attack 1K 0.2','player',0.0);
INSERT INTO "moves" VALUES(7,58,0,'take','player',0.0);
INSERT INTO "moves" VALUES(7,59,0,'attack TMLY 1.3','player',0.0);
INSERT INTO "moves" VALUES(7,60,1,'defend 4MS+PSVK','player',0.0);
INSERT INTO "moves" VALUES(7,61,1,'attack PMYK 0.5','player',0.0);
INSERT INTO "moves" VALUES(7,62,0,'defend PVLY','player',0.0);
INSERT INTO "moves" VALUES(7,63,0,'remodel 1V+6LK+NM 3 black','player',0.0);
INSERT INTO "moves" VALUES(7,64,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,65,0,'draw','forced',NULL);
INSERT INTO "moves" VALUES(7,66,1,'remodel 1L+8VL+TSLK 1 green','player',0.0);
INSERT INTO "moves" VALUES(7,67,0,'attack 9MS 1.4','player',0.0);
INSERT INTO "moves" VALUES(7,68,1,'defend 9VY','player',0.0);
INSERT INTO "moves" VALUES(7,69,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,70,0,'attack 7ML 1.5 excuse','player',0.0);
INSERT INTO "moves" VALUES(7,71,1,'attack NV 0.1','player',0.0);
INSERT INTO "moves" VALUES(7,72,0,'take','player',0.0);
INSERT INTO "moves" VALUES(7,73,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,74,1,'attack 2VL 0.2 green 1','player',0.0);
INSERT INTO "moves" VALUES(7,75,0,'take','player',0.0);
INSERT INTO "moves" VALUES(7,76,1,'change blue','player',0.0);
INSERT INTO "moves" VALUES(7,77,0,'attack TMVK 1.2','player',0.0);
INSERT INTO "moves" VALUES(7,78,1,'take','player',0.0);
INSERT INTO "moves" VALUES(7,79,0,'change yellow','player',0.0);
INSERT INTO "moves" VALUES(7,80,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,81,0,'attack 6MV 1.3','player',0.0);
INSERT INTO "moves" VALUES(7,82,1,'defend 1S+5YK','player',0.0);
INSERT INTO "moves" VALUES(7,83,1,'attack 5ML 0.5','player',0.0);
INSERT INTO "moves" VALUES(7,84,0,'take','player',0.0);
INSERT INTO "moves" VALUES(7,85,1,'change blue','player',0.0);
INSERT INTO "moves" VALUES(7,86,0,'remodel 1Y+3SK+3LY 3 blue','player',0.0);
INSERT INTO "moves" VALUES(7,87,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,88,0,'draw','forced',NULL);
INSERT INTO "moves" VALUES(7,89,1,'attack NS 0.4','player',0.0);
INSERT INTO "moves" VALUES(7,90,0,'attack 7SK 1.4','player',0.0);
INSERT INTO "moves" VALUES(7,91,1,'take','player',0.0);
INSERT INTO "moves" VALUES(7,92,0,'change orange','player',0.0);
INSERT INTO "moves" VALUES(7,93,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,94,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,95,1,'remodel 2SY+4YK+9LK 3 red','player',0.0);
INSERT INTO "moves" VALUES(7,96,0,'remodel 2MK+5SV+TSVY 5 black','player',0.0);
INSERT INTO "moves" VALUES(7,97,1,'attack PMSL 0.5','player',0.0);
INSERT INTO "moves" VALUES(7,98,0,'take','player',0.0);
INSERT INTO "moves" VALUES(7,99,0,'attack 6SY 1.4','player',0.0);
INSERT INTO "moves" VALUES(7,100,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,101,1,'crumble 3','player',0.0);
INSERT INTO "moves" VALUES(7,102,0,'crumble 3','player',0.0);
INSERT INTO "moves" VALUES(7,103,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,104,1,'attack NK 0.3','player',0.0);
INSERT INTO "moves" VALUES(7,105,0,'take','player',0.0);
INSERT INTO "moves" VALUES(7,106,0,'remodel 5ML+6LK+NL 2 orange','player',0.0);
INSERT INTO "moves" VALUES(7,107,1,'attack 5SV 0.2','player',0.0);
INSERT INTO "moves" VALUES(7,108,0,'take','player',0.0);
INSERT INTO "moves" VALUES(7,109,1,'change blue','player',0.0);
INSERT INTO "moves" VALUES(7,110,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,111,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,112,0,'attack 7SK 1.2','player',0.0);
INSERT INTO "moves" VALUES(7,113,1,'remodel 4VL+8YK+TMLY 3 black','player',0.0);
INSERT INTO "moves" VALUES(7,114,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,115,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,116,0,'remodel 2MK+3LY+6MV 5 yellow','player',0.0);
INSERT INTO "moves" VALUES(7,117,1,'remodel 8MS+NS+NY 3 blue','player',0.0);
INSERT INTO "moves" VALUES(7,118,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,119,1,'attack 4YK 0.5','player',0.0);
INSERT INTO "moves" VALUES(7,120,1,'change blue','player',0.0);
INSERT INTO "moves" VALUES(7,121,0,'remodel 1V+2VL+PMSL','player',0.0);
INSERT INTO "moves" VALUES(7,122,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,123,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,124,1,'remodel 1Y+PMYK+PVLY 3 red','player',0.0);
INSERT INTO "moves" VALUES(7,125,0,'remodel 1M+4MS+PSVK','player',0.0);
INSERT INTO "moves" VALUES(7,126,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,127,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,128,1,'remodel 5YK+8VL+NV 3 green','player',0.0);
INSERT INTO "moves" VALUES(7,129,0,'remodel 0+2SY+TSVY','player',0.0);
INSERT INTO "moves" VALUES(7,130,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,131,0,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,132,1,'remodel 3SK+9LK+TSLK 3 orange','player',0.0);
INSERT INTO "moves" VALUES(7,133,0,'remodel 1S+1K+NM 5 black','player',0.0);
INSERT INTO "moves" VALUES(7,134,1,'draw','player',0.0);
INSERT INTO "moves" VALUES(7,135,0,'attack 6SY 1.3','player',0.0);
INSERT INTO "moves" VALUES(7,136,0,'change blue','player',0.0);
INSERT INTO "moves" VALUES(7,137,1,'remodel 1L+7VY+9VY 1 yellow','player',0.0);
INSERT INTO "moves" VALUES(7,138,0,'attack TMVK 1.3','player',0.0);
INSERT INTO "moves" VALUES(8,1,0,'attack TSVY 1.2','computer',NULL);
INSERT INTO "moves" VALUES(8,2,1,'take','player',0.0);
INSERT INTO "moves" VALUES(8,3,0,'change blue','computer',NULL);
INSERT INTO "moves" VALUES(8,4,1,'attack 7SK 2.4','player',0.0);
INSERT INTO "moves" VALUES(8,5,2,'take','player',0.0);
INSERT INTO "moves" VALUES(8,6,1,'change orange','player',0.0);
INSERT INTO "moves" VALUES(8,7,2,'attack 2VL 1.2','player',0.0);
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    players INTEGER NOT NULL,
    day TEXT,
    ended_at REAL NOT NULL,
    user INTEGER,  -- below zero: a random alias for someone who asked to be forgotten
    score INTEGER NOT NULL,
    place INTEGER NOT NULL,
    won INTEGER NOT NULL,
    rating_before INTEGER,
    rating_after INTEGER,  -- null in an unrated game
    team INTEGER NOT NULL,
    may_gain INTEGER NOT NULL,
    best_play INTEGER NOT NULL,
    seconds REAL,
    versus TEXT,
    UNIQUE (game_id, seat)
);
INSERT INTO "results" VALUES(1,1,0,1456074443980800015,'thricewise',2,NULL,1767225600.0,1456074443980800020,13,2,0,1000,954,0,1,4,0.0,NULL);
INSERT INTO "results" VALUES(2,1,1,1456074443980800015,'thricewise',2,NULL,1767225600.0,1456074443980800019,18,1,1,1000,1086,1,1,6,0.0,NULL);
INSERT INTO "results" VALUES(3,3,0,1456074443980800015,'quincunx',2,NULL,1767225600.0,1456074443980800019,-11,2,0,1000,954,0,1,23,0.0,NULL);
INSERT INTO "results" VALUES(4,3,1,1456074443980800015,'quincunx',2,NULL,1767225600.0,1456074443980800020,86,1,1,1000,1086,1,1,18,0.0,NULL);
INSERT INTO "results" VALUES(5,5,0,1456074443980800015,'centrifuge',2,NULL,1767225600.0,1456074443980800020,3,1,1,1000,1086,0,1,3,0.0,NULL);
INSERT INTO "results" VALUES(6,5,1,1456074443980800015,'centrifuge',2,NULL,1767225600.0,1456074443980800019,-2,2,0,1000,954,1,1,-2,0.0,NULL);
INSERT INTO "results" VALUES(7,7,0,1456074443980800015,'ziggurat',2,NULL,1767225600.0,1456074443980800020,13,1,1,1000,1086,0,1,4,0.0,NULL);
INSERT INTO "results" VALUES(8,7,1,1456074443980800015,'ziggurat',2,NULL,1767225600.0,1456074443980800019,6,2,0,1000,954,1,1,3,0.0,NULL);
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    open INTEGER NOT NULL,  -- a person sits here and the game isn't over
    name TEXT NOT NULL,
    user INTEGER,
    level TEXT,
    team INTEGER,
    resigned INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    cancels INTEGER NOT NULL,
    since REAL,
    deadline REAL,
    ping_at REAL,
    remind_at REAL,
    move_at REAL,
    plans TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,0,'Ben',1456074443980800020,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(1,1,0,'Ann',1456074443980800019,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(2,0,1,'Ann',1456074443980800019,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[["3LY", "plan place 3LY h8", "3", false]]');
INSERT INTO "seats" VALUES(2,1,1,'Ben',1456074443980800020,NULL,NULL,0,0,0,1767225600.0,NULL,1767225660.0,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(2,2,0,'Computer',NULL,'normal',NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(3,0,0,'Ann',1456074443980800019,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(3,1,0,'Ben',1456074443980800020,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(4,0,0,'Computer',NULL,'normal',NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(4,1,1,'Ben',1456074443980800020,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[["next", "plan place NM b3", "1 0 0", false]]');
INSERT INTO "seats" VALUES(4,2,1,'Ann',1456074443980800019,NULL,NULL,0,0,0,1767225600.0,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(5,0,0,'Ben',1456074443980800020,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(5,1,0,'Ann',1456074443980800019,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(6,0,0,'Computer',NULL,'normal',NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(6,1,1,'Ben',1456074443980800020,NULL,NULL,0,0,0,1767225600.0,NULL,1767225660.0,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(6,2,1,'Ann',1456074443980800019,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[["only", "plan only", "", true]]');
INSERT INTO "seats" VALUES(7,0,0,'Ben',1456074443980800020,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(7,1,0,'Ann',1456074443980800019,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(8,0,0,'Computer',NULL,'normal',NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(8,1,1,'Ann',1456074443980800019,NULL,NULL,0,0,0,1767225600.0,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "seats" VALUES(8,2,1,'Ben',1456074443980800020,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,'[["guard", "plan guard aaaat", "", true]]');
INSERT INTO "seats" VALUES(9,0,1,'Ann',1456074443980800019,NULL,NULL,0,0,0,1767225600.0,NULL,NULL,NULL,NULL,'[]');
CREATE TABLE standings (
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    month TEXT NOT NULL,
    user INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    rating INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (guild, game, month, user)
) WITHOUT ROWID;
INSERT INTO "standings" VALUES(1456074443980800015,'','',1456074443980800019,2.04014151376685042298e+01,7.36510064546079679104e+00,958,4,1,18);
INSERT INTO "standings" VALUES(1456074443980800015,'','',1456074443980800020,2.95985848623314957706e+01,7.36510064546079679104e+00,1188,4,3,86);
INSERT INTO "standings" VALUES(1456074443980800015,'','2026-01',1456074443980800019,2.04014151376685042298e+01,7.36510064546079679104e+00,958,4,1,18);
INSERT INTO "standings" VALUES(1456074443980800015,'','2026-01',1456074443980800020,2.95985848623314957706e+01,7.36510064546079679104e+00,1188,4,3,86);
INSERT INTO "standings" VALUES(1456074443980800015,'centrifuge','',1456074443980800019,2.23646105068595026912e+01,8.06590141354368,954,1,0,-2);
INSERT INTO "standings" VALUES(1456074443980800015,'centrifuge','',1456074443980800020,2.76353894931404973087e+01,8.06590141354368,1086,1,1,3);
INSERT INTO "standings" VALUES(1456074443980800015,'centrifuge','2026-01',1456074443980800019,2.23646105068595026912e+01,8.06590141354368,954,1,0,-2);
INSERT INTO "standings" VALUES(1456074443980800015,'centrifuge','2026-01',1456074443980800020,2.76353894931404973087e+01,8.06590141354368,1086,1,1,3);
INSERT INTO "standings" VALUES(1456074443980800015,'quincunx','',1456074443980800019,2.23646105068595026912e+01,8.06590141354368,954,1,0,-11);
INSERT INTO "standings" VALUES(1456074443980800015,'quincunx','',1456074443980800020,2.76353894931404973087e+01,8.06590141354368,1086,1,1,86);
INSERT INTO "standings" VALUES(1456074443980800015,'quincunx','2026-01',1456074443980800019,2.23646105068595026912e+01,8.06590141354368,954,1,0,-11);
INSERT INTO "standings" VALUES(1456074443980800015,'quincunx','2026-01',1456074443980800020,2.76353894931404973087e+01,8.06590141354368,1086,1,1,86);
INSERT INTO "standings" VALUES(1456074443980800015,'thricewise','',1456074443980800019,2.76353894931404973087e+01,8.06590141354368,1086,1,1,18);
INSERT INTO "standings" VALUES(1456074443980800015,'thricewise','',1456074443980800020,2.23646105068595026912e+01,8.06590141354368,954,1,0,13);
INSERT INTO "standings" VALUES(1456074443980800015,'thricewise','2026-01',1456074443980800019,2.76353894931404973087e+01,8.06590141354368,1086,1,1,18);
INSERT INTO "standings" VALUES(1456074443980800015,'thricewise','2026-01',1456074443980800020,2.23646105068595026912e+01,8.06590141354368,954,1,0,13);
INSERT INTO "standings" VALUES(1456074443980800015,'ziggurat','',1456074443980800019,2.23646105068595026912e+01,8.06590141354368,954,1,0,6);
INSERT INTO "standings" VALUES(1456074443980800015,'ziggurat','',1456074443980800020,2.76353894931404973087e+01,8.06590141354368,1086,1,1,13);
INSERT INTO "standings" VALUES(1456074443980800015,'ziggurat','2026-01',1456074443980800019,2.23646105068595026912e+01,8.06590141354368,954,1,0,6);
INSERT INTO "standings" VALUES(1456074443980800015,'ziggurat','2026-01',1456074443980800020,2.76353894931404973087e+01,8.06590141354368,1086,1,1,13);
CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    zone TEXT,
    quiet_from INTEGER,
    quiet_to INTEGER,
    notify TEXT NOT NULL,
    away_until REAL,
    text_only INTEGER NOT NULL,
    digest_at REAL
);
INSERT INTO "users" VALUES(1456074443980800019,'Europe/London',180,240,'digest',NULL,0,1767258000.0);
CREATE INDEX games_by_guild ON games (guild, status);
CREATE UNIQUE INDEX games_by_host ON games (host, day, game);
CREATE INDEX games_to_act ON games (act_at) WHERE act_at IS NOT NULL;
CREATE INDEX games_to_post ON games (post_at) WHERE post_at IS NOT NULL;
CREATE INDEX seats_by_user ON seats (user, open);
CREATE INDEX results_by_user ON results (user, guild, ended_at);
CREATE INDEX results_met ON results (user, guild, game_id, team, place);
CREATE INDEX results_totals ON results (user, guild, game, players, versus, won, score, best_play);
CREATE INDEX results_by_day ON results (guild, game, day, won, score) WHERE day IS NOT NULL;
CREATE INDEX results_daily ON results (user, guild, game, day) WHERE day IS NOT NULL;
CREATE INDEX standings_in_order ON standings (guild, game, month, rating DESC, user);
CREATE INDEX standings_by_user ON standings (user);
CREATE INDEX users_to_digest ON users (digest_at) WHERE digest_at IS NOT NULL;
CREATE INDEX guilds_to_purge ON guilds (purge_at) WHERE purge_at IS NOT NULL;
CREATE INDEX days_to_play ON days (par_at) WHERE par_at IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',10);
COMMIT;
PRAGMA user_version = 1;
