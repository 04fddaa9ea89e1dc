package play

import (
	"sync"

	"example.com/uttt/web/internal/store"
)

// mostRecent bounds the games that are remembered. Past it, remembering starts afresh.
const mostRecent = 8192

// recent holds unfinished games as this node last saved them. That is nearly always
// their newest revision, which spares a change its load. It is only ever a guess.
type recent struct {
	mu    sync.Mutex
	games map[string]store.Game
}

func (r *recent) get(id string) (g store.Game, known bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	g, known = r.games[id]
	return g, known
}

func (r *recent) put(g store.Game) {
	if g.Over() {
		r.forget(g.ID)
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.games == nil || len(r.games) >= mostRecent {
		r.games = map[string]store.Game{}
	}
	r.games[g.ID] = g
}

func (r *recent) forget(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.games, id)
}
