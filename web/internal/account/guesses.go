package account

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// Wrong passwords are counted in the database, and so on every node. No count shuts an
// account: a stranger can use up only the allowance of their own address, and the
// browsers that have been signed in have one that no stranger can touch.
const (
	guessPeriod = 15 * time.Minute
	// guessesAtAccount is the allowance of an address, and that of the known browsers.
	guessesAtAccount = 10
	// Once all addresses together have made siege guesses, each has only guessesInSiege.
	siege, guessesInSiege = 50, 2
	// guessesByAddress is over all accounts, with room for a class's slips.
	guessesByAddress = 300
)

var errTooManyGuesses = refusal.New("too-many-guesses", "minutes", int(guessPeriod.Minutes()))

// An allowance is the most wrong guesses under one count.
type allowance struct {
	id   string
	most int
}

// spend counts a guess against all of the allowances, or else none.
func (s *Service) spend(ctx context.Context, allowances ...allowance) (refund func() error, err error) {
	err = s.store.Transact(ctx, func(tx *store.Tx) error {
		for _, a := range allowances {
			if allowed, err := tx.CountGuess(ctx, a.id, a.most, guessPeriod); !allowed {
				return cmp.Or(err, errTooManyGuesses)
			}
		}
		return nil
	})
	return func() error {
		ctx := context.WithoutCancel(ctx)
		return s.store.Transact(ctx, func(tx *store.Tx) (err error) {
			for _, a := range allowances {
				err = cmp.Or(err, tx.UncountGuess(ctx, a.id))
			}
			return err
		})
	}, err
}

func (s *Service) countGuess(ctx context.Context, c Caller, a store.Account) (refund func() error, err error) {
	if slices.Contains(c.Known, a.Player) {
		if refund, err := s.spend(ctx, allowance{digest("known", a.Player), guessesAtAccount}); !errors.Is(err, errTooManyGuesses) {
			return refund, err
		}
	}
	target := name.Fold(a.Username)
	fromAll := allowance{digest("account", target), 1 << 30}
	fromHere := allowance{digest("pair", target, c.Address), guessesAtAccount}
	if wrong, err := s.store.WrongGuesses(ctx, fromAll.id); err != nil {
		return nil, err
	} else if wrong >= siege {
		fromHere.most = guessesInSiege
	}
	return s.spend(ctx, fromHere, allowance{digest("address", c.Address), guessesByAddress}, fromAll)
}

// checkPassword returns wrong unless a password is an account's.
func (s *Service) checkPassword(ctx context.Context, c Caller, a store.Account, password string, wrong error) error {
	if password == "" || len(password) > mostPasswordBytes {
		return wrong
	}
	refund, err := s.countGuess(ctx, c, a)
	if err != nil {
		return err
	}
	right, err := s.hasher.matches(ctx, c.Address, password, a.Password)
	if !right && err == nil {
		return wrong
	}
	return cmp.Or(err, refund())
}
