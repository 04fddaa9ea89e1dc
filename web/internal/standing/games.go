package standing

import (
	"context"

	"example.com/uttt/web/internal/store"
)

// PublicGames returns an account's finished public games from after a bookmark, the
// latest first, and gives each game's own. A closed account shows none, and guests have no names.
func (s *Service) PublicGames(ctx context.Context, a store.Account, before store.Bookmark, most int) ([]store.Game, []store.Bookmark, error) {
	if a.Closed {
		return nil, nil, nil
	}
	games, marks, err := s.store.ListedFinishedBy(ctx, a.Player, before, most)
	for i := range games {
		for side, seat := range games[i].Seats {
			if !seat.Account {
				games[i].Seats[side].Name = ""
			}
		}
	}
	return games, marks, err
}
