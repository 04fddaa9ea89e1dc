-- +goose Up
-- From here on, source may also be 'lobby', 'challenge' or 'room', and result is 4 in a game that was aborted.
ALTER TABLE games ADD COLUMN clock          TEXT NOT NULL DEFAULT '';      -- as in '3+2' or '3d'
ALTER TABLE games ADD COLUMN speed          TEXT NOT NULL DEFAULT '';      -- derived from clock
ALTER TABLE games ADD COLUMN rated          BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN event          TEXT NOT NULL DEFAULT '';      -- the ID of a tournament
ALTER TABLE games ADD COLUMN listed         BOOLEAN NOT NULL DEFAULT FALSE; -- which is open to the public
ALTER TABLE games ADD COLUMN previous       TEXT NOT NULL DEFAULT '';      -- the game that this is the rematch of
ALTER TABLE games ADD COLUMN first_invited  BOOLEAN NOT NULL DEFAULT FALSE; -- and has yet to accept
ALTER TABLE games ADD COLUMN second_invited BOOLEAN NOT NULL DEFAULT FALSE;

-- Ratings as the game began, 0 for none, and what its result did to them.
ALTER TABLE games ADD COLUMN first_rating         INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN second_rating        INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN first_provisional    BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN second_provisional   BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN first_rating_change  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN second_rating_change INTEGER NOT NULL DEFAULT 0;

ALTER TABLE games ADD COLUMN times      TEXT NOT NULL DEFAULT '';  -- the mover's milliseconds left after each move
ALTER TABLE games ADD COLUMN turn_began BIGINT NOT NULL DEFAULT 0; -- Unix milliseconds, or -1 during a pause
ALTER TABLE games ADD COLUMN turn_spent BIGINT NOT NULL DEFAULT 0; -- milliseconds used before a pause, or before the game ended
ALTER TABLE games ADD COLUMN deadline   BIGINT NOT NULL DEFAULT 0; -- derived: Unix milliseconds, or 0 for none

CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline <> 0 AND result = 0;
