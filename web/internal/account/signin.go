package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

var (
	// ErrSignUpClosed refuses a new account where the host takes none.
	ErrSignUpClosed = refusal.New("signup-closed")

	errWrongSignIn = refusal.New("wrong-sign-in")
	errClosed      = refusal.New("account-closed")
)

// CheckUsername returns the reason, if any, that a new account could not have a name.
func (s *Service) CheckUsername(ctx context.Context, text string) error {
	username, err := name.Username(text)
	if err != nil {
		return err
	}
	if _, err = s.store.AccountLike(ctx, username); errors.Is(err, store.ErrNoAccount) {
		return nil
	}
	return cmp.Or(err, store.ErrNameTaken)
}

// SignUp makes an account that has all that the caller had as a guest, and signs them in.
// With the same key, password and name, a repeat whose first answer was lost succeeds too.
func (s *Service) SignUp(ctx context.Context, c Caller, username, password, key string) (*Session, error) {
	if s.SignUpClosed {
		return nil, ErrSignUpClosed
	}
	username, err := name.Username(username)
	if err != nil {
		return nil, err
	}
	a := store.Account{Player: store.AccountPrefix + digest(c.Player, cmp.Or(key, rand.Text()), username), Username: username}
	if a.Password, err = s.newPassword(ctx, c, username, password); err != nil {
		return nil, err
	}
	session, err := s.enter(ctx, c, entry{account: a, proved: true, newCodes: true, first: func(tx *store.Tx) error { return tx.AddAccount(ctx, a) }})
	if !errors.Is(err, store.ErrNameTaken) {
		return session, err
	}
	if a, err = s.store.AccountOf(ctx, a.Player); errors.Is(err, store.ErrNoAccount) {
		return nil, store.ErrNameTaken
	} else if err != nil {
		return nil, err
	}
	if err := s.checkPassword(ctx, c, a, password, store.ErrNameTaken); err != nil {
		return nil, err
	}
	return s.enter(ctx, c, entry{account: a, proved: true, newCodes: true})
}

// SignIn opens an account by its password, and gives it all that the caller had as a guest.
func (s *Service) SignIn(ctx context.Context, c Caller, username, password string) (*Session, error) {
	a, err := s.store.AccountNamed(ctx, username)
	if errors.Is(err, store.ErrNoAccount) {
		a = store.Account{Username: username, Password: decoy}
	} else if err != nil {
		return nil, err
	}
	if err := s.checkPassword(ctx, c, a, password, errWrongSignIn); err != nil {
		return nil, err
	}
	return s.enter(ctx, c, entry{account: a, proved: true})
}

// An entry is one way into an account.
type entry struct {
	// account is as it was when the caller's right to it was checked.
	account store.Account
	// proved is set if they gave a credential, and newCodes to replace the recovery codes.
	proved, newCodes bool
	// first, unless nil, runs first in the transaction, and may refuse.
	first func(*store.Tx) error
}

// enter gives the caller a new device in place of any that they had, in one transaction
// with the merging of a guest.
func (s *Service) enter(ctx context.Context, c Caller, e entry) (*Session, error) {
	session, player := &Session{Token: rand.Text()}, e.account.Player
	device := store.Device{ID: deviceID(session.Token), Agent: c.Agent}
	if e.proved {
		device.Proved = s.store.Now()
	}
	var changed []string
	err := s.store.Transact(ctx, func(tx *store.Tx) (err error) {
		if e.first != nil {
			if err := e.first(tx); err != nil {
				return err
			}
		}
		a, err := tx.HoldAccount(ctx, player)
		switch {
		case err != nil:
			return err
		case a.Closed:
			return errClosed
		case a.Password != e.account.Password: // changed meanwhile, perhaps to keep this caller out
			return errWrongSignIn
		case c.Session != nil:
			err = tx.RemoveDevice(ctx, c.Player, c.Session.Device.ID)
		default:
			changed, err = merge(ctx, tx, c, game.Seat{Player: player, Name: a.Username})
		}
		if err != nil {
			return err
		}
		if err := tx.AddDevice(ctx, player, device); err != nil {
			return err
		}
		if e.newCodes {
			if err := replaceCodes(ctx, tx, player, session.Token); err != nil {
				return err
			}
		}
		session.Session, err = tx.SessionOf(ctx, device.ID)
		return err
	})
	if err != nil {
		return nil, err
	}
	s.announce(c.Player, changed...)
	s.announce(player)
	return session, nil
}
