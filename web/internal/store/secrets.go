package store

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"fmt"
)

// CookieKey returns 64 random bytes, the same ones for the life of the database.
func (s *Store) CookieKey(ctx context.Context) ([]byte, error) {
	kept, err := s.Secret(ctx, "cookie")
	if err == nil && kept == "" {
		fresh := make([]byte, 64)
		rand.Read(fresh)
		_, err = s.write.exec(ctx,
			`INSERT INTO secrets (name, value) VALUES ('cookie', $1) ON CONFLICT DO NOTHING`, hex.EncodeToString(fresh))
		if err == nil {
			kept, err = s.Secret(ctx, "cookie") // another node's, if that was first
		}
	}
	if err != nil {
		return nil, fmt.Errorf("get the cookie key: %w", err)
	}
	return hex.DecodeString(kept)
}

// LostCookieKey reports whether there are games, but not the key to their players' cookies.
func (s *Store) LostCookieKey(ctx context.Context) (bool, error) {
	return findValue[bool](ctx, s.queries, `SELECT EXISTS (SELECT 1 FROM games) AND NOT EXISTS (SELECT 1 FROM secrets WHERE name = 'cookie')`)
}

// Secret returns what is kept under a name, or "".
func (s *Store) Secret(ctx context.Context, name string) (string, error) {
	return findValue[string](ctx, s.queries, `SELECT value FROM secrets WHERE name = $1`, name)
}

// SetSecret keeps text under a name for every node.
func (s *Store) SetSecret(ctx context.Context, name, value string) error {
	return s.alter(ctx, `INSERT INTO secrets (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value`, name, value)
}

// DeleteSecret removes what is kept under a name, if anything is.
func (s *Store) DeleteSecret(ctx context.Context, name string) error {
	return s.alter(ctx, `DELETE FROM secrets WHERE name = $1`, name)
}
