package standing

import (
	"context"

	"example.com/uttt/web/internal/rating"
	"example.com/uttt/web/internal/store"
)

// CancelRatings takes back what a player's rated games did to both ratings, whoever
// gained, and returns the number of games. Each opponent has a transaction of their
// own, so a call that is cut short, repeated or raced refunds no game twice.
func (s *Service) CancelRatings(ctx context.Context, player string) (games int, err error) {
	rivalries, err := s.store.Rivalries(ctx, player)
	if err != nil {
		return 0, err
	}
	for _, r := range rivalries {
		players, refunded := [2]string{player, r.Opponent}, 0
		if !store.IsAccount(r.Opponent) { // it was deleted, with its ratings
			players[1] = player
		}
		err := s.store.Transact(ctx, func(tx *store.Tx) error {
			pair, err := tx.LockStandings(ctx, players, r.Category)
			if err == nil {
				refunded, err = refund(ctx, tx, pair[0], r.Opponent)
			}
			if err == nil && players[1] != player {
				_, err = refund(ctx, tx, pair[1], player)
			}
			return err
		})
		if err != nil {
			return games, err
		}
		games += refunded
	}
	return games, nil
}

// refund takes a locked standing's games against an opponent out of it.
func refund(ctx context.Context, tx *store.Tx, s store.Standing, opponent string) (games int, err error) {
	steps, err := tx.DiscountSteps(ctx, s, opponent)
	if err != nil || len(steps) == 0 {
		return 0, err
	}
	before := s.Rating.Value
	for _, step := range steps {
		s.Rating.Value -= step.Change
		*counter(&s, step.Score)--
	}
	if s.Games() == 0 {
		s.Rating = rating.Initial()
	}
	return len(steps), tx.SaveStanding(ctx, s, store.Step{Change: s.Rating.Value - before})
}

// counter returns the count of wins, draws or losses that a score belongs to.
func counter(s *store.Standing, score float64) *int {
	return [...]*int{&s.Losses, &s.Draws, &s.Wins}[int(2*score)]
}
