-- What a player's panel still has to tell them.

ALTER TABLE seats ADD COLUMN dropped TEXT;  -- the game's reason for dropping their latest plan
ALTER TABLE seats ADD COLUMN continued_at INTEGER NOT NULL DEFAULT 0;  -- moves made when they pressed Continue
