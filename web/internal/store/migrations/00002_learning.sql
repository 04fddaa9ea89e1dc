-- +goose Up
CREATE TABLE reviews (
    game  TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    moves TEXT NOT NULL, -- what was reviewed: an undo can change a finished game
    lines TEXT NOT NULL  -- one for each position: chance, proven, plies, then the best moves
);

CREATE TABLE puzzle_results (
    player    TEXT NOT NULL,
    puzzle    TEXT NOT NULL,
    rating    INTEGER NOT NULL, -- the puzzle's, at the time
    solved    BOOLEAN NOT NULL, -- at the first try
    played_at BIGINT NOT NULL,  -- Unix milliseconds
    PRIMARY KEY (player, puzzle)
);
