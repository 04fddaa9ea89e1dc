package store

import (
	"context"
	"time"

	"example.com/uttt/web/internal/refusal"
)

var (
	// ErrWrongCode reports a recovery code that an account does not have.
	ErrWrongCode = refusal.New("wrong-recovery-code")
	// ErrNoPasskey reports a passkey that no account has.
	ErrNoPasskey = refusal.New("unknown-passkey")
)

// SetRecoveryCodes replaces the hashes of an account's codes. A device may show them
// from now on, by a salt, and no other device the old ones.
func (tx *Tx) SetRecoveryCodes(ctx context.Context, player string, hashes []string, device, salt string) error {
	err := tx.alterEach(ctx, []string{
		`DELETE FROM recovery_codes WHERE player = $1`,
		`UPDATE devices SET codes_salt = '' WHERE player = $1`,
	}, player)
	if err != nil {
		return err
	}
	for _, hash := range hashes {
		if err := tx.alter(ctx, `INSERT INTO recovery_codes (player, hash) VALUES ($1, $2)`, player, hash); err != nil {
			return err
		}
	}
	return tx.SetCodesSalt(ctx, device, salt)
}

// SetCodesSalt lets a device show recovery codes, or with "", stops it.
func (q queries) SetCodesSalt(ctx context.Context, device, salt string) error {
	return q.alterOne(ctx, ErrSignedOut, `UPDATE devices SET codes_salt = $2 WHERE id = $1`, device, salt)
}

// RecoveryCodes returns the hashes of the codes that an account has left.
func (q queries) RecoveryCodes(ctx context.Context, player string) ([]string, error) {
	return q.findTexts(ctx, `SELECT hash FROM recovery_codes WHERE player = $1`, player)
}

// SpendRecoveryCode removes a code, or returns [ErrWrongCode].
func (q queries) SpendRecoveryCode(ctx context.Context, player, hash string) error {
	return q.alterOne(ctx, ErrWrongCode, `DELETE FROM recovery_codes WHERE player = $1 AND hash = $2`, player, hash)
}

// RemoveCredentials leaves an account with no way in but its password.
func (tx *Tx) RemoveCredentials(ctx context.Context, player string) error {
	return tx.alterEach(ctx, []string{
		`DELETE FROM devices WHERE player = $1`,
		`DELETE FROM passkeys WHERE player = $1`,
		`DELETE FROM recovery_codes WHERE player = $1`,
		`DELETE FROM tokens WHERE player = $1`,
	}, player)
}

// A Passkey is the public half of one.
type Passkey struct {
	ID, Credential string
	// Agent made it.
	Agent
	Created, Used time.Time
}

func (p *Passkey) fields() []any {
	return []any{&p.ID, &p.Credential, &p.Browser, &p.Platform, millis{&p.Created}, millis{&p.Used}}
}

// Passkeys returns an account's passkeys, the oldest first.
func (q queries) Passkeys(ctx context.Context, player string) ([]Passkey, error) {
	return findAll(ctx, q, (*Passkey).fields,
		`SELECT id, credential, browser, platform, created_at, used_at FROM passkeys WHERE player = $1 ORDER BY created_at, id`, player)
}

// AccountWithPasskey returns the account that has a passkey, or [ErrNoPasskey].
func (q queries) AccountWithPasskey(ctx context.Context, id string) (a Account, err error) {
	const query = `SELECT ` + accountColumns + ` FROM passkeys JOIN accounts ON accounts.player = passkeys.player WHERE id = $1`
	err = q.findOne(ctx, ErrNoPasskey, query, []any{id}, a.fields()...)
	return a, err
}

// AddPasskey keeps a passkey, or returns [ErrConflict] if any account has it.
func (q queries) AddPasskey(ctx context.Context, player string, p Passkey) error {
	return q.alterOne(ctx, ErrConflict, `INSERT INTO passkeys (id, player, credential, browser, platform, created_at, used_at)
		VALUES ($1, $2, $3, $4, $5, $6, $6) ON CONFLICT DO NOTHING`, p.ID, player, p.Credential, p.Browser, p.Platform, q.now().UnixMilli())
}

// UsePasskey keeps a passkey's new counter, or returns [ErrNoPasskey].
func (q queries) UsePasskey(ctx context.Context, p Passkey) error {
	return q.alterOne(ctx, ErrNoPasskey, `UPDATE passkeys SET credential = $2, used_at = $3 WHERE id = $1`, p.ID, p.Credential, q.now().UnixMilli())
}

// RemovePasskey removes one of an account's passkeys, if it is there.
func (q queries) RemovePasskey(ctx context.Context, player, id string) error {
	return q.alter(ctx, `DELETE FROM passkeys WHERE player = $1 AND id = $2`, player, id)
}
