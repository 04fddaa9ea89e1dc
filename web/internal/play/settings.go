package play

import (
	"cmp"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/width"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
)

// Settings are a player's choices for a new game.
type Settings struct {
	Variant  variant.Variant
	Opponent game.Opponent
	Level    engine.Level
	// Side is "x", "o" or "random".
	Side  string
	Clock game.Clock
}

// DefaultSettings fill in what a request for a game leaves out.
func DefaultSettings() Settings {
	return Settings{Variant: variant.Default(), Opponent: game.Computer, Level: engine.Medium, Side: "x"}
}

// FirstSettings are a newcomer's.
func FirstSettings() Settings {
	s := DefaultSettings()
	s.Level = engine.Easy
	return s
}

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
	return game.ParseClock(minutes + "+" + cmp.Or(increment, "0"))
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

var (
	opponents = []string{string(game.Computer), string(game.Friend), string(game.Link)}
	levels    = []string{"easy", "medium", "hard", "1-10"}
	sides     = []string{engine.First: "x", engine.Second: "o", "random"}
)

// Values returns the settings as [Settings.With] reads them.
func (s Settings) Values() url.Values {
	return url.Values{
		"variant": {s.Variant.ID}, "opponent": {string(s.Opponent)}, "level": {s.Level.String()}, "side": {s.Side},
		"clock": {cmp.Or(s.Clock.String(), "none")},
	}
}

// HasLevel reports whether the level applies to the opponent.
func (s Settings) HasLevel() bool { return s.Opponent == game.Computer }

// LevelInForce returns the level that the variant plays for the one chosen.
func (s Settings) LevelInForce() engine.Level {
	if s.Variant.Ladder {
		return s.Level
	}
	return s.Level.Nearest()
}

// HasClock reports whether the clock applies to the opponent.
func (s Settings) HasClock() bool { return s.Opponent != game.Computer }

// clockInForce returns the clock of a game with these settings.
func (s Settings) clockInForce() game.Clock {
	if s.HasClock() {
		return s.Clock
	}
	return game.Clock{}
}

// HasSide reports whether the side applies to the opponent.
func (s Settings) HasSide() bool { return s.Opponent != game.Friend }

// Following returns s changed to what a game shows of a player's settings.
func (s Settings) Following(g *game.Game, player string) Settings {
	s.Variant, s.Opponent = g.History.Variant(), g.Opponent()
	if s.HasLevel() && s.LevelInForce() != g.Level() {
		s.Level = g.Level()
	}
	if s.HasClock() {
		s.Clock = g.Terms.Clock
	}
	if side, _ := g.SideOf(player); s.Side != "random" && s.HasSide() {
		s.Side = sides[side]
	}
	return s
}

// side tosses a coin if need be.
func (s Settings) side() engine.Side {
	if s.Side == "o" || s.Side == "random" && rand.N(2) == 1 {
		return engine.Second
	}
	return engine.First
}

// After returns a player's settings once they have asked for a game. A menu that does
// not apply is not sent, and keeps its choice for when it does. Nor is the side of a
// game from a given position a choice for later games.
func (s Settings) After(spec Spec, sent func(field string) bool) Settings {
	next := spec.Settings
	if !next.HasLevel() && !sent("level") {
		next.Level = s.Level
	}
	if !next.HasClock() && !sent("clock") {
		next.Clock = s.Clock
	}
	if !next.HasSide() && !sent("side") || spec.First == nil && (sent("position") || sent("moves")) {
		next.Side = s.Side
	}
	return next
}
