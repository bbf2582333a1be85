-- Where a game came from: a kind, and which one of that kind.
DROP INDEX games_by_league;
ALTER TABLE games RENAME COLUMN day TO origin_key;
ALTER TABLE games ADD COLUMN origin TEXT;
UPDATE games SET origin = 'daily' WHERE origin_key IS NOT NULL;
UPDATE games SET origin = 'league', origin_key = league WHERE league IS NOT NULL;
ALTER TABLE games DROP COLUMN league;
CREATE INDEX games_by_origin ON games (guild, origin, origin_key, game) WHERE origin IS NOT NULL;
DROP INDEX results_daily;
DROP INDEX results_of_days;
ALTER TABLE results DROP COLUMN day;

-- What an alert is about, in the same way.
ALTER TABLE alerts RENAME TO old_alerts;
CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    subject TEXT NOT NULL,
    subject_id INTEGER NOT NULL,
    user INTEGER NOT NULL,  -- or a role
    topic TEXT NOT NULL,
    not_before REAL NOT NULL,
    due_at REAL,
    answered INTEGER NOT NULL,
    means TEXT,
    batch TEXT,
    channel INTEGER,
    message INTEGER,
    failures INTEGER NOT NULL
);
INSERT INTO alerts SELECT id, iif(league IS NULL, 'game', 'league'), coalesce(league, game_id), user, topic,
    not_before, due_at, answered, means, batch, channel, message, failures FROM old_alerts;
DROP TABLE old_alerts;
CREATE INDEX alerts_by_subject ON alerts (subject_id);
CREATE INDEX alerts_by_user ON alerts (user);
CREATE INDEX alerts_due ON alerts (due_at) WHERE due_at IS NOT NULL;

-- A server's own posts, which are about no game.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    kind TEXT NOT NULL,
    channel INTEGER NOT NULL,
    due_at REAL,
    failures INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild, kind)
);
CREATE INDEX posts_due ON posts (due_at) WHERE due_at IS NOT NULL;
INSERT INTO posts (guild, kind, channel, due_at)
SELECT id, 'daily', daily_channel, daily_at FROM guilds WHERE daily_channel IS NOT NULL
UNION ALL SELECT id, 'champions', champions_channel, champions_at FROM guilds WHERE champions_channel IS NOT NULL;
DROP INDEX guilds_to_post;
DROP INDEX guilds_to_crown;
ALTER TABLE guilds DROP COLUMN daily_channel;
ALTER TABLE guilds DROP COLUMN daily_at;
ALTER TABLE guilds DROP COLUMN champions_channel;
ALTER TABLE guilds DROP COLUMN champions_at;

-- Migration 6 emptied the standings, and left this fact to have them filled.
-- Before it, someone who had hardly played when they resigned still counted as having taken part.
UPDATE results SET took_part = (
    SELECT own >= others AND (own >= 10 OR others > 0) FROM (
        SELECT total(made_by = 'plan' OR made_by = 'player' AND seconds IS NOT NULL) AS own,
            total(made_by IN ('stand-in', 'computer')) AS others
        FROM moves WHERE (game_id, seat) = (results.game_id, results.seat)
    )
) WHERE resigned AND (SELECT value FROM facts WHERE name = 'rescore');
UPDATE guilds SET rerate_at = 0 WHERE (SELECT value FROM facts WHERE name = 'rescore');
DELETE FROM facts WHERE name = 'rescore';
