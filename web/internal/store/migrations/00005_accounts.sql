-- +goose Up
-- Times are Unix milliseconds.
CREATE TABLE accounts (
    player     TEXT PRIMARY KEY,
    username   TEXT NOT NULL,
    folded     TEXT NOT NULL UNIQUE, -- the username without regard to case
    skeleton   TEXT NOT NULL UNIQUE, -- what it looks like
    password   TEXT NOT NULL,        -- an argon2id hash in the PHC format
    moderator  BOOLEAN NOT NULL DEFAULT FALSE,
    bot        BOOLEAN NOT NULL DEFAULT FALSE,
    closed     BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL
);

CREATE TABLE devices (
    id         TEXT PRIMARY KEY, -- a hash of the token in its cookie
    player     TEXT NOT NULL REFERENCES accounts (player) ON DELETE CASCADE,
    browser    TEXT NOT NULL,
    platform   TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    seen_at    BIGINT NOT NULL,
    proved_at  BIGINT NOT NULL,  -- when it last gave a password, passkey or recovery code
    codes_salt TEXT NOT NULL     -- with the token, gives the recovery codes that it is showing
);

CREATE INDEX devices_by_player ON devices (player);

CREATE TABLE recovery_codes (
    player TEXT NOT NULL REFERENCES accounts (player) ON DELETE CASCADE,
    hash   TEXT NOT NULL,
    PRIMARY KEY (player, hash)
);

CREATE TABLE passkeys (
    id         TEXT PRIMARY KEY,
    player     TEXT NOT NULL REFERENCES accounts (player) ON DELETE CASCADE,
    credential TEXT NOT NULL, -- the public key and its counter, in JSON
    browser    TEXT NOT NULL, -- where it was made
    platform   TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    used_at    BIGINT NOT NULL
);

CREATE INDEX passkeys_by_player ON passkeys (player);

-- A ticket is good once, for a few minutes: a code that carries a seat, or a passkey's challenge.
CREATE TABLE tickets (
    id         TEXT PRIMARY KEY, -- a hash of its purpose and its code
    player     TEXT NOT NULL,
    contents   TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE INDEX tickets_by_player ON tickets (player);

CREATE TABLE guesses (
    id         TEXT PRIMARY KEY, -- a hash of who guesses at what
    wrong      INTEGER NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE solved_lessons (
    player    TEXT NOT NULL,
    lesson    TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (player, lesson)
);
