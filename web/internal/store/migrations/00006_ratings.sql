-- +goose Up
-- Times are in Unix milliseconds.
CREATE TABLE ratings (
    player        TEXT NOT NULL,
    variant       TEXT NOT NULL,
    speed         TEXT NOT NULL,
    value         DOUBLE PRECISION NOT NULL,
    deviation     DOUBLE PRECISION NOT NULL, -- as of played_at
    volatility    DOUBLE PRECISION NOT NULL,
    wins          INTEGER NOT NULL,
    draws         INTEGER NOT NULL,
    losses        INTEGER NOT NULL,
    steps         INTEGER NOT NULL,          -- its rows in rating_steps
    played_at     BIGINT NOT NULL,
    settled_until BIGINT NOT NULL,           -- when idleness makes it provisional; 0 if it was at played_at
    by_bot        BOOLEAN NOT NULL,          -- from the account, for the indexes
    PRIMARY KEY (player, variant, speed)
);

CREATE INDEX ratings_settled ON ratings (variant, by_bot, speed, value DESC) WHERE settled_until > 0;
CREATE INDEX ratings_by_last_game ON ratings (variant, by_bot, speed, played_at DESC);

-- Every change of a rating. A row outlives its game.
CREATE TABLE rating_steps (
    player          TEXT NOT NULL,
    variant         TEXT NOT NULL,
    speed           TEXT NOT NULL,
    step            INTEGER NOT NULL,          -- from 1
    game            TEXT NOT NULL,             -- '' for a refund
    opponent_player TEXT NOT NULL,
    score           DOUBLE PRECISION NOT NULL, -- 1, 0.5 or 0
    change          DOUBLE PRECISION NOT NULL,
    value           DOUBLE PRECISION NOT NULL, -- after the change
    counts          BOOLEAN NOT NULL,          -- false for a refund, and for a game once it is refunded
    made_at         BIGINT NOT NULL,
    PRIMARY KEY (player, variant, speed, step)
);

CREATE UNIQUE INDEX rating_steps_once ON rating_steps (game, player) WHERE game <> '';
CREATE INDEX rating_steps_by_opponent ON rating_steps (opponent_player, player);

-- The seats of the games that anyone may see. No other game is ever listed.
CREATE TABLE listings (
    game     TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    side     INTEGER NOT NULL,
    player   TEXT NOT NULL,
    appeal   INTEGER NOT NULL, -- the order among games in progress
    ended_at BIGINT NOT NULL,  -- 0 while it is in progress
    PRIMARY KEY (game, side)
);

CREATE INDEX listings_by_player ON listings (player, ended_at, game);
CREATE INDEX listings_by_end ON listings (ended_at, appeal) WHERE side = 0;

CREATE TABLE reports (
    accused_player  TEXT NOT NULL,
    reporter_player TEXT NOT NULL,
    reason          TEXT NOT NULL,
    details         TEXT NOT NULL,
    made_at         BIGINT NOT NULL,
    PRIMARY KEY (accused_player, reporter_player, reason)
);

CREATE INDEX reports_by_reporter ON reports (reporter_player);

-- How the public games went on from each position, up to symmetry.
CREATE TABLE opening_moves (
    position    BIGINT NOT NULL, -- a hash
    move        TEXT NOT NULL,
    first_wins  INTEGER NOT NULL,
    draws       INTEGER NOT NULL,
    second_wins INTEGER NOT NULL,
    PRIMARY KEY (position, move)
);

-- What each game added to opening_moves. However a game is deleted, its row here
-- stays behind without it, as the job of taking that out again.
CREATE TABLE counted_openings (
    id      TEXT PRIMARY KEY,
    game    TEXT REFERENCES games (id) ON DELETE SET NULL,
    variant TEXT NOT NULL,
    moves   TEXT NOT NULL,
    result  INTEGER NOT NULL
);

CREATE INDEX counted_openings_by_game ON counted_openings (game);
