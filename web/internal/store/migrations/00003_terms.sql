-- +goose Up
-- From here on, level is a code from 1 to 10 and not a rank. The defaults serve
-- old rows, and nodes of the last release until they are restarted.
ALTER TABLE games ADD COLUMN created_at      BIGINT NOT NULL DEFAULT 0;      -- Unix milliseconds
ALTER TABLE games ADD COLUMN source          TEXT NOT NULL DEFAULT '';       -- 'menu' or 'link'
ALTER TABLE games ADD COLUMN ended_by        TEXT NOT NULL DEFAULT '';       -- how ending came about
ALTER TABLE games ADD COLUMN undone_ending   INTEGER NOT NULL DEFAULT 0;     -- a resignation that can be redone
ALTER TABLE games ADD COLUMN assisted        BOOLEAN NOT NULL DEFAULT TRUE;  -- by Undo, Hint or a set-up start
ALTER TABLE games ADD COLUMN first_last_act  TEXT NOT NULL DEFAULT '';       -- a fingerprint of the seat's last post
ALTER TABLE games ADD COLUMN second_last_act TEXT NOT NULL DEFAULT '';

UPDATE games SET
    created_at = updated_at,
    source = CASE WHEN level = 0 AND first_player <> second_player THEN 'link' ELSE 'menu' END,
    ended_by = CASE ending WHEN 0 THEN '' WHEN 3 THEN 'agreement' ELSE 'resignation' END;

CREATE TABLE ladder_wins (
    player    TEXT NOT NULL,
    rung      INTEGER NOT NULL,
    played_at BIGINT NOT NULL, -- of the latest win, in Unix milliseconds
    PRIMARY KEY (player, rung)
);
