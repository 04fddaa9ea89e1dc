package play

import "errors"

// Refusals, worded for the player. [store.ErrNotFound] and [IllegalError] are
// the others; any further error is a fault of the server.
var (
	ErrNotSeated = errors.New("you are watching this game, so you cannot play in it")
	ErrSeatTaken = errors.New("someone else has taken the seat, so you are watching")
	ErrStale     = errors.New("the game had moved on, so nothing was done: this is how it stands")
	ErrBusy      = errors.New("the computer is busy with other games: try again in a moment")
)

// An IllegalError is input that is unreadable or against the rules.
type IllegalError struct{ Reason error }

func (e IllegalError) Error() string { return e.Reason.Error() }
func (e IllegalError) Unwrap() error { return e.Reason }

// Illegal marks a reason as the player's to read. It keeps nil as nil.
func Illegal(reason error) error {
	if reason == nil {
		return nil
	}
	return IllegalError{reason}
}
