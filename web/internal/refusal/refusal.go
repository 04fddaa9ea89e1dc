// Package refusal is how any layer says no to a player: with a code and values.
// The catalogue has a sentence for each code, and [Status] its HTTP status. The
// engine's own messages are refusals too. Any other error is a fault of the server.
package refusal

import (
	"errors"
	"time"

	"example.com/uttt/engine"
)

// New returns a refusal. args are names and values in turn.
func New(code string, args ...any) error { return &engine.Message{Code: code, Args: args} }

// The refusals that have a status of their own. Any other is of input that is
// unreadable or against the rules.
var (
	TooLarge       = New("too-large")
	TooFast        = New("too-fast")
	TooManyStreams = New("too-many-streams")
	NoPage         = New("no-page")
	NoGame         = New("no-game")
	CrossOrigin    = New("cross-origin")
	NotSeated      = New("not-seated")
	SeatTaken      = New("seat-taken")
	Stale          = New("stale")
	Busy           = New("busy")
	// Unavailable stands for a fault that changed nothing, Uncertain for one that
	// may have, and Fault for a bug.
	Unavailable = New("unavailable")
	Uncertain   = New("uncertain")
	Fault       = New("fault")
)

var statuses = map[string]int{
	"no-token": 401, "bad-token": 401,
	"token-only-reads": 403, "not-moderator": 403, "no-bots-here": 403,
	"not-your-seek": 403, "rated-needs-account": 403, "cannot-challenge": 403, "bots-do-not-seek": 403,
	"cross-origin": 403, "not-seated": 403, "seat-taken": 403, "not-host": 403, "room-locked": 403, "room-removed": 403,
	"signed-out": 403, "signup-closed": 403, "account-closed": 403, "unproved": 403,
	"no-page": 404, "no-game": 404, "no-room": 404, "no-account": 404, "no-ticket": 404, "no-study": 404, "no-seek": 404,
	"bad-method": 405,
	"stale":      409, "seek-gone": 409, "seeker-away": 409, "already-playing": 409,
	"too-large": 413, "import-too-large": 413,
	"too-fast": 429, "too-many-streams": 429, "too-many-guesses": 429, "too-many-misses": 429,
	"fault": 500,
	"busy":  503, "unavailable": 503, "uncertain": 503,
}

// Code returns the code of a refusal, or "" for any other error.
func Code(err error) string {
	if m, ok := errors.AsType[*engine.Message](err); ok {
		return m.Code
	}
	return ""
}

// Status returns the HTTP status for a refusal.
func Status(refusal error) int {
	if status, ok := statuses[Code(refusal)]; ok {
		return status
	}
	return 422
}

// Passing reports whether the same request may succeed later.
func Passing(refusal error) bool { return Status(refusal) >= 429 }

// TooFastPause slows a script that asks again as soon as it is refused, whose
// refusals would otherwise take the CPU that it was denied.
const TooFastPause = 250 * time.Millisecond
