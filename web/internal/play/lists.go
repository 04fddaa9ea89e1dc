package play

import (
	"context"

	"example.com/uttt/web/internal/store"
)

const gamesPerPage = 20

// A Page is part of a player's list of games.
type Page struct {
	Games []store.Game
	// Number counts from 1, and More is set if there is a page after it.
	Number int
	More   bool
}

// List returns a page of a player's games, or the first if there is no such
// page, as when its last game was deleted.
func (s *Service) List(ctx context.Context, player string, number int) (Page, error) {
	games, err := s.store.List(ctx, player, (number-1)*gamesPerPage, gamesPerPage+1)
	if err == nil && len(games) == 0 && number > 1 {
		return s.List(ctx, player, 1)
	}
	return Page{Games: games[:min(len(games), gamesPerPage)], Number: number, More: len(games) > gamesPerPage}, err
}

// Score counts a player's results against their opponent in a game. If that fails
// it is zero, since the board is worth showing without it.
func (s *Service) Score(ctx context.Context, g *store.Game, player string) store.Score {
	if _, seated := g.SideOf(player); !seated || g.Waiting() {
		return store.Score{}
	}
	score, err := s.store.Score(ctx, *g)
	if err != nil && ctx.Err() == nil {
		s.log.Error("the score is missing", "error", err)
	}
	return score
}
