-- Times are seconds since 1970, UTC. Users, guilds, channels and messages are Discord's ids.

CREATE TABLE facts (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- AUTOINCREMENT, so that an old button never reaches a newer game.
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
CREATE INDEX games_by_guild ON games (guild, status);
CREATE UNIQUE INDEX games_by_host ON games (host, day, game);
CREATE INDEX games_to_act ON games (act_at) WHERE act_at IS NOT NULL;
CREATE INDEX games_to_post ON games (post_at) WHERE post_at IS NOT NULL;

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
CREATE INDEX seats_by_user ON seats (user, open);

CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move TEXT NOT NULL,
    made_by TEXT NOT NULL,
    seconds REAL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

-- One row a seat, in the order that games ended, which is the order that ratings are rebuilt in.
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
CREATE INDEX results_by_user ON results (user, guild, ended_at);
CREATE INDEX results_met ON results (user, guild, game_id, team, place);
CREATE INDEX results_totals ON results (user, guild, game, players, versus, won, score, best_play);
CREATE INDEX results_by_day ON results (guild, game, day, won, score) WHERE day IS NOT NULL;
CREATE INDEX results_daily ON results (user, guild, game, day) WHERE day IS NOT NULL;

-- Derived from results. An empty game means all games, and an empty month all time.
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
CREATE INDEX standings_in_order ON standings (guild, game, month, rating DESC, user);
CREATE INDEX standings_by_user ON standings (user);

CREATE TABLE members (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (user, guild)
) WITHOUT ROWID;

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
CREATE INDEX users_to_digest ON users (digest_at) WHERE digest_at IS NOT NULL;

CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    threads INTEGER NOT NULL DEFAULT 0,
    pace TEXT,
    purge_at REAL
);
CREATE INDEX guilds_to_purge ON guilds (purge_at) WHERE purge_at IS NOT NULL;

CREATE TABLE days (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    seed TEXT NOT NULL,
    par INTEGER,  -- the hard computer's score
    par_at REAL,
    UNIQUE (game, day)
);
CREATE INDEX days_to_play ON days (par_at) WHERE par_at IS NOT NULL;
