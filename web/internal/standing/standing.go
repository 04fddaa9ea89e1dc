// Package standing is what players see of each other: ratings, profiles, the leaderboard
// and the games to watch. It also takes their reports of each other to the moderators.
package standing

import (
	"context"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/rating"
	"example.com/uttt/web/internal/store"
)

// A Service is safe for concurrent use.
type Service struct {
	store *store.Store
	hub   *live.Hub
}

// New returns a service.
func New(db *store.Store, hub *live.Hub) *Service { return &Service{db, hub} }

// category is that of a game's ratings.
func category(g *store.Game) store.Category {
	return store.Category{Variant: g.History.Variant().ID, Speed: g.Terms.Clock.Speed()}
}

// Begin is the effect of two players meeting: it notes their ratings, and lists a public game.
func (s *Service) Begin(ctx context.Context, tx *store.Tx, g *store.Game) (after func(), err error) {
	c, public := category(g), g.Policy().Public
	appeal := 0
	for side, seat := range g.Seats {
		if !seat.Account || c.Speed == "" || !public && !g.Terms.Rated {
			continue
		}
		r, err := tx.RatingOf(ctx, seat.Player, c.Variant, c.Speed)
		if err != nil {
			return nil, err
		}
		if g.Terms.Rated || r != rating.Initial() {
			g.Ratings[side] = store.SeatRating{Value: r.Points(), Provisional: r.Provisional()}
			appeal += r.Points()
		}
	}
	if !public {
		return nil, nil
	}
	if g.Terms.Clock.Live() {
		appeal += liveAppeal
	}
	return s.announce, tx.ListGame(ctx, g, appeal)
}

// liveAppeal is more than any two ratings, since a game at one sitting is the better one to watch.
const liveAppeal = 100_000

func (s *Service) announce() { s.hub.Notify(WatchTopic, nil) }

// Finish is the effect of a game's end: it moves the ratings, and the game's listing.
func (s *Service) Finish(ctx context.Context, tx *store.Tx, g *store.Game) (after func(), err error) {
	if rated(g) {
		if err := s.rate(ctx, tx, g); err != nil {
			return nil, err
		}
	}
	switch {
	case !g.Policy().Public:
		return nil, nil
	case g.Aborted():
		return s.announce, tx.Unlist(ctx, g.ID)
	}
	return s.announce, tx.EndListing(ctx, g.ID)
}

// rated reports whether a finished game moves ratings. A result that was not played for does not.
func rated(g *store.Game) bool {
	ended := g.Termination()
	if g.Aborted() || ended == game.Ruling || ended == game.Absence && g.Opening() {
		return false
	}
	return g.Terms.Rated && g.Terms.Clock.Timed() && g.Seats[0].Account && g.Seats[1].Account
}

// rate takes the game as a rating period for each player. It starts from their ratings
// as they are now, which other games may have moved since this one began.
func (s *Service) rate(ctx context.Context, tx *store.Tx, g *store.Game) error {
	pair, err := tx.LockStandings(ctx, [2]string{g.Seats[0].Player, g.Seats[1].Player}, category(g))
	if err != nil {
		return err
	}
	now := s.store.Now()
	for _, side := range [...]engine.Side{engine.First, engine.Second} {
		own, other := pair[side], pair[side.Other()]
		before, score := own.At(now), scoreOf(side, g.Outcome())
		own.Rating, own.Played = before.After(rating.Result{Opponent: other.At(now), Score: score}), now
		*counter(&own, score)++
		step := store.Step{Game: g.ID, Opponent: other.Player, Score: score, Change: own.Rating.Value - before.Value}
		if err := tx.SaveStanding(ctx, own, step); err != nil {
			return err
		}
		g.Ratings[side].Change = own.Rating.Points() - before.Points()
	}
	return nil
}

func scoreOf(side engine.Side, result engine.Outcome) float64 {
	switch result {
	case side.Wins():
		return 1
	case engine.Draw:
		return 0.5
	}
	return 0
}
