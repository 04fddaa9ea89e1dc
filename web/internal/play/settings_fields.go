package play

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
	"golang.org/x/text/width"
)

// Reading a player's choices from the fields of a form, a cookie or a request to the API.

// With returns s changed by each field that get has a value for.
func (s Settings) With(get func(field string) string) (_ Settings, err error) {
	read := func(field string) string { return tidy(get(field)) }
	if id := read("variant"); id != "" {
		if s.Variant, err = ReadVariant(id); err != nil {
			return Settings{}, err
		}
	}
	if opponent := read("opponent"); opponent != "" {
		if s.Opponent = game.Opponent(opponent); !slices.Contains(opponents, opponent) {
			return Settings{}, refusal.BadChoice("opponent", opponent, opponents...)
		}
	}
	if level := read("level"); level != "" {
		if s.Level, err = engine.ParseLevel(level); err != nil {
			return Settings{}, refusal.BadChoice("level", level, levels...)
		}
	}
	if side := read("side"); side != "" {
		if s.Side = side; !slices.Contains(sides, side) {
			return Settings{}, refusal.BadChoice("side", side, sides...)
		}
	}
	if read("clock") != "" {
		if s.Clock, err = ReadClock(get); err != nil {
			return Settings{}, err
		}
	}
	return s, nil
}

// Values returns the settings as [Settings.With] reads them.
func (s Settings) Values() url.Values {
	return url.Values{
		"variant": {s.Variant.ID}, "opponent": {string(s.Opponent)}, "level": {s.Level.String()}, "side": {s.Side},
		"clock": {cmp.Or(s.Clock.String(), "none")},
	}
}

func tidy(choice string) string { return strings.ToLower(strings.TrimSpace(choice)) }

// ReadVariant reads the field "variant", which is the default if it is empty.
func ReadVariant(id string) (variant.Variant, error) {
	v, err := variant.Lookup(cmp.Or(tidy(id), variant.Default().ID))
	if err == nil {
		return v, nil
	}
	var ids []string
	for _, v := range variant.All() {
		ids = append(ids, v.ID)
	}
	return v, refusal.BadChoice("variant", tidy(id), ids...)
}

// ReadClock reads the field "clock" as [game.ParseClock] does. If that is "custom", it
// reads "clock-minutes" and "clock-increment".
func ReadClock(get func(field string) string) (game.Clock, error) {
	read := func(field string) string { return strings.TrimSpace(width.Fold.String(get(field))) } // a phone may type wide digits
	minutes, increment := read("clock-minutes"), read("clock-increment")
	switch {
	case read("clock") != "custom":
		return game.ParseClock(read("clock"))
	case minutes == "" && increment == "":
		return CustomClock, nil
	}
	clock, err := game.ParseClock(minutes + "+" + cmp.Or(increment, "0"))
	if refusal.Code(err) == "bad-clock" {
		return clock, refusal.New("bad-custom-clock", "minutes", engine.Quote(minutes, 20), "seconds", engine.Quote(increment, 20))
	}
	return clock, err
}

// CustomClock is where the choice of a clock of one's own starts from.
var CustomClock = game.Clock{Initial: 15 * time.Minute, Increment: 10 * time.Second}

// ReadClaim reads the field "result", which is "win" unless it is "draw".
func ReadClaim(get func(field string) string) (win bool, err error) {
	results := []string{"win", "draw"}
	result := cmp.Or(tidy(get("result")), results[0])
	if !slices.Contains(results, result) {
		return false, refusal.BadChoice("result", result, results...)
	}
	return result == results[0], nil
}
