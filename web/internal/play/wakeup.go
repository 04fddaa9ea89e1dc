package play

import (
	"errors"
	"sync"

	"example.com/uttt/web/internal/store"
)

// A Wakeup says that a game, or who is present at it, may differ from before. The
// watchers that it wakes share it, so that a crowd costs one look and one drawing.
// Its zero value is ready for use.
type Wakeup struct {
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

// LookAfter is [Service.Look], once for each wake-up. Nobody may alter the game.
func (s *Service) LookAfter(w *Wakeup, id string) (store.Game, error) {
	w.looked.Do(func() {
		// No watcher's context will do: their leaving would fail the others.
		w.game, w.err = s.Look(s.life, id)
		if w.err != nil && !errors.Is(w.err, store.ErrNotFound) && s.life.Err() == nil {
			s.log.Error("a watched game could not be loaded", "error", w.err)
		}
	})
	return w.game, w.err
}

// ForOnlookers returns what the first draw passed to it returned.
func (w *Wakeup) ForOnlookers(draw func() Drawing) Drawing {
	w.drew.Do(func() { w.drawing = draw() })
	return w.drawing
}
