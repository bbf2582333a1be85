-- Controls carry a digest of their position, so a restore renumbers nothing.
ALTER TABLE games DROP COLUMN restored_moves;
ALTER TABLE games DROP COLUMN renumbered;
DELETE FROM facts WHERE name = 'runs';

-- A seat that was taken in the middle of /forget-me had neither person nor computer.
UPDATE seats SET level = 'normal', open = 0, resigned = (status = 'playing'),
    alias = iif(status = 'playing', alias, NULL)
FROM games WHERE id = game_id AND status IN ('lobby', 'playing') AND user IS NULL AND level IS NULL;

-- A server's ratings are rebuilt a little at a time, and again if a result has changed meanwhile.
ALTER TABLE guilds ADD COLUMN rerate_at REAL;
ALTER TABLE guilds ADD COLUMN corrections INTEGER NOT NULL DEFAULT 0;
CREATE INDEX guilds_to_rerate ON guilds (rerate_at) WHERE rerate_at IS NOT NULL;
CREATE INDEX results_in_order ON results (guild);
UPDATE guilds SET rerate_at = 0 WHERE id IN (SELECT guild FROM games WHERE closed_for = 'voided');

-- Someone who is being taken out of a server's games, or with no server, forgotten.
-- Once they have been forgotten only the mark stays, so that a backup which lacks it can be told.
CREATE TABLE departures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user INTEGER,
    guild INTEGER,
    alias INTEGER,
    mark TEXT UNIQUE,
    due_at REAL
);
CREATE INDEX departures_due ON departures (due_at) WHERE due_at IS NOT NULL;
ALTER TABLE games ADD COLUMN shows_end INTEGER NOT NULL DEFAULT 0;
UPDATE games SET shows_end = 1 WHERE status IN ('finished', 'closed') AND shown = version;

-- Whatever has a deadline notes how much of the bot's downtime it has been given back.
ALTER TABLE leagues ADD COLUMN downtime REAL NOT NULL DEFAULT 0;
ALTER TABLE guilds ADD COLUMN downtime REAL NOT NULL DEFAULT 0;
UPDATE leagues SET downtime = value FROM facts WHERE name = 'downtime';
UPDATE guilds SET downtime = value FROM facts WHERE name = 'downtime';
CREATE TABLE outages (began REAL NOT NULL, ended REAL NOT NULL);
ALTER TABLE leagues ADD COLUMN ends_at REAL NOT NULL DEFAULT 0;
UPDATE leagues SET ends_at = starts_at + 25 * 86400;
UPDATE games SET ends_at = max(strftime('%s', day, '+1 day') + 0, created_at + 6 * 3600) WHERE day IS NOT NULL;
ALTER TABLE seats ADD COLUMN is_uncalled INTEGER;
ALTER TABLE seats ADD COLUMN is_back INTEGER NOT NULL DEFAULT 0;

-- Titles and promotions follow the results, so every finished season is judged again.
ALTER TABLE leagues ADD COLUMN correction TEXT;
ALTER TABLE entrants ADD COLUMN is_barred INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN step INTEGER;
UPDATE entrants SET is_barred = 1
WHERE (user, league) IN (SELECT user, id FROM bars JOIN leagues USING (guild) WHERE stage != 'sign-up');
UPDATE leagues SET correction = 'rules', act_at = starts_at WHERE stage = 'finished';
UPDATE leagues SET act_at = starts_at WHERE stage = 'cancelled' AND NOT is_announced;

-- An alert is about a game or a league.
ALTER TABLE alerts RENAME TO game_alerts;
CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER REFERENCES games ON DELETE CASCADE,
    user INTEGER NOT NULL,  -- or a role
    topic TEXT NOT NULL,
    not_before REAL NOT NULL,
    due_at REAL,
    answered INTEGER NOT NULL,
    means TEXT,
    batch TEXT,
    channel INTEGER,
    message INTEGER,
    failures INTEGER NOT NULL,
    league INTEGER REFERENCES leagues ON DELETE CASCADE
);
INSERT INTO alerts SELECT *, NULL FROM game_alerts;
DROP TABLE game_alerts;
CREATE INDEX alerts_by_game ON alerts (game_id);
CREATE INDEX alerts_by_league ON alerts (league) WHERE league IS NOT NULL;
CREATE INDEX alerts_by_user ON alerts (user);
CREATE INDEX alerts_due ON alerts (due_at) WHERE due_at IS NOT NULL;

-- Stopping invitations.
ALTER TABLE users ADD COLUMN invitations INTEGER NOT NULL DEFAULT 1;
CREATE TABLE blocks (user INTEGER NOT NULL, blocked INTEGER NOT NULL, UNIQUE (user, blocked));

-- Telling namesakes apart.
ALTER TABLE invitations ADD COLUMN username TEXT NOT NULL DEFAULT '';
CREATE INDEX members_by_name ON members (guild, name COLLATE NOCASE);
CREATE VIEW named AS SELECT user, guild, username, has_left, iif(
    username != '' AND EXISTS (
        SELECT 1 FROM members other
        WHERE other.guild = own.guild AND other.name = own.name COLLATE NOCASE AND other.user != own.user
    ), name || ' (' || username || ')', name
) AS name FROM members own;
DROP VIEW listed;
CREATE VIEW listed AS SELECT user, guild, name, username FROM named
WHERE NOT has_left AND NOT EXISTS (SELECT 1 FROM bars WHERE (user, guild) = (named.user, named.guild));

-- The results that a manager can void are found without reading all those of one person.
ALTER TABLE results ADD COLUMN people INTEGER NOT NULL DEFAULT 1;
UPDATE results SET people = (SELECT count(user) FROM results seated WHERE game_id = results.game_id) WHERE day IS NULL;
CREATE INDEX results_between_people ON results (guild, game_id) WHERE people > 1 AND seat = 0;
