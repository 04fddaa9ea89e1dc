package store

import (
	"context"
	"time"

	"example.com/uttt/web/internal/refusal"
)

// ErrBadToken reports a token that is unknown or revoked, or whose account is closed.
var ErrBadToken = refusal.New("bad-token")

// A Token lets a program act for an account. Its ID is a hash of the secret.
type Token struct {
	ID, Name, Scope string
	// Salt is empty once the secret has been shown.
	Salt          string
	Created, Used time.Time
}

const tokenColumns = `tokens.id, tokens.name, scope, salt, tokens.created_at, used_at`

func (t *Token) fields() []any {
	return []any{&t.ID, &t.Name, &t.Scope, &t.Salt, millis{&t.Created}, millis{&t.Used}}
}

// AddToken keeps a token, unless it is there already.
func (q queries) AddToken(ctx context.Context, player string, t Token) error {
	return q.alter(ctx,
		`INSERT INTO tokens (id, player, name, scope, salt, created_at, used_at) VALUES ($1, $2, $3, $4, $5, $6, 0) ON CONFLICT DO NOTHING`, t.ID, player, t.Name, t.Scope, t.Salt, q.now().UnixMilli())
}

// Tokens returns a player's, the newest first.
func (q queries) Tokens(ctx context.Context, player string) ([]Token, error) {
	return findAll(ctx, q, (*Token).fields, `SELECT `+tokenColumns+` FROM tokens WHERE player = $1 ORDER BY created_at DESC, id`, player)
}

// TokenHolder returns a token with its account, or [ErrBadToken].
func (q queries) TokenHolder(ctx context.Context, id string) (t Token, a Account, err error) {
	const query = `SELECT ` + tokenColumns + `, ` + accountColumns + ` FROM tokens JOIN accounts ON accounts.player = tokens.player WHERE id = $1 AND NOT closed`
	err = q.findOne(ctx, ErrBadToken, query, []any{id}, append(t.fields(), a.fields()...)...)
	return t, a, err
}

// TakeTokenSalt clears a token's salt. For all callers but the first it returns [ErrBadToken].
func (q queries) TakeTokenSalt(ctx context.Context, id string) error {
	return q.alterOne(ctx, ErrBadToken, `UPDATE tokens SET salt = '' WHERE id = $1 AND salt <> ''`, id)
}

// UseToken notes that a token has just been used.
func (q queries) UseToken(ctx context.Context, id string) error {
	return q.alter(ctx, `UPDATE tokens SET used_at = $2 WHERE id = $1`, id, q.now().UnixMilli())
}

// RemoveToken revokes one of a player's tokens.
func (q queries) RemoveToken(ctx context.Context, player, id string) error {
	return q.alter(ctx, `DELETE FROM tokens WHERE player = $1 AND id = $2`, player, id)
}
