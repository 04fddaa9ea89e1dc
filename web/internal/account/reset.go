package account

import (
	"context"
	"crypto/rand"

	"example.com/uttt/web/internal/store"
)

// ResetPassword is for the host, and needs no server. It gives an account a new password,
// and takes away every other way in, since an intruder may have made those.
func ResetPassword(ctx context.Context, db *store.Store, player string) (password string, err error) {
	password = spellCode(rand.Text()[:recoveryLength])
	hash, err := newHasher(1).hash(ctx, "", password)
	if err != nil {
		return "", err
	}
	return password, db.Transact(ctx, func(tx *store.Tx) error {
		if err := tx.SetPassword(ctx, player, hash); err != nil {
			return err
		}
		return tx.RemoveCredentials(ctx, player)
	})
}
