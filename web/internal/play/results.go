package play

import (
	"context"
	"slices"
	"strings"

	"example.com/uttt/web/internal/store"
)

// CountResults counts a player's results in a variant, by side and opponent.
func (s *Service) CountResults(ctx context.Context, player, variant string) ([]store.SideResults, error) {
	return s.store.Results(ctx, player, variant)
}

// GamesBefore is [store.Store.GamesBefore].
func (s *Service) GamesBefore(ctx context.Context, player string, before store.Bookmark, most int) ([]store.Game, []store.Bookmark, error) {
	return s.store.GamesBefore(ctx, player, before, most)
}

// Records returns the record of each of a player's games that has a move, the oldest
// first, with a blank line between them.
func (s *Service) Records(ctx context.Context, player string) (string, error) {
	const batch = 500
	var records []string
	for before := store.FirstPage; ; {
		games, marks, err := s.store.GamesBefore(ctx, player, before, batch)
		for _, g := range games {
			if g.Cursor > 0 {
				records = append(records, g.Record().String())
			}
		}
		if len(games) < batch {
			slices.Reverse(records)
			return strings.Join(records, "\n"), err
		}
		before = marks[batch-1]
	}
}
