-- Fair ratings, seasons, who belongs to a server, and leagues.

ALTER TABLE results RENAME COLUMN may_gain TO took_part;
ALTER TABLE results ADD COLUMN resigned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
UPDATE results SET resigned = 1 WHERE (game_id, seat) IN (SELECT game_id, seat FROM seats WHERE resigned);
DROP INDEX results_totals;
CREATE INDEX results_totals
ON results (user, guild, game, players, versus, won, score, best_play, took_part, resigned);

-- Derived from results. An empty game means all games. A period is empty for all time, a month or a season.
DROP TABLE standings;
CREATE TABLE standings (
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    period TEXT NOT NULL,
    user INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    best INTEGER,
    met TEXT NOT NULL,  -- their first few opponents, as JSON
    is_contender INTEGER NOT NULL,
    PRIMARY KEY (guild, game, period, user)
) WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (guild, game, period, is_contender DESC, rating DESC, user);
CREATE INDEX standings_by_user ON standings (user);
-- The next start fills it.
INSERT INTO facts SELECT 'rescore', 1 WHERE EXISTS (SELECT 1 FROM results);

ALTER TABLE seats ADD COLUMN username TEXT NOT NULL DEFAULT '';
ALTER TABLE seats ADD COLUMN alias INTEGER;
UPDATE seats SET alias = results.user FROM results
WHERE (results.game_id, results.seat) = (seats.game_id, seats.seat) AND results.user < 0;
ALTER TABLE members ADD COLUMN username TEXT NOT NULL DEFAULT '';
ALTER TABLE members ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;

CREATE TABLE bars (user INTEGER NOT NULL, guild INTEGER NOT NULL, PRIMARY KEY (user, guild)) WITHOUT ROWID;

-- Those whom a server's boards show.
CREATE VIEW listed AS SELECT user, guild, name, username FROM members
WHERE NOT has_left AND NOT EXISTS (SELECT 1 FROM bars WHERE (user, guild) = (members.user, members.guild));

ALTER TABLE guilds ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
ALTER TABLE guilds ADD COLUMN champions_channel INTEGER;
ALTER TABLE guilds ADD COLUMN champions_at REAL;
CREATE INDEX guilds_to_crown ON guilds (champions_at) WHERE champions_at IS NOT NULL;

-- One row for each season of each league.
CREATE TABLE leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    players INTEGER NOT NULL,
    pace TEXT NOT NULL,
    options TEXT NOT NULL,
    repeats INTEGER NOT NULL,
    season INTEGER NOT NULL,
    stage TEXT NOT NULL,
    starts_at REAL NOT NULL,
    version INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER,
    shown INTEGER NOT NULL,
    is_announced INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    act_at REAL,
    post_at REAL
);
CREATE INDEX leagues_by_guild ON leagues (guild, game);
CREATE INDEX leagues_to_act ON leagues (act_at) WHERE act_at IS NOT NULL;
CREATE INDEX leagues_to_post ON leagues (post_at) WHERE post_at IS NOT NULL;

CREATE TABLE entrants (
    league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user INTEGER NOT NULL,  -- or an alias, as in results
    seed INTEGER,
    division INTEGER NOT NULL,
    has_withdrawn INTEGER NOT NULL,
    is_champion INTEGER NOT NULL,
    UNIQUE (league, user)
);
CREATE INDEX entrants_by_user ON entrants (user);

ALTER TABLE games ADD COLUMN league INTEGER;
ALTER TABLE games ADD COLUMN ends_at REAL;
ALTER TABLE games ADD COLUMN is_wanted INTEGER NOT NULL DEFAULT 1;
CREATE INDEX games_by_league ON games (league) WHERE league IS NOT NULL;
