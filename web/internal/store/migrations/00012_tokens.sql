-- +goose Up
CREATE TABLE tokens (
    id         TEXT PRIMARY KEY, -- a hash of the token
    player     TEXT NOT NULL REFERENCES accounts (player) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    scope      TEXT NOT NULL,    -- 'read' or 'play'
    salt       TEXT NOT NULL,    -- with its maker's cookie, gives the token; '' once that has been shown
    created_at BIGINT NOT NULL,  -- Unix milliseconds
    used_at    BIGINT NOT NULL   -- 0 for never
);

CREATE INDEX tokens_by_player ON tokens (player);
