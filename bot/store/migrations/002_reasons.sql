-- Why a game closed or is unrated, as the values of Closed and Unrated in place of a sentence.
-- A solitaire's note gave the player's best score, which follows from the results.

ALTER TABLE games ADD COLUMN closed_for TEXT;
ALTER TABLE games ADD COLUMN unrated TEXT;

UPDATE games SET closed_for = CASE note
    WHEN 'This lobby was cancelled.' THEN 'lobby cancelled'
    WHEN 'This lobby expired.' THEN 'lobby expired'
    WHEN 'The day ended before this deal was finished.' THEN 'day ended'
    WHEN 'Everyone has left, so this game is closed. It isn''t rated.' THEN 'everyone left'
    WHEN 'This deal was given up.' THEN 'given up'
    WHEN 'The players cancelled this game. It isn''t rated.' THEN 'by players'
    WHEN 'A server manager cancelled this game. It isn''t rated.' THEN 'by manager'
    WHEN 'This game''s moves no longer replay, so it was set aside. It isn''t rated.' THEN 'no replay'
END WHERE status = 'closed';

UPDATE games SET unrated = CASE
    WHEN (SELECT count(*) FROM seats WHERE game_id = games.id) = 1 THEN 'solitaire'
    WHEN note = 'Games with a computer aren''t rated.' THEN 'computer'
    WHEN note = 'This game ended in its first moves, so it isn''t rated.' THEN 'ended early'
    WHEN note LIKE 'Not rated: these opponents have had %' THEN 'same opponents'
END WHERE status = 'finished';

ALTER TABLE games DROP COLUMN note;
