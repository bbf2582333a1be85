ALTER TABLE users ADD COLUMN confirm TEXT NOT NULL DEFAULT 'costly';
ALTER TABLE users ADD COLUMN plan_offers INTEGER NOT NULL DEFAULT 1;
-- A skipped question now lasts for one visit.
ALTER TABLE seats DROP COLUMN skipped;
ALTER TABLE seats ADD COLUMN looks TEXT NOT NULL DEFAULT '[]';
ALTER TABLE games ADD COLUMN is_at_once_by_default INTEGER NOT NULL DEFAULT 0;
ALTER TABLE alerts ADD COLUMN is_read INTEGER NOT NULL DEFAULT 0;
-- The batch of the first message sent there.
ALTER TABLE direct_channels ADD COLUMN first_batch TEXT;
UPDATE direct_channels SET first_batch = '';

-- A choice of the old default was stored just as the default was. So the new defaults go only to rows that
-- show no use of /settings or /server-settings.
UPDATE users SET notify = 'usual'
WHERE notify = 'mention' AND zone_offered_at IS NOT NULL AND coalesce(zone, quiet_from, away_until) IS NULL
    AND NOT text_only AND invitations AND id NOT IN (SELECT user FROM direct_channels);
UPDATE guilds SET at_once = 1 WHERE pace IS NULL;
