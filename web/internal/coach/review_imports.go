package coach

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
)

// mostImports is how many reviews of imported games a node remembers.
const mostImports = 256

// OfRecord is [Reviews.Get] for a game that is not stored. Nor is its review: the
// search is repeatable, so a node that has forgotten it comes to the same again.
func (r *Reviews) OfRecord(ctx context.Context, record game.Record, patience time.Duration) (Progress, error) {
	h := record.History
	key := h.Variant().ID + "|" + h.Setup() + "|" + h.String()
	return r.get(ctx, subject{
		key: key, history: h, result: record.Result,
		load: func(context.Context) ([]engine.Line, error) { return r.imports.get(key), nil },
		save: func(_ context.Context, lines []engine.Line) error { r.imports.add(key, lines); return nil },
	}, patience)
}

// recentImports holds the lines of the imported games looked at last, the latest at the end.
type recentImports struct {
	mu      sync.Mutex
	reviews []keptImport
}

type keptImport struct {
	key   string
	lines []engine.Line
}

func (r *recentImports) get(key string) []engine.Line {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.reviews, func(kept keptImport) bool { return kept.key == key })
	if i < 0 {
		return nil
	}
	kept := r.reviews[i]
	r.reviews = append(slices.Delete(r.reviews, i, i+1), kept)
	return kept.lines
}

func (r *recentImports) add(key string, lines []engine.Line) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.reviews) == mostImports {
		r.reviews = slices.Delete(r.reviews, 0, 1)
	}
	r.reviews = append(r.reviews, keptImport{key, lines})
}
