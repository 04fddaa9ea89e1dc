package account

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

const (
	// CarryLife is how long a code for carrying a seat is good.
	CarryLife = 5 * time.Minute
	// carryLength gives 60 bits, and can still be typed on a device with no camera.
	carryLength = 12
)

// A Carry is a player on their way to another device.
type Carry struct {
	// Code is spelt for reading.
	Code   string `json:"-"`
	Player string `json:"-"`
	// Device made the code, and is empty for a guest.
	Device string
	// Name, Current and Lessons are as in [Caller].
	Name, Current string
	Lessons       []string
}

// From reports whether a caller is the device that the seat is carried from.
func (c Carry) From(caller Caller) bool {
	return c.Player == caller.Player && (caller.Session == nil || caller.Session.Device.ID == c.Device)
}

func carryID(code string) string { return digest("carry", tidyCode(code)) }

// OfferSeat returns a code by which one other device can become the caller. It
// cancels any earlier one.
func (s *Service) OfferSeat(ctx context.Context, c Caller) (code string, err error) {
	carry := Carry{Name: c.Name, Current: c.Current, Lessons: c.Lessons}
	if c.Session != nil {
		carry.Device = c.Session.Device.ID
	}
	contents, err := json.Marshal(carry)
	if err != nil {
		return "", err
	}
	code = spellCode(rand.Text()[:carryLength])
	return code, s.store.Transact(ctx, func(tx *store.Tx) error {
		if err := tx.RemoveTickets(ctx, c.Player); err != nil {
			return err
		}
		return tx.AddTicket(ctx, store.Ticket{ID: carryID(code), Player: c.Player, Contents: string(contents), Expires: s.store.Now().Add(CarryLife)})
	})
}

// SeatOnOffer looks at a code without spending it. A code ends with the session that made it.
func (s *Service) SeatOnOffer(ctx context.Context, c Caller, code string) (carry Carry, err error) {
	err = s.guesses.Guess(s.store.Now(), c.Address, store.ErrNoTicket, func() (err error) {
		carry, err = s.carryWith(ctx, code)
		return err
	})
	return carry, err
}

func (s *Service) carryWith(ctx context.Context, code string) (Carry, error) {
	ticket, err := s.store.Ticket(ctx, carryID(code))
	if err != nil {
		return Carry{}, err
	}
	carry := Carry{Code: spellCode(tidyCode(code)), Player: ticket.Player}
	if err := json.Unmarshal([]byte(ticket.Contents), &carry); err != nil || carry.Device == "" {
		return carry, err
	}
	if _, err = s.store.SessionOf(ctx, carry.Device); errors.Is(err, ErrSignedOut) {
		err = store.ErrNoTicket
	}
	return carry, err
}

// TakeSeat spends a code, and gives its player all that the caller had as a guest. The
// session is nil if that player is a guest too: the two devices then share an ID.
func (s *Service) TakeSeat(ctx context.Context, c Caller, carry Carry) (*Session, error) {
	spend := func(tx *store.Tx) error { return tx.SpendTicket(ctx, carryID(carry.Code)) }
	if carry.Device == "" {
		return nil, s.joinGuest(ctx, c, carry, spend)
	}
	a, err := s.store.AccountOf(ctx, carry.Player)
	if err != nil {
		return nil, err
	}
	return s.enter(ctx, c, entry{account: a, first: func(tx *store.Tx) error {
		if _, err := tx.HoldAccount(ctx, a.Player); err != nil {
			return err
		}
		if _, err := tx.SessionOf(ctx, carry.Device); err != nil {
			return err
		}
		return spend(tx)
	}})
}

func (s *Service) joinGuest(ctx context.Context, c Caller, carry Carry, spend func(*store.Tx) error) error {
	if c.Session != nil {
		return refusal.New("sign-out-first")
	}
	var changed []string
	err := s.store.Transact(ctx, func(tx *store.Tx) (err error) {
		if err = spend(tx); err == nil && c.Player != carry.Player {
			changed, err = merge(ctx, tx, c, game.Seat{Player: carry.Player})
		}
		return err
	})
	s.announce(c.Player, changed...)
	s.announce(carry.Player)
	return err
}
