package play

import (
	"context"
	"slices"
	"time"

	"example.com/uttt/web/internal/refusal"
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

// Results are the values of a filter's Result.
var Results = []string{"unfinished", "won", "drawn", "lost"}

// ReadFilter reads the fields "variant", "opponent" and "result", any of which may be empty.
func ReadFilter(get func(field string) string) (f store.Filter, err error) {
	chosen, err := Settings{}.With(get)
	f = store.Filter{Variant: chosen.Variant.ID, Opponent: chosen.Opponent, Result: get("result")}
	if err == nil && f.Result != "" && !slices.Contains(Results, f.Result) {
		err = refusal.BadChoice("result", f.Result, Results...)
	}
	return f, err
}

// List returns a page of a player's games, or the first if there is no such
// page, as when its last game was deleted.
func (s *Service) List(ctx context.Context, player string, f store.Filter, number int) (Page, error) {
	games, err := s.store.ListMatching(ctx, player, f, (number-1)*gamesPerPage, gamesPerPage+1)
	if err == nil && len(games) == 0 && number > 1 {
		return s.List(ctx, player, f, 1)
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

// Now is the time by the clock that games are stamped with.
func (s *Service) Now() time.Time { return s.store.Now() }
