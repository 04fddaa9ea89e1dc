-- +goose Up
-- A puzzle is unrated if its answer was seen before any try. One from the player's
-- own game is too, and has that game's ID.
ALTER TABLE puzzle_results ADD COLUMN unrated BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE puzzle_results ADD COLUMN mended  BOOLEAN NOT NULL DEFAULT FALSE; -- missed, and solved on a retry

CREATE TABLE puzzle_ratings (
    puzzle TEXT PRIMARY KEY,
    shift  INTEGER NOT NULL, -- from the collection's estimate
    tries  INTEGER NOT NULL
);

CREATE TABLE daily_puzzles (
    player    TEXT NOT NULL,
    day       INTEGER NOT NULL, -- since 1970, in UTC
    solved    BOOLEAN NOT NULL,
    first_try BOOLEAN NOT NULL,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (player, day)
);

-- Each player's latest rush.
CREATE TABLE puzzle_rushes (
    player    TEXT PRIMARY KEY,
    played_at BIGINT NOT NULL,  -- when it began, which also seeds its puzzles
    results   TEXT NOT NULL,    -- '+' or '-' for each puzzle so far
    moves     TEXT NOT NULL,    -- the player's, in the puzzle after those
    best      INTEGER NOT NULL  -- the best score of the rushes before it
);
