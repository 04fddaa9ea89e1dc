package standing

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

const (
	// ranks is how many players of a category have one.
	ranks = 100
	// glimpse is how many are shown beside the other speeds.
	glimpse = 10
)

var speeds = []game.Speed{game.Bullet, game.Blitz, game.Rapid, game.Daily}

// ParseSpeed reads the name of a speed, or "" for none.
func ParseSpeed(text string) (game.Speed, error) {
	if text != "" && !slices.Contains(speeds, game.Speed(text)) {
		return "", refusal.New("bad-speed", "speed", engine.Quote(text, 20))
	}
	return game.Speed(text), nil
}

// A Ranking is the best players at one speed.
type Ranking struct {
	Speed  game.Speed
	Ranked []store.Leader
	// Unranked fill any room that is left with provisional ratings, so that a young site has names to show.
	Unranked []store.Leader
	// More is set if the speed by itself would show more players.
	More bool
}

// Leaderboard ranks a variant's players at a speed, or if that is empty, a few at
// each. It leaves out a speed that nobody has played.
func (s *Service) Leaderboard(ctx context.Context, variant string, only game.Speed) (rankings []Ranking, err error) {
	shown, room := speeds, glimpse
	if only != "" {
		shown, room = []game.Speed{only}, ranks
	}
	for _, speed := range shown {
		r, err := s.rank(ctx, store.Category{Variant: variant, Speed: speed}, room)
		if err != nil {
			return nil, err
		}
		if r.More = r.More && only == ""; len(r.Ranked)+len(r.Unranked) > 0 {
			rankings = append(rankings, r)
		}
	}
	return rankings, nil
}

func (s *Service) rank(ctx context.Context, c store.Category, room int) (Ranking, error) {
	all, err := s.store.Leaders(ctx, c, room+1)
	if err != nil {
		return Ranking{}, err
	}
	ranked := min(len(all), room)
	newcomers, err := s.store.Newcomers(ctx, c, room+1-len(all))
	all = append(all, newcomers...)
	r := Ranking{Speed: c.Speed, Ranked: all[:ranked], Unranked: all[ranked:min(len(all), room)], More: len(all) > room}
	slices.SortStableFunc(r.Unranked, func(a, b store.Leader) int { return cmp.Compare(b.Rating.Value, a.Rating.Value) })
	return r, err
}

// rankOf returns a standing's place on the leaderboard, or 0 if it has none.
func (s *Service) rankOf(ctx context.Context, standing store.Standing, now time.Time) (int, error) {
	if standing.At(now).Provisional() {
		return 0, nil
	}
	above, err := s.store.CountAbove(ctx, standing, ranks)
	if above == ranks {
		return 0, err
	}
	return above + 1, err
}
