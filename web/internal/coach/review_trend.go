package coach

import (
	"context"
	"math"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/review"
	"example.com/uttt/web/internal/store"
)

const (
	// trendGames is how many of a player's latest reviewed games their trend covers.
	trendGames = 30
	// fewestMoves is the length, counting each side's moves, below which accuracy says nothing.
	fewestMoves = 5
)

// A Trend is what a player's latest reviews add up to.
type Trend struct {
	// Games are the oldest first.
	Games []store.ReviewSummary
	// Commonest is the kind of mistake that they made most often, so many Times. It is empty if there is none.
	Commonest review.Idea
	Times     int
}

// Trend returns a player's. Of kinds of mistake that are as common, it names the one made last.
func (r *Reviews) Trend(ctx context.Context, player string) (t Trend, err error) {
	t.Games, err = r.store.ReviewSummaries(ctx, player, trendGames)
	slices.Reverse(t.Games)
	times := map[string]int{}
	for _, g := range t.Games {
		for _, idea := range g.Ideas {
			if times[idea]++; times[idea] >= t.Times {
				t.Commonest, t.Times = review.Idea(idea), times[idea]
			}
		}
	}
	return t, err
}

// summarise keeps what the review of a finished game says of each person who played
// one side of it, unless that is done.
func (r *Reviews) summarise(ctx context.Context, g *store.Game, done *review.Review) error {
	if !g.Over() || g.Policy().BothSeats || g.Cursor < fewestMoves {
		return nil
	}
	for side, seat := range g.Seats {
		if seat.Player == "" || g.Left[side] {
			continue
		}
		found, err := r.store.Summarised(ctx, g, seat.Player)
		if err == nil && !found {
			err = r.store.SaveReviewSummary(ctx, g, seat.Player, int(math.Round(done.Accuracy[side])), ideasOf(g, done, engine.Side(side)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// ideasOf returns the kind of each of a side's mistakes and blunders that has one.
func ideasOf(g *store.Game, done *review.Review, side engine.Side) (ideas []string) {
	for ply, m := range done.Moves {
		if p := g.History.Position(ply); p.Turn() == side && m.Grade >= review.Mistake {
			if idea := m.Explain(g.History.Variant(), p).Idea; idea != "" {
				ideas = append(ideas, string(idea))
			}
		}
	}
	return ideas
}
