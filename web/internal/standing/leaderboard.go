package standing

import (
	"cmp"
	"context"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/rating"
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

// A Leaderboard has a ranking for each speed that has been played, those with ranked players first.
type Leaderboard struct {
	Rankings []Ranking
	// AnyBots is set if the variant has a leaderboard of bots.
	AnyBots bool
}

// Leaderboard ranks a league, or if its speed is empty, a few players at each speed.
func (s *Service) Leaderboard(ctx context.Context, league store.League) (board Leaderboard, err error) {
	shown, room := speeds, glimpse
	if league.Speed != "" {
		shown, room = []game.Speed{league.Speed}, ranks
	}
	for _, league.Speed = range shown {
		r, err := s.rank(ctx, league, room)
		if err != nil {
			return board, err
		}
		if r.More = r.More && room < ranks; len(r.Ranked)+len(r.Unranked) > 0 {
			board.Rankings = append(board.Rankings, r)
		}
	}
	slices.SortStableFunc(board.Rankings, func(a, b Ranking) int { return min(len(b.Ranked), 1) - min(len(a.Ranked), 1) })
	board.AnyBots, err = s.store.AnyRatedBot(ctx, league.Variant)
	return board, err
}

func (s *Service) rank(ctx context.Context, league store.League, room int) (Ranking, error) {
	all, err := s.store.Leaders(ctx, league, room+1)
	if err != nil {
		return Ranking{}, err
	}
	ranked := min(len(all), room)
	unranked, err := s.store.Unranked(ctx, league, room+1-len(all))
	all = append(all, unranked...)
	r := Ranking{Speed: league.Speed, Ranked: all[:ranked], Unranked: all[ranked:min(len(all), room)], More: len(all) > room}
	slices.SortStableFunc(r.Unranked, func(a, b store.Leader) int { return cmp.Compare(b.Rating.Value, a.Rating.Value) })
	return r, err
}

// rankOf returns a rating's place in a league, or 0 if it has none.
func (s *Service) rankOf(ctx context.Context, r rating.Rating, league store.League) (int, error) {
	if r.Provisional() {
		return 0, nil
	}
	above, err := s.store.CountAbove(ctx, league, r.Value, ranks)
	if above == ranks {
		return 0, err
	}
	return above + 1, err
}
