-- +goose Up
CREATE TABLE games (
    id            TEXT PRIMARY KEY,
    variant       TEXT NOT NULL,
    setup         TEXT NOT NULL,    -- the starting position; '' for the usual one
    moves         TEXT NOT NULL,    -- in notation, undone ones included
    played        INTEGER NOT NULL, -- how many of them stand on the board
    first_player  TEXT NOT NULL,    -- '' for the computer or an open seat
    second_player TEXT NOT NULL,
    first_name    TEXT NOT NULL,
    second_name   TEXT NOT NULL,
    first_left    BOOLEAN NOT NULL, -- the player has deleted the game from their list
    second_left   BOOLEAN NOT NULL,
    level         INTEGER NOT NULL, -- 1 to 3 against the computer, else 0
    ending        INTEGER NOT NULL, -- a result reached off the board, coded like result
    offer         TEXT NOT NULL,    -- '', 'undo', 'draw', 'declined' or 'undone'
    offer_by      INTEGER NOT NULL, -- 0 the first player, 1 the second
    answered      BOOLEAN NOT NULL,
    version       BIGINT NOT NULL,
    revision      BIGINT NOT NULL,
    rematch       TEXT NOT NULL,
    updated_at    BIGINT NOT NULL,  -- Unix milliseconds
    -- Derived from the columns above, for lists and scores.
    result        INTEGER NOT NULL, -- 0 none, 1 first wins, 2 second wins, 3 draw
    turn          INTEGER NOT NULL
);

CREATE INDEX games_by_first_player ON games (first_player) WHERE first_player <> '';
CREATE INDEX games_by_second_player ON games (second_player) WHERE second_player <> '';
CREATE INDEX games_by_pairing ON games (first_player, second_player, variant, level, result) WHERE result <> 0;

CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
