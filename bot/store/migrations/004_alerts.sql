-- Alerts, invitations and holidays.

-- AUTOINCREMENT, because a message's nonce is made from the id of its first alert.
CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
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
CREATE INDEX alerts_by_game ON alerts (game_id);
CREATE INDEX alerts_by_user ON alerts (user);
CREATE INDEX alerts_due ON alerts (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE invitations (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    sent_at REAL,
    answer TEXT NOT NULL,
    is_rematch INTEGER NOT NULL,
    UNIQUE (game_id, user)
);
CREATE INDEX invitations_by_user ON invitations (user, answer);
CREATE INDEX invitations_by_time ON invitations (sent_at);

ALTER TABLE games ADD COLUMN invite_only INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN parent INTEGER;
ALTER TABLE games ADD COLUMN signpost INTEGER;
ALTER TABLE seats ADD COLUMN away INTEGER;
ALTER TABLE seats ADD COLUMN holiday REAL NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN goes_on INTEGER NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN zone_offered_at REAL;
ALTER TABLE guilds ADD COLUMN lobby_role INTEGER;
ALTER TABLE guilds ADD COLUMN role_pinged_at REAL;

-- A digest is made of alerts, so each move that one would have listed gets a ping.
UPDATE seats SET ping_at = since
WHERE open AND since IS NOT NULL AND ping_at IS NULL
AND user IN (SELECT id FROM users WHERE notify = 'digest')
AND game_id IN (SELECT id FROM games WHERE pace NOT IN ('live', 'hours'));
DROP INDEX users_to_digest;
ALTER TABLE users DROP COLUMN digest_at;

-- Pings and reminders fall due with act_at, no longer with post_at.
UPDATE games SET act_at = (
    SELECT min(at) FROM (
        SELECT games.act_at AS at
        UNION ALL SELECT ping_at FROM seats WHERE game_id = games.id
        UNION ALL SELECT remind_at FROM seats WHERE game_id = games.id
    )
) WHERE status = 'playing';
