// Package explorer says how games went on from a position: the site's public games,
// and the visitor's own. A position stands for its rotations and reflections too.
//
// Public games are counted as they finish. A player's own are read when they ask, so
// a game against the computer writes nothing here, and no undo, deletion or merge of
// players can leave them out of date.
package explorer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/symmetry"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/store"
)

const (
	// Depth is how many moves of a game are explored, counting each side's.
	Depth = 12
	// OwnGames is how many of a player's latest games are.
	OwnGames = 1000
)

// A Service is safe for concurrent use.
type Service struct{ store *store.Store }

// New returns a service.
func New(db *store.Store) *Service { return &Service{db} }

// A Line is a move from a position, with its mirror images, and how the games that played it ended.
type Line struct {
	Move engine.Move
	store.Tally
}

// Findings are the lines from a position, the most played first.
type Findings struct {
	// TooDeep is set for a position beyond [Depth].
	TooDeep bool
	Public  []Line
	// Own are by the side that the player held.
	Own [2][]Line
}

// Look explores the end of a history. player may be empty.
func (s *Service) Look(ctx context.Context, player string, h game.History) (f Findings, err error) {
	at := place{h.Variant(), symmetry.Of(h.Last()), marks(h)}
	if f.TooDeep = max(at.marks, h.Len()) >= Depth; f.TooDeep {
		return f, nil
	}
	if f.Public, err = s.public(ctx, at, h.Last()); err != nil || player == "" {
		return f, err
	}
	f.Own, err = s.own(ctx, at, player)
	return f, err
}

// A place is a position that is being explored.
type place struct {
	variant variant.Variant
	symmetry.Class
	// marks is the fewest moves that can lead to it.
	marks int
}

func marks(h game.History) int {
	taken := map[engine.Square]bool{}
	for _, m := range h.Variant().Start.Moves() {
		if h.Last().At(m.To) != engine.Empty {
			taken[m.To] = true
		}
	}
	return len(taken)
}

// lines turns the tallies of the representative's moves into the position's own.
func (at place) lines(tallies map[engine.Move]store.Tally) (lines []Line) {
	for m, tally := range tallies {
		lines = append(lines, Line{at.From(m)[0], tally})
	}
	slices.SortFunc(lines, func(a, b Line) int {
		return cmp.Or(b.Games()-a.Games(), cmp.Compare(a.Move.To, b.Move.To), cmp.Compare(a.Move.From, b.Move.From), cmp.Compare(a.Move.Mark, b.Move.Mark))
	})
	return lines
}

func (s *Service) own(ctx context.Context, at place, player string) (lines [2][]Line, err error) {
	openings, err := s.store.OwnOpenings(ctx, player, at.variant.ID, OwnGames)
	if err != nil {
		return lines, err
	}
	tallies := [2]map[engine.Move]store.Tally{{}, {}}
	for _, o := range openings {
		moves := strings.Fields(o.Moves)
		h, err := game.Replay(at.variant, "", strings.Join(moves[:min(len(moves), o.Played, Depth)], " "))
		if err != nil {
			return lines, damaged(err)
		}
		for _, m := range at.movesIn(h) {
			for side, held := range o.Held {
				if held {
					tallies[side][m] = tallies[side][m].Plus(o.Result, 1)
				}
			}
		}
	}
	return [2][]Line{at.lines(tallies[0]), at.lines(tallies[1])}, nil
}

// movesIn returns the representative's moves that a game played from the place. Only
// where pieces move can it have been there more than once.
func (at place) movesIn(h game.History) (moves []engine.Move) {
	for ply := at.marks; ply < h.Len(); ply++ {
		if c := symmetry.Of(h.Position(ply)); c.Key == at.Key && !slices.Contains(moves, c.To(h.Move(ply))) {
			moves = append(moves, c.To(h.Move(ply)))
		}
		if h.Move(ply).From == engine.NoSquare {
			break
		}
	}
	return moves
}
