-- +goose Up
-- A seek asks anyone for a game, and a challenge is a seek that invites one player.
CREATE TABLE seeks (
    id             TEXT PRIMARY KEY,
    player         TEXT NOT NULL,
    name           TEXT NOT NULL,    -- a guest's, for their seat
    invited_player TEXT NOT NULL,    -- '' for anyone
    variant        TEXT NOT NULL,
    clock          TEXT NOT NULL,    -- as in games
    rated          BOOLEAN NOT NULL,
    rating         INTEGER NOT NULL, -- the player's, when it was made
    provisional    BOOLEAN NOT NULL,
    created_at     BIGINT NOT NULL,  -- Unix milliseconds
    ending         TEXT NOT NULL,    -- '' while it is open
    game           TEXT NOT NULL     -- once it is paired
);

CREATE INDEX seeks_by_player ON seeks (player, created_at);
CREATE INDEX open_seeks ON seeks (invited_player) WHERE ending = '';

CREATE TABLE relations (
    player       TEXT NOT NULL,
    other_player TEXT NOT NULL,
    kind         TEXT NOT NULL, -- 'follow' or 'block'
    PRIMARY KEY (player, other_player)
);

CREATE INDEX relations_by_other_player ON relations (other_player);

-- Whoever writes its one row has the lobby to themselves until they commit.
CREATE TABLE lobby_lock (id INTEGER PRIMARY KEY);

-- What waits for a player is found without reading all their games.
CREATE INDEX remote_games_by_first_player ON games (first_player) WHERE result = 0 AND source <> 'menu';
CREATE INDEX remote_games_by_second_player ON games (second_player) WHERE result = 0 AND source <> 'menu';
