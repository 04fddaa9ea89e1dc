package play

import (
	"sync"

	"example.com/uttt/web/internal/store"
)

// A Change says that a game, or who is present at it, may differ from before. The
// watchers that it wakes share it, so that a crowd costs one look and one drawing.
// Its zero value is ready for use.
type Change struct {
	looked sync.Once
	game   store.Game
	err    error

	drew    sync.Once
	drawing Drawing
}

// A Drawing is a game as it is sent to a screen.
type Drawing struct {
	Event []byte
	// Present is the presence that it shows.
	Present [2]bool
}

// LookAfter is [Service.Look], once for each change. Nobody may alter the game.
func (s *Service) LookAfter(c *Change, id string) (store.Game, error) {
	// No watcher's context will do: their leaving would fail the others.
	c.looked.Do(func() { c.game, c.err = s.Look(s.life, id) })
	return c.game, c.err
}

// ForOnlookers returns what the first draw passed to it returned.
func (c *Change) ForOnlookers(draw func() Drawing) Drawing {
	c.drew.Do(func() { c.drawing = draw() })
	return c.drawing
}
