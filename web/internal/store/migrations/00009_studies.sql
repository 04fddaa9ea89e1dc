-- +goose Up
CREATE TABLE studies (
    id       TEXT PRIMARY KEY, -- from a hash of the next two
    query    TEXT NOT NULL,    -- the rest of the analysis page's state, if it was shared
    tree     TEXT NOT NULL,    -- moves, variations and comments
    saved_at BIGINT NOT NULL   -- Unix milliseconds
);
