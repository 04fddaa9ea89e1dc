package coach

import (
	"context"
	"errors"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/puzzle"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

// A Set says which puzzles follow one another: one of these, or a [puzzle.Theme].
type Set string

// The sets that are not themes.
const (
	Mixed    Set = ""
	Misses   Set = "misses"
	OwnGames Set = "games"
)

// Sets returns all but Mixed.
func Sets() []Set {
	sets := []Set{Misses, OwnGames}
	for _, theme := range puzzle.Themes() {
		sets = append(sets, Set(theme))
	}
	return sets
}

// ParseSet reads the name of a set.
func ParseSet(text string) (Set, error) {
	if text != "" && !slices.Contains(Sets(), Set(text)) {
		return Mixed, refusal.BadChoice("set", text, Sets()...)
	}
	return Set(text), nil
}

// find fills in the puzzle that a sitting's choice names, with its rating of today.
func (p *Puzzles) find(ctx context.Context, s *Sitting) error {
	shifts, err := p.ratings.load(ctx, p.store)
	if err != nil {
		return err
	}
	id := s.ID
	switch misses := s.Solver.Misses(); {
	case id == "daily":
		id = s.Daily.Puzzle
	case id != "":
	case s.Set == Misses && len(misses) > 0:
		id = misses[(slices.Index(misses, s.After)+1)%len(misses)]
	case s.Set == OwnGames:
		if id, err = p.nextGame(ctx, s); err != nil {
			return err
		}
	}
	if id == "" {
		if s.Set == Misses || s.Set == OwnGames {
			s.Exhausted, s.Set = s.Set, Mixed
		}
		s.Puzzle = s.Solver.next(ofTheme(puzzle.Theme(s.Set), shifts), s.After)
		return nil
	}
	var listed bool
	if s.Puzzle, listed = puzzle.Lookup(id); !listed {
		return p.findInGame(ctx, s, id)
	}
	s.Puzzle.Rating += shifts[id].Points
	return nil
}

// ofTheme returns the puzzles of a theme, or all if it is empty.
func ofTheme(theme puzzle.Theme, shifts map[string]store.PuzzleShift) []puzzle.Puzzle {
	puzzles := slices.DeleteFunc(puzzle.All(), func(p puzzle.Puzzle) bool { return theme != "" && !p.Has(theme) })
	for i, p := range puzzles {
		puzzles[i].Rating += shifts[p.ID].Points
	}
	return puzzles
}

// gamesSearched is how many of a player's latest games can give a puzzle.
const gamesSearched = 40

// nextGame returns the ID of the next game whose puzzle is untried, or "".
func (p *Puzzles) nextGame(ctx context.Context, s *Sitting) (id string, err error) {
	games, err := p.store.ListMatching(ctx, s.Player, store.Filter{Variant: variant.Default().ID}, 0, gamesSearched)
	if err != nil {
		return "", err
	}
	next := slices.IndexFunc(games, func(g store.Game) bool { return g.ID == s.After }) + 1
	err = p.pool.Do(ctx, workers.ForAnalysis, variant.Default(), func(context.Context, engine.Engine) error {
		for _, g := range slices.Concat(games[next:], games[:next]) {
			if _, tried := s.Solver.Result(g.ID); tried {
				continue
			}
			if _, found := missedWin(&g, s.Player); found {
				id = g.ID
				break
			}
		}
		return nil
	})
	return id, err
}

func (p *Puzzles) findInGame(ctx context.Context, s *Sitting, id string) error {
	if !play.ValidID(id) {
		return refusal.NoPage
	}
	g, err := p.store.Load(ctx, id)
	if err != nil && !errors.Is(err, refusal.NoGame) {
		return err
	}
	if s.Puzzle, s.Game = missedWin(&g, s.Player); !s.Game {
		return refusal.NoPage
	}
	return nil
}

// missedWin keeps to finished games, so that it is no help in one that goes on.
func missedWin(g *store.Game, player string) (missed puzzle.Puzzle, found bool) {
	for side, seat := range g.Seats {
		if !found && seat.Player == player && g.Over() {
			missed, found = puzzle.MissedWin(g.Played(), engine.Side(side))
		}
	}
	missed.ID = g.ID
	return missed, found
}
