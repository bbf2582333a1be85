-- Games that nobody plays, that don't replay or that came from a backup; and direct-message channels.

ALTER TABLE games ADD COLUMN touched_at REAL;
ALTER TABLE games ADD COLUMN closes_at REAL;
ALTER TABLE games ADD COLUMN is_suspended INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN is_blocked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN restored_moves INTEGER;
ALTER TABLE games ADD COLUMN renumbered INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_suspended ON games (id) WHERE is_suspended AND status = 'playing';

UPDATE games SET touched_at = coalesce((SELECT max(since) FROM seats WHERE game_id = id), created_at)
WHERE status = 'playing';

-- With no clock, a reminder comes after 14 days.
UPDATE seats SET remind_at = since + 14 * 86400
WHERE open AND since IS NOT NULL AND NOT coalesce(away, 0)
AND game_id IN (SELECT id FROM games WHERE pace = 'none');

-- Each game is looked at well before it could be abandoned, and from then on knows when that is.
UPDATE games SET act_at = (
    SELECT min(at) FROM (
        SELECT games.act_at AS at
        UNION ALL SELECT games.touched_at + 14 * 86400
        UNION ALL SELECT remind_at FROM seats WHERE game_id = games.id
    )
) WHERE status = 'playing';

CREATE TABLE direct_channels (user INTEGER PRIMARY KEY, channel INTEGER NOT NULL);
