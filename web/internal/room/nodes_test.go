package room

import (
	"net/url"
	"sync"
	"testing"

	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/pairing"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// TestTwoNodesRace has two nodes do everything to one room at once: let people in, start, end
// games, rename their players, sweep and start the next round.
func TestTwoNodesRace(t *testing.T) {
	const pupils, rounds = 9, 4
	database, ctx := pgtest.Database(t), t.Context()
	a := meetOn(t, nodetest.Postgres(t, database), 0)
	nodes := []meeting{a, a.on(nodetest.Postgres(t, database))}
	var racing sync.WaitGroup
	race := func(do func(meeting) error) {
		for _, node := range nodes {
			racing.Go(func() {
				if err := do(node); err != nil && refusal.Code(err) == "" {
					t.Error(err)
				}
			})
		}
	}

	empty := a.room()
	for number := 1; number <= pupils; number++ {
		race(func(m meeting) error { return m.Join(ctx, empty, pupil(number), Joining{Name: pupil(number).Player}) })
	}
	racing.Wait()
	r := a.room()
	plan := must(ReadPlan(url.Values{"rounds": {"4"}, "auto": {"1"}}.Get))(t)
	race(func(m meeting) error { return m.Start(ctx, m.id, host, plan) })
	racing.Wait()
	for round := 1; round <= rounds; round++ {
		a.want(store.Running, round, pupils/2)
		for _, b := range a.room().Tournament.Playing() {
			race(func(m meeting) error { return m.Settle(ctx, m.room(), host, b.Game, "first") })
			race(func(m meeting) error { return m.Rename(ctx, r, host, int(b.Board[0]), b.Game) })
			race(func(m meeting) error { return m.sweep(ctx) })
		}
		racing.Wait()
		a.passed.Add(int64(interval))
		race(func(m meeting) error { return m.sweep(ctx) })
		race(func(m meeting) error { return m.Next(ctx, m.id, host, round+1) })
		racing.Wait()
	}
	a.want(store.Over, rounds, 0)

	r = a.room()
	met := map[pairing.Board]bool{}
	for _, b := range r.Tournament.Bouts {
		pair := pairing.Board{min(b.Board[0], b.Board[1]), max(b.Board[0], b.Board[1])}
		if met[pair] {
			t.Errorf("%v are paired twice", pair)
		}
		met[pair] = true
	}
	for _, line := range r.Standings() {
		games := must(a.store.ListedGameIDs(ctx, r.Member(line.Entrant).Player))(t)
		if len(r.Members) != pupils || len(games)+line.Byes != rounds || line.Won+line.Lost != len(games) {
			t.Errorf("of %d members, %+v has %d games", len(r.Members), line, len(games))
		}
	}

	// The rest of the room's SQL, on this database too.
	a.do(a.SetWork(ctx, a.id, host, url.Values{"rung": {"2"}}))
	a.do(a.store.AddLadderWin(ctx, r.Members[0].Player, 2))
	a.do(a.store.AddLadderWin(ctx, r.Members[0].Player, 1))
	if done := must(a.Progress(ctx, a.room(), 0))(t); len(done) != 1 || len(done[1]) != 1 || !done[1]["rung:2"] {
		t.Errorf("the progress is %v", done)
	}
	if own, public := must(a.Of(ctx, host.Player))(t), must(a.PublicArenas(ctx))(t); len(own) != 1 || len(public) != 0 {
		t.Errorf("the host has %v, and the public %v", own, public)
	}
	a.do(a.clearAway(ctx))
	race(func(m meeting) error { return m.Delete(ctx, m.id, host) })
	racing.Wait()
	for _, g := range must(a.Games(ctx, r.Tournament.Bouts))(t) {
		if g.Seats[0].Name+g.Seats[1].Name != "" {
			t.Errorf("%v keep their names", g.Seats)
		}
	}
}
