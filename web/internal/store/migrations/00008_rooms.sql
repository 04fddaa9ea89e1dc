-- +goose Up
-- Times are Unix milliseconds, and 0 is none.
CREATE TABLE rooms (
    id          TEXT PRIMARY KEY,
    code        TEXT NOT NULL UNIQUE,
    name        TEXT NOT NULL,
    host_player TEXT NOT NULL,    -- '' once the host's account is erased
    locked      BOOLEAN NOT NULL,
    made_names  BOOLEAN NOT NULL, -- people are given a nickname
    bots        BOOLEAN NOT NULL, -- may join
    listed      BOOLEAN NOT NULL, -- its arenas are public
    work        TEXT NOT NULL,    -- the tasks that are set, between spaces
    pass        TEXT NOT NULL,    -- moves the host's role to another device
    pass_until  BIGINT NOT NULL,
    used_at     BIGINT NOT NULL
);

CREATE INDEX rooms_by_host ON rooms (host_player);

CREATE TABLE room_members (
    room       TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    number     INTEGER NOT NULL, -- from 1, in the order of arrival
    player     TEXT NOT NULL,    -- '' for a place that nobody holds
    name       TEXT NOT NULL,
    account    BOOLEAN NOT NULL, -- the name is a username
    state      TEXT NOT NULL,    -- 'in', 'resting', 'left' or 'removed'
    carried    TEXT NOT NULL,    -- the tasks done on earlier devices
    pass       TEXT NOT NULL,
    pass_until BIGINT NOT NULL,
    seen_at    BIGINT NOT NULL,
    PRIMARY KEY (room, number)
);

CREATE INDEX room_members_by_player ON room_members (player, room);

CREATE TABLE tournaments (
    room      TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    format    TEXT NOT NULL,    -- 'swiss', 'round-robin' or 'arena'
    variant   TEXT NOT NULL,
    setup     TEXT NOT NULL,    -- where its games start, as in games
    clock     TEXT NOT NULL,
    rated     BOOLEAN NOT NULL,
    rounds    INTEGER NOT NULL, -- in Swiss
    minutes   INTEGER NOT NULL, -- in an arena
    automatic BOOLEAN NOT NULL, -- rounds follow without the host
    stage     TEXT NOT NULL,    -- 'open', 'ending' or 'over'
    round     INTEGER NOT NULL, -- the last that was paired
    starts_at BIGINT NOT NULL,
    next_at   BIGINT NOT NULL,  -- when the next round starts
    ends_at   BIGINT NOT NULL,  -- when an arena stops pairing, or else when it ended
    paused_at BIGINT NOT NULL,
    due_at    BIGINT NOT NULL,  -- when a node must next look at it
    PRIMARY KEY (room, number)
);

CREATE INDEX tournaments_by_deadline ON tournaments (due_at) WHERE due_at > 0;
CREATE UNIQUE INDEX tournaments_under_way ON tournaments (room) WHERE stage <> 'over';

-- A bout keeps its result, since its players may delete the game.
CREATE TABLE bouts (
    room          TEXT NOT NULL,
    tournament    INTEGER NOT NULL,
    number        INTEGER NOT NULL, -- from 1, in the order of pairing
    round         INTEGER NOT NULL,
    first_member  INTEGER NOT NULL,
    second_member INTEGER NOT NULL, -- 0 in a bye
    game          TEXT NOT NULL,    -- '' in a bye
    result        INTEGER NOT NULL, -- as in games
    ended_at      BIGINT NOT NULL,
    PRIMARY KEY (room, tournament, number),
    FOREIGN KEY (room, tournament) REFERENCES tournaments (room, number) ON DELETE CASCADE
);

CREATE INDEX bouts_by_game ON bouts (game);
