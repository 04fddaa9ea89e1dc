package account

import (
	"context"
	"time"

	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

const (
	// seenPrecision spares most requests a write.
	seenPrecision = time.Hour
	// proofLife is how long after giving a credential a device may make others.
	proofLife = 15 * time.Minute
)

// ErrSignedOut refuses what only a device that is signed in may do.
var ErrSignedOut = store.ErrSignedOut

// ErrUnproved asks for the password again.
var ErrUnproved = refusal.New("unproved")

// A Session is a device that is signed in. Only its cookie holds the token.
type Session struct {
	store.Session
	Token string
}

func deviceID(token string) string { return digest("device", token) }

// Resume returns the session that a token opens, or [ErrSignedOut]. Nothing is cached,
// so a device is signed out on every node at once.
func (s *Service) Resume(ctx context.Context, token string) (*Session, error) {
	session, err := s.store.SessionOf(ctx, deviceID(token))
	if err != nil {
		return nil, err
	}
	if s.store.Now().Sub(session.Device.Seen) > seenPrecision {
		_ = s.store.SeeDevice(ctx, session.Device.ID) // a database that is read-only still shows pages
	}
	return &Session{session, token}, nil
}

// Proved reports whether a device has given a credential lately.
func (s *Service) Proved(session *Session) bool {
	return s.store.Now().Sub(session.Device.Proved) < proofLife
}

// Prove checks the password of a caller who is signed in.
func (s *Service) Prove(ctx context.Context, c Caller, password string) error {
	if err := s.checkPassword(ctx, c, c.Session.Account, password, errWrongPassword); err != nil {
		return err
	}
	return s.store.ProveDevice(ctx, c.Session.Device.ID)
}

// SignOut ends the session of one of an account's devices.
func (s *Service) SignOut(ctx context.Context, player, device string) error {
	defer s.announce(player)
	return s.store.RemoveDevice(ctx, player, tidyID(device))
}

// SignOutOthers ends every session of an account but one.
func (s *Service) SignOutOthers(ctx context.Context, session *Session) error {
	defer s.announce(session.Player)
	return s.asOwner(ctx, session, func(tx *store.Tx) error { return tx.RemoveOtherDevices(ctx, session.Player, session.Device.ID) })
}

// asOwner changes an account, unless the session has ended since the request began.
func (s *Service) asOwner(ctx context.Context, session *Session, change func(*store.Tx) error) error {
	return s.store.Transact(ctx, func(tx *store.Tx) error {
		if _, err := tx.HoldAccount(ctx, session.Player); err != nil {
			return err
		}
		if _, err := tx.SessionOf(ctx, session.Device.ID); err != nil {
			return err
		}
		return change(tx)
	})
}

// An Overview is the ways into an account.
type Overview struct {
	Devices   []store.Device
	Passkeys  []store.Passkey
	CodesLeft int
}

// Overview returns the ways into a player's account.
func (s *Service) Overview(ctx context.Context, player string) (o Overview, err error) {
	if o.Devices, err = s.store.Devices(ctx, player); err != nil {
		return o, err
	}
	if o.Passkeys, err = s.store.Passkeys(ctx, player); err != nil {
		return o, err
	}
	codes, err := s.store.RecoveryCodes(ctx, player)
	o.CodesLeft = len(codes)
	return o, err
}
