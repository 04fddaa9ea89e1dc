package room

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/pairing"
	"example.com/uttt/web/internal/paste"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
)

// The length of a tournament: when the host does not say, and at most.
const (
	UsualRounds  = 5
	MostRounds   = 20
	UsualMinutes = 20
	MostMinutes  = 180
)

// mostNotice is how far ahead an arena can be announced.
const mostNotice = 30 * 24 * time.Hour

// A Plan is a host's choices for a tournament.
type Plan struct {
	Format  pairing.Format
	Variant variant.Variant
	// Setup is the position from which every game starts, or "" for the usual one.
	Setup            string
	Clock            game.Clock
	Rounds, Minutes  int
	Automatic, Rated bool
	// Starts is zero for now.
	Starts time.Time
}

// ReadPlan reads the fields of a tournament's form, any of which may be empty.
func ReadPlan(get func(field string) string) (p Plan, err error) {
	if p.Automatic, err = refusal.Switch("auto", get("auto"), false); err != nil {
		return p, err
	}
	if p.Rated, err = refusal.Switch("rated", get("rated"), false); err != nil {
		return p, err
	}
	if p.Format, err = choose("format", cmp.Or(get("format"), string(pairing.Swiss)), pairing.Formats...); err != nil {
		return p, err
	}
	switch p.Format {
	case pairing.Swiss:
		p.Rounds, err = ReadNumber("rounds", get("rounds"), UsualRounds, MostRounds)
	case pairing.Arena:
		p.Minutes, err = ReadNumber("minutes", get("minutes"), UsualMinutes, MostMinutes)
	}
	if err != nil {
		return p, err
	}
	if p.Clock, err = play.ReadClock(get); err != nil {
		return p, err
	}
	if p.Starts, err = readTime(get("starts"), get("zone")); err != nil {
		return p, err
	}
	p.Variant, p.Setup, err = readStart(get("variant"), get("position"))
	return p, err
}

// readStart takes a position as the import page does: a link, a record, moves or the position itself.
func readStart(variantID, text string) (v variant.Variant, setup string, err error) {
	if v, err = play.ReadVariant(variantID); err != nil || strings.TrimSpace(text) == "" {
		return v, "", err
	}
	reading, err := paste.ReadOne([]byte(text), v)
	if err != nil {
		return v, "", err
	}
	v = reading.Study.Record().History.Variant()
	start, err := reading.Position()
	if err != nil {
		return v, "", err
	}
	if start.Outcome() != engine.Ongoing {
		return v, "", refusal.New("start-is-over")
	}
	if start.String() != v.Start.String() {
		setup = start.String()
	}
	return v, setup, nil
}

// readTime takes what a datetime-local field sends, and its zone as "+01:00". Without one it is UTC.
func readTime(local, zone string) (time.Time, error) {
	if local == "" {
		return time.Time{}, nil
	}
	at, err := time.Parse("2006-01-02T15:04Z07:00", local+cmp.Or(zone, "Z"))
	if err != nil {
		return at, refusal.New("bad-start-time", "value", engine.Quote(local+zone, 30))
	}
	return at, nil
}

// ReadNumber reads a field from 1 to most, which is usual if it is empty.
func ReadNumber(field, text string, usual, most int) (int, error) {
	n, err := strconv.Atoi(cmp.Or(strings.TrimSpace(width.Fold.String(text)), strconv.Itoa(usual)))
	if err != nil || n < 1 || n > most {
		return 0, refusal.New("bad-count", "field", field, "value", engine.Quote(text, 20), "most", most)
	}
	return n, nil
}

func choose[T ~string](field, text string, choices ...T) (T, error) {
	if chosen := T(strings.ToLower(strings.TrimSpace(text))); slices.Contains(choices, chosen) {
		return chosen, nil
	}
	return "", refusal.BadChoice(field, text, choices...)
}

// check returns the reason, if any, that a visitor cannot hold the tournament in a room.
func (p Plan) check(r *Room, v Visitor) error {
	switch {
	case r.UnderWay():
		return refusal.New("tournament-under-way")
	case r.Listed && v.Username == "":
		return refusal.New("listing-needs-account")
	case r.Listed && (p.Format != pairing.Arena || !p.Clock.Timed()):
		return refusal.New("listing-needs-clock")
	case p.Format == pairing.Arena && p.Clock.Speed() == game.Daily:
		return refusal.New("arena-too-slow")
	case p.Rated && (!r.Listed || p.Setup != ""):
		return refusal.New("cannot-be-rated")
	case !p.Starts.IsZero() && (p.Starts.Before(r.Now.Add(-time.Minute)) || p.Starts.After(r.Now.Add(mostNotice))):
		return refusal.New("start-out-of-range", "days", int(mostNotice.Hours()/24))
	case p.Format != pairing.Arena && p.Starts.IsZero() && len(r.Field()) < 2:
		return errTooFew
	}
	return nil
}

var errTooFew = refusal.New("too-few-players")
