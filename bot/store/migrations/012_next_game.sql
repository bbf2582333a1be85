-- The message of a post that is kept up to date, and which edition it shows.
ALTER TABLE posts ADD COLUMN message INTEGER;
ALTER TABLE posts ADD COLUMN edition TEXT NOT NULL DEFAULT '';
ALTER TABLE posts ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
-- The game whose player was told how to turn the day's post on.
ALTER TABLE guilds ADD COLUMN tipped_game INTEGER;

CREATE TABLE races (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    game TEXT NOT NULL,
    revision INTEGER NOT NULL,
    hours INTEGER NOT NULL,
    invite_only INTEGER NOT NULL,
    seed TEXT NOT NULL,
    computer_seed TEXT NOT NULL,
    par INTEGER,  -- the hard computer's margin
    ends_at REAL NOT NULL,  -- or when it did
    downtime REAL NOT NULL,
    is_over INTEGER NOT NULL,
    rematch INTEGER,
    version INTEGER NOT NULL,
    message INTEGER,
    shown INTEGER NOT NULL,
    shows_end INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    act_at REAL,
    post_at REAL
);
CREATE INDEX races_by_guild ON races (guild, is_over, ends_at);
CREATE INDEX races_to_act ON races (act_at) WHERE act_at IS NOT NULL;
CREATE INDEX races_to_post ON races (post_at) WHERE post_at IS NOT NULL;

CREATE TABLE racers (
    id INTEGER PRIMARY KEY,
    race INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
    user INTEGER NOT NULL,  -- or an alias, as in results
    game_id INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    mark TEXT,  -- until the race is over, a digest of who had this attempt
    place INTEGER,  -- once it is over, if it was a contest
    UNIQUE (race, user)
);
CREATE INDEX racers_by_user ON racers (user);

CREATE TABLE autojoins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    channel INTEGER NOT NULL,
    games INTEGER NOT NULL,
    tapped_at REAL NOT NULL,  -- to within an hour
    seated_at REAL NOT NULL,  -- or when they asked
    unanswered INTEGER NOT NULL,  -- games started since their last tap
    paused_for TEXT,
    UNIQUE (user, guild, game)
);
CREATE INDEX autojoins_by_guild ON autojoins (guild);
ALTER TABLE guilds ADD COLUMN match_at REAL;
CREATE INDEX guilds_to_match ON guilds (match_at) WHERE match_at IS NOT NULL;

CREATE INDEX results_by_week ON results (guild, ended_at) WHERE people > 1;
-- From the Monday after the bot last ran.
INSERT INTO posts (guild, kind, channel, due_at)
SELECT guild, 'week', channel, (
    SELECT (CAST(coalesce(max(value), 0) AS INTEGER) + 259200) / 604800 * 604800 + 345600 FROM facts WHERE name = 'alive'
) FROM (SELECT guild, channel, max(kind) FROM posts WHERE kind != 'welcome' GROUP BY guild);
