package play

import (
	"slices"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/store"
)

func against(rung int) Spec {
	spec := Spec{Settings: DefaultSettings(), Player: "ann"}
	spec.Level = engine.RungLevel(rung)
	return spec
}

// endWith is an action that gives the game to a side.
func endWith(winner engine.Side) Action {
	return func(g *game.Game, _ engine.Side) error { return g.Resign(winner.Other()) }
}

func beaten(l Ladder) (rungs []int) {
	for rung, won := range l.Beaten {
		if won {
			rungs = append(rungs, rung)
		}
	}
	return rungs
}

func TestOnlyAnUnaidedWinClimbsTheLadder(t *testing.T) {
	for name, open := range map[string]func(*testing.T) *Service{
		"SQLite": alone, "PostgreSQL": func(t *testing.T) *Service { return node(t, pgtest.Database(t)) },
	} {
		t.Run(name, func(t *testing.T) {
			s, ctx := open(t), t.Context()
			win := func(g store.Game) Ladder {
				g = must(s.Act(ctx, byAnn(g), endWith(engine.First)))(t)
				_, ladder := s.Standing(ctx, &g, "ann")
				if err := s.Delete(ctx, byAnn(g)); err != nil {
					t.Fatal(err)
				}
				return ladder
			}
			undone := must(s.Act(ctx, byAnn(must(s.Create(ctx, against(1)))(t)), Move("5-5")))(t)
			undone = must(s.Undo(ctx, byAnn(undone)))(t)
			hinted, _, err := s.Hint(ctx, byAnn(must(s.Create(ctx, against(1)))(t)))
			if err != nil {
				t.Fatal(err)
			}
			headStart, flat := against(1), against(1)
			headStart.Moves, flat.Variant = "5-5 5-1", classic(t, "", byLink).History.Variant()
			for what, g := range map[string]store.Game{
				"an undo": undone, "a hint": hinted, "a head start": must(s.Create(ctx, headStart))(t), "Classic": must(s.Create(ctx, flat))(t),
			} {
				if l := win(g); l != (Ladder{}) {
					t.Errorf("a win with %s gives %+v", what, l)
				}
			}
			if l := win(must(s.Create(ctx, against(2)))(t)); !l.Counted || l.Next.Rung() != 3 {
				t.Errorf("a clean win gives %+v", l)
			}
			if l := win(must(s.Create(ctx, against(10)))(t)); l.Next != 0 || !slices.Equal(beaten(l), []int{2, 10}) {
				t.Errorf("a win at the top gives %+v", l)
			}
		})
	}
}

func TestThreeLossesInARowOfferTheRungBelow(t *testing.T) {
	s := alone(t)
	now := s.store.Now()
	s.store.Now = func() time.Time { now = now.Add(time.Second); return now }
	for i, test := range []struct {
		winner  engine.Side
		offered int
	}{{engine.Second, 0}, {engine.First, 5}, {engine.Second, 0}, {engine.Second, 0}, {engine.Second, 3}} {
		g := must(s.Act(t.Context(), byAnn(must(s.Create(t.Context(), against(4)))(t)), endWith(test.winner)))(t)
		if _, l := s.Standing(t.Context(), &g, "ann"); l.Next.Rung() != test.offered {
			t.Errorf("game %d offers rung %d, want %d", i+1, l.Next.Rung(), test.offered)
		}
	}
}
