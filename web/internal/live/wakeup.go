package live

import (
	"sync"

	"example.com/uttt/web/internal/store"
)

// A Wakeup says that a topic, or who is present at it, may differ from before. The
// watchers that it wakes share it, so that a crowd costs one look and one drawing.
// Its zero value is ready for use.
type Wakeup struct {
	// Saved, unless nil, is the game as the change left it. Nobody may alter it.
	Saved *store.Game

	shared sync.Map // from a key to a func() (T, error) that runs once
}

// Share does the work that key names once for all who have the wake-up. A key
// always goes with the same T.
func Share[T any](w *Wakeup, key any, work func() (T, error)) (T, error) {
	once, _ := w.shared.LoadOrStore(key, sync.OnceValues(work))
	return once.(func() (T, error))()
}
