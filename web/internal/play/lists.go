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

// Standing returns a player's results against their opponent in a game, and their
// place on the ladder if the game is on it. What cannot be loaded is left zero,
// since the board is worth showing without it.
func (s *Service) Standing(ctx context.Context, g *store.Game, player string) (score store.Score, ladder Ladder) {
	side, seated := g.SideOf(player)
	if !seated || g.Waiting() {
		return score, ladder
	}
	score, err := s.store.Score(ctx, *g)
	if err == nil && onLadder(g) {
		ladder, err = s.ladder(ctx, g, side)
	}
	if err != nil && ctx.Err() == nil {
		s.log.Error("the score is missing", "error", err)
	}
	return score, ladder
}
