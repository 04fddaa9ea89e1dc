package bridge

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"example.com/uttt/engine/lab/internal/process"
)

// A table plays one game, with an engine of its own.
type table struct {
	id     string
	live   bool
	site   site
	engine Engine
	log    *log.Logger
	// news holds the latest state that has not been looked at, and doubts asks for one.
	news   chan *game
	doubts chan struct{}

	// process and thinker are nil while no engine runs.
	process *process.Process
	thinker thinker
	// dormant is set once the engine has been stopped for want of a move.
	dormant atomic.Bool
}

func newTable(s site, e Engine, log *log.Logger, g *game) *table {
	t := &table{id: g.ID, live: g.live(), site: s, engine: e, log: log, news: make(chan *game, 1), doubts: make(chan struct{}, 1)}
	if g.Players == nil {
		t.doubt()
	}
	return t
}

// tell never waits. It serves one goroutine.
func (t *table) tell(g *game) {
	select {
	case unseen := <-t.news:
		if unseen.Revision > g.Revision {
			g = unseen
		}
	default:
	}
	t.news <- g
}

// doubt has the table ask the site how the game stands.
func (t *table) doubt() {
	select {
	case t.doubts <- struct{}{}:
	default:
	}
}

// idleLife is how long an engine is kept running in a slow game. Few CodinGame bots can be
// resumed, so theirs lasts until the opponent must have gone.
func (t *table) idleLife() time.Duration {
	if t.engine.CodinGame {
		return 30 * time.Minute
	}
	return time.Minute
}

// taken reports whether the game counts towards [Config.Games]. Any goroutine may ask.
func (t *table) taken() bool { return t.live || t.engine.CodinGame && !t.dormant.Load() }

// play returns the game once it is over or gone, or ctx has ended.
func (t *table) play(ctx context.Context) *game {
	defer t.stopEngine()
	g := &game{ID: t.id}
	for !g.Over && ctx.Err() == nil {
		var idle <-chan time.Time
		if !t.live {
			idle = time.After(t.idleLife())
		}
		var next *game
		switch {
		case g.Offer != nil && g.Offer.By != g.You && (g.Offer.Kind == "draw" || g.Offer.Kind == "undo"):
			next = t.ask(ctx, http.MethodPost, "/decline", map[string]any{"version": g.Version, "offer": g.Offer.Kind})
		case g.YourTurn:
			next = t.ask(ctx, http.MethodPost, "/moves", map[string]any{"version": g.Version, "move": t.choose(ctx, g)})
		default:
			select {
			case next = <-t.news:
			case <-t.doubts:
				next = t.ask(ctx, http.MethodGet, "", nil)
			case <-idle:
				t.stopEngine()
				t.dormant.Store(true)
			case <-ctx.Done():
			}
		}
		if next != nil && (next.Over || next.Revision >= g.Revision) {
			g = next
		}
	}
	return g
}

// ask returns the game after a request, or as it stands if that was refused.
func (t *table) ask(ctx context.Context, method, action string, body map[string]any) *game {
	g := &game{ID: t.id}
	err := t.site.call(ctx, method, "/games/"+t.id+action, body, g)
	p, final := refused(err)
	switch {
	case err == nil:
		g.heard = time.Now()
	case final && action != "":
		if p.Code != "stale" && p.Code != "game-over" {
			t.log.Printf("game %s: %v", t.id, err)
			pause(ctx, time.Second) // The same may be asked again.
		}
		return t.ask(ctx, http.MethodGet, "", nil)
	default:
		g.Over, g.Termination = true, fmt.Sprint("unknown: ", err)
	}
	return g
}

// choose returns a legal move, unless ctx ends. An engine that fails is started afresh and asked
// once more, and after that a random move keeps the game alive.
func (t *table) choose(ctx context.Context, g *game) string {
	for range 2 {
		move, err := t.think(ctx, g)
		if err == nil && !slices.Contains(g.Legal, move) {
			err = fmt.Errorf("the engine played %.20q, which is not legal", move)
		}
		if err == nil || ctx.Err() != nil {
			return move
		}
		t.log.Printf("game %s, move %d: %v", t.id, len(g.Moves)+1, err)
		t.stopEngine()
	}
	return g.Legal[rand.N(len(g.Legal))]
}

var errTooSlow = errors.New("the engine did not answer in time")

func (t *table) think(life context.Context, g *game) (move string, err error) {
	ctx, cancel := context.WithTimeoutCause(life, t.engine.patience(g), errTooSlow)
	defer cancel()
	if t.thinker == nil {
		if t.process, err = process.Start(life, t.engine.Command, t.log.Writer()); err != nil {
			return "", err
		}
		if t.thinker, err = t.engine.greet(ctx, t.process, g.Variant); err != nil {
			return "", err
		}
	}
	return t.thinker(ctx, g)
}

func (t *table) stopEngine() {
	if t.process != nil {
		t.process.Close(0)
	}
	t.process, t.thinker = nil, nil
}
