CREATE TABLE lessons (
    user INTEGER NOT NULL,
    game TEXT NOT NULL,
    step INTEGER NOT NULL,  -- where to go on from
    is_done INTEGER NOT NULL,  -- at least once
    PRIMARY KEY (user, game)
) WITHOUT ROWID;
