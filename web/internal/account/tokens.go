package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// What a token may do.
const (
	ScopeRead = "read"
	ScopePlay = "play"
)

const mostTokens = 20

// tokenFrom lets the page after the post show a new token, though the database has only its hash and salt.
func tokenFrom(session *Session, salt string) string {
	return "uttt_" + digest("new token", session.Token, salt)
}

func tokenID(secret string) string { return digest("token", secret) }

// MakeToken makes a token for [Service.Tokens] to show. With a key, a repeat makes no other.
func (s *Service) MakeToken(ctx context.Context, session *Session, label, scope, key string) error {
	label, err := name.Clean(label)
	switch scope = cmp.Or(scope, ScopePlay); {
	case err != nil:
		return err
	case label == "":
		return refusal.New("token-needs-name")
	case scope != ScopeRead && scope != ScopePlay:
		return refusal.BadChoice("scope", scope, ScopeRead, ScopePlay)
	case !s.Proved(session):
		return ErrUnproved
	}
	t := store.Token{Name: label, Scope: scope, Salt: digest(cmp.Or(key, rand.Text()), label, scope)}
	t.ID = tokenID(tokenFrom(session, t.Salt))
	return s.asOwner(ctx, session, func(tx *store.Tx) error {
		tokens, err := tx.Tokens(ctx, session.Player)
		if err != nil || slices.ContainsFunc(tokens, func(other store.Token) bool { return other.ID == t.ID }) {
			return err
		} else if len(tokens) >= mostTokens {
			return refusal.New("too-many-tokens", "most", mostTokens)
		}
		return tx.AddToken(ctx, session.Player, t)
	})
}

// A Keyring is an account's tokens.
type Keyring struct {
	Tokens []store.Token
	// Fresh is the secret of one that this device has made. It is told just once.
	Fresh string
}

// Tokens returns an account's tokens. With reveal, it tells a secret that is yet to be shown.
func (s *Service) Tokens(ctx context.Context, session *Session, reveal bool) (k Keyring, err error) {
	k.Tokens, err = s.store.Tokens(ctx, session.Player)
	for _, t := range k.Tokens {
		if secret := tokenFrom(session, t.Salt); reveal && t.Salt != "" && tokenID(secret) == t.ID {
			if err = s.store.TakeTokenSalt(ctx, t.ID); err == nil {
				k.Fresh = secret
			} else if errors.Is(err, store.ErrBadToken) {
				err = nil
			}
			break
		}
	}
	return k, err
}

// RevokeToken removes a token, and wakes its streams so that they end.
func (s *Service) RevokeToken(ctx context.Context, player, id string) error {
	defer s.announce(player)
	return s.store.RemoveToken(ctx, player, tidyID(id))
}

// Bearer returns the account that a token opens and its scope, or [store.ErrBadToken].
// Nothing is cached, so a token is revoked on every node at once.
func (s *Service) Bearer(ctx context.Context, secret string) (a store.Account, scope string, err error) {
	t, a, err := s.store.TokenHolder(ctx, tokenID(secret))
	if err == nil && s.store.Now().Sub(t.Used) > seenPrecision {
		_ = s.store.UseToken(ctx, t.ID) // a database that is read-only can still be read
	}
	return a, t.Scope, err
}
