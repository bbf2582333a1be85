-- Each is the name of a catalog, or "en". `language` was chosen, and is NULL to go by Discord's.
ALTER TABLE users ADD COLUMN language TEXT;
ALTER TABLE users ADD COLUMN app_language TEXT;  -- at their last tap
ALTER TABLE guilds ADD COLUMN language TEXT;
