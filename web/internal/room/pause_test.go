package room

import (
	"sync"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// tick lets seconds pass with the site up, so that they count on the clocks.
func (m meeting) tick(seconds int) {
	m.t.Helper()
	for range seconds {
		must(m.play.Sweep(m.t.Context()))(m.t)
		m.passed.Add(int64(time.Second))
	}
	must(m.play.Sweep(m.t.Context()))(m.t)
}

func (m meeting) game(b store.Bout) *store.Game {
	m.t.Helper()
	return new(must(m.play.Look(m.t.Context(), b.Game))(m.t))
}

func (m meeting) moves(b store.Bout, moves ...string) {
	m.t.Helper()
	for _, move := range moves {
		m.do(m.act(int(b.Board[m.game(b).Position().Turn()]), play.Move(move)))
	}
}

func (m meeting) wantClocks(b store.Bout, first, second time.Duration) {
	m.t.Helper()
	g, now := m.game(b), m.store.Now()
	if x, o := g.TimeLeft(engine.First, now), g.TimeLeft(engine.Second, now); x != first || o != second || g.Over() {
		m.t.Fatalf("the clocks show %v and %v in a game ended by %q, want %v and %v", x, o, g.Termination(), first, second)
	}
}

func TestNobodyLosesOnTimeDuringAPause(t *testing.T) {
	m, ctx := meet(t, 6), t.Context()
	m.start("clock=0.25%2B2")
	bouts := m.room().Tournament.Playing()
	thinking, moving, unopened := bouts[0], bouts[1], bouts[2]
	m.moves(thinking, "5-5", "5-1")
	m.moves(moving, "5-5", "5-1")
	m.tick(10)
	m.do(m.Pause(ctx, m.id, host, true))
	m.tick(100)
	m.do(m.Pause(ctx, m.id, host, true))
	m.moves(moving, "1-2")
	m.wantClocks(moving, 5*time.Second, 15*time.Second)
	if _, possible := m.play.UntilClaim(m.game(thinking), m.game(thinking).Seats[0].Player); possible {
		t.Error("a paused game can be claimed")
	}

	m.passed.Add(int64(time.Hour)) // no game has a deadline, so no node beats
	m.do(m.Pause(ctx, m.id, host, false))
	m.tick(2)
	m.wantClocks(thinking, 3*time.Second, 15*time.Second)
	m.wantClocks(moving, 5*time.Second, 13*time.Second)
	if wait := m.game(unopened).Deadline().Sub(m.store.Now()); wait != 88*time.Second {
		t.Errorf("the first move is due in %v", wait)
	}
	m.tick(4)
	if g := m.game(thinking); g.Termination() != game.OutOfTime || g.Outcome() != engine.SecondWins {
		t.Errorf("after the pause the game stands at %v, by %q", g.Outcome(), g.Termination())
	}
}

func TestAPauseDoesNotCountTowardsANoShow(t *testing.T) {
	m := meet(t, 2)
	m.start("clock=none")
	m.do(m.Pause(t.Context(), m.id, host, true))
	m.pass(2 * noShow)
	m.do(m.Pause(t.Context(), m.id, host, false))
	m.pass(noShow / 2)
	m.want(store.Running, 1, 1)
	m.pass(noShow)
	m.want(store.Running, 1, 0)
}

func TestAPauseRacesMovesOnAnotherNode(t *testing.T) {
	database, ctx := pgtest.Database(t), t.Context()
	a := meetOn(t, nodetest.Postgres(t, database), 8)
	b := a.on(nodetest.Postgres(t, database))
	a.start("clock=3%2B2")
	bouts := a.room().Tournament.Playing()
	for ply, move := range []string{"5-5", "5-1", "1-2", "2-3", "3-4", "4-6"} {
		paused := ply%2 == 0
		var racing sync.WaitGroup
		check := func(err error) {
			if err != nil {
				t.Errorf("ply %d: %v", ply, err)
			}
		}
		for _, bout := range bouts {
			racing.Go(func() { check(b.act(int(bout.Board[ply%2]), play.Move(move))) })
		}
		racing.Go(func() { check(a.Pause(ctx, a.id, host, paused)) })
		racing.Wait()
		for _, bout := range bouts {
			if g := b.game(bout); g.Cursor != ply+1 || g.Paused() != paused || g.Deadline().IsZero() != paused {
				t.Fatalf("after ply %d, a game has %d moves and the timing %+v", ply, g.Cursor, g.Timing)
			}
		}
	}
}
