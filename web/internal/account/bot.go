package account

import (
	"cmp"
	"context"

	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// BecomeBot marks an account, and its name, as a program's for good. Nobody must
// have played it in the belief that it was a person.
func (s *Service) BecomeBot(ctx context.Context, player string) (a store.Account, err error) {
	err = s.alter(ctx, player, func(tx *store.Tx, held store.Account) (err error) {
		if a = held; a.Bot {
			return nil
		}
		if met, err := tx.HasMetOthers(ctx, player); err != nil || met || a.Moderator {
			return cmp.Or(err, refusal.New("too-late-for-bot"))
		}
		if a.Username, err = name.Bot(a.Username); err != nil {
			return err
		}
		a.Bot = true
		return tx.Rename(ctx, player, a.Username)
	})
	return a, err
}
