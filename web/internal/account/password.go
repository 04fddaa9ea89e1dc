package account

import (
	"context"
	"unicode/utf8"

	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// The length of a password, in characters.
const (
	ShortestPassword  = 8
	LongestPassword   = 256
	mostPasswordBytes = LongestPassword * utf8.UTFMax
)

var errWrongPassword = refusal.New("wrong-password")

// newPassword returns the hash of a password that is fit for an account.
func (s *Service) newPassword(ctx context.Context, c Caller, username, password string) (string, error) {
	switch length := utf8.RuneCountInString(password); {
	case length < ShortestPassword:
		return "", refusal.New("password-too-short", "least", ShortestPassword)
	case length > LongestPassword:
		return "", refusal.New("password-too-long", "most", LongestPassword)
	case name.Fold(password) == name.Fold(username):
		return "", refusal.New("password-is-name")
	}
	return s.hasher.hash(ctx, c.Address, password)
}

// ChangePassword signs out every device, and gives the caller a new session: so a copy
// of their own cookie stops working too.
func (s *Service) ChangePassword(ctx context.Context, c Caller, current, password string) (*Session, error) {
	a := c.Session.Account
	if err := s.checkPassword(ctx, c, a, current, errWrongPassword); err != nil {
		return nil, err
	}
	return s.enterWithPassword(ctx, c, a, password, func(tx *store.Tx) error {
		_, err := tx.SessionOf(ctx, c.Session.Device.ID)
		return err
	})
}

// enterWithPassword sets a new password if allowed returns nil, and leaves the caller as the only device.
func (s *Service) enterWithPassword(ctx context.Context, c Caller, a store.Account, password string, allowed func(*store.Tx) error) (_ *Session, err error) {
	if a.Password, err = s.newPassword(ctx, c, a.Username, password); err != nil {
		return nil, err
	}
	return s.enter(ctx, c, entry{account: a, proved: true, first: func(tx *store.Tx) error {
		if err := tx.SetPassword(ctx, a.Player, a.Password); err != nil {
			return err
		}
		if err := allowed(tx); err != nil {
			return err
		}
		return tx.RemoveOtherDevices(ctx, a.Player, "")
	}})
}
