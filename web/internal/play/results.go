package play

import (
	"context"
	"strings"

	"example.com/uttt/web/internal/store"
)

// CountResults counts a player's results in a variant, by side and opponent.
func (s *Service) CountResults(ctx context.Context, player, variant string) ([]store.SideResults, error) {
	return s.store.Results(ctx, player, variant)
}

// Records returns the record of each of a player's games that has a move, with a
// blank line between them.
func (s *Service) Records(ctx context.Context, player string) (string, error) {
	var records []string
	err := s.pool.Chore(ctx, func() error {
		return s.store.EachGame(ctx, player, func(g store.Game) {
			if g.Cursor > 0 {
				records = append(records, g.Record().String())
			}
		})
	})
	return strings.Join(records, "\n"), err
}
