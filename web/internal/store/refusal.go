package store

import (
	"errors"

	"example.com/uttt/web/internal/refusal"
)

// Refusal returns what to tell a player of an error: itself if it is a refusal, and
// otherwise only whether the fault may have changed something.
func Refusal(err error) error {
	switch {
	case refusal.Code(err) != "":
		return err
	case errors.Is(err, ErrUncertain):
		return refusal.Uncertain
	}
	return refusal.Unavailable
}
