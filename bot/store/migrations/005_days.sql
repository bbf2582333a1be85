-- Plans that end a slow turn, games played all at once, and a daily deal in every game.

ALTER TABLE seats ADD COLUMN skipped TEXT NOT NULL DEFAULT '[]';
UPDATE seats SET dropped = CASE WHEN dropped IS NULL THEN '[]' ELSE json_array(json_array(0, dropped)) END;
ALTER TABLE games ADD COLUMN computer_seed TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;

ALTER TABLE guilds ADD COLUMN at_once INTEGER NOT NULL DEFAULT 0;
ALTER TABLE guilds ADD COLUMN daily_channel INTEGER;
ALTER TABLE guilds ADD COLUMN daily_at REAL;
CREATE INDEX guilds_to_post ON guilds (daily_at) WHERE daily_at IS NOT NULL;

-- A day needs the bot twice: for the hard computer to play it, and at its end to clear `spent`.
ALTER TABLE days RENAME COLUMN par_at TO due_at;
ALTER TABLE days ADD COLUMN computer_seed TEXT NOT NULL DEFAULT '';

-- The attempts of people who have since been forgotten, as digests of their ids with the day's seed.
CREATE TABLE spent (
    day_id INTEGER NOT NULL REFERENCES days ON DELETE CASCADE,
    mark TEXT NOT NULL,
    PRIMARY KEY (day_id, mark)
) WITHOUT ROWID;

CREATE INDEX results_of_days ON results (guild, day) WHERE day IS NOT NULL;
DROP INDEX results_by_day;
