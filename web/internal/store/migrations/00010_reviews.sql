-- +goose Up
CREATE TABLE review_summaries (
    game      TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    player    TEXT NOT NULL,
    version   BIGINT NOT NULL,  -- the game's: an undo can change a finished one
    variant   TEXT NOT NULL,
    accuracy  INTEGER NOT NULL, -- per cent
    ideas     TEXT NOT NULL,    -- the kind of each mistake or blunder that has one, between spaces
    played_at BIGINT NOT NULL,  -- when the game began, in Unix milliseconds
    PRIMARY KEY (game, player)
);

CREATE INDEX review_summaries_by_player ON review_summaries (player, played_at, game);
