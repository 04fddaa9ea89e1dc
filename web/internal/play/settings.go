package play

import (
	"math/rand/v2"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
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

var (
	opponents = []string{string(game.Computer), string(game.Friend), string(game.Link)}
	levels    = []string{"easy", "medium", "hard", "1-10"}
	sides     = []string{engine.First: "x", engine.Second: "o", "random"}
)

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
