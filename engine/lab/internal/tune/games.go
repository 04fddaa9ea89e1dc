// Package tune learns Gomoku's weights from the engine's own games.
package tune

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"example.com/uttt/engine"
	"example.com/uttt/engine/grid"
	"example.com/uttt/engine/internal/gomoku"
	"example.com/uttt/engine/internal/meter"
)

// A game is the record of one game of self-play.
type game struct {
	Moves []engine.Square `json:"moves"`
	// Chances holds the search's verdict, in thousandths for the mover, on each
	// move after the random opening.
	Chances []int `json:"chances"`
}

// longest is the ply at which a game is given up, since little happens later.
const longest = 90

// play returns a game with so many nodes a move.
func play(ctx context.Context, s *gomoku.Searcher, nodes int, random *rand.Rand) (g game, err error) {
	p, moves, err := evenOpening(ctx, s, nodes/4, random)
	g.Moves = moves
	for err == nil && p.Outcome() == engine.Ongoing && len(g.Moves) < longest {
		best := s.Analyse(meter.New(ctx, nodes), p, 1)[0]
		g.Moves = append(g.Moves, best.Moves[0].To)
		g.Chances = append(g.Chances, int(math.Round(1000*best.Value.Chance)))
		p, err = p.Play(best.Moves[0])
	}
	return g, err
}

// evenOpening scatters stones over some part of the board. Most ways to do so
// decide the game, so it takes the most even of a few.
func evenOpening(ctx context.Context, s *gomoku.Searcher, nodes int, random *rand.Rand) (best engine.Position, moves []engine.Square, err error) {
	const tries = 6
	least := 1.0
	for range tries {
		side := 4 + random.IntN(gomoku.Size-3)
		corner := random.IntN(gomoku.Size-side+1)*gomoku.Size + random.IntN(gomoku.Size-side+1)
		var p engine.Position = grid.Gomoku.Start()
		var squares []engine.Square
		for _, i := range random.Perm(side * side)[:1+random.IntN(8)] {
			square := engine.Square(corner + i/side*gomoku.Size + i%side)
			if p, err = p.Play(engine.Place(square, p.Turn().Mark())); err != nil {
				return nil, nil, err
			}
			squares = append(squares, square)
		}
		if lean := math.Abs(s.Analyse(meter.New(ctx, nodes), p, 1)[0].Value.Chance - 0.5); lean < least {
			best, moves, least = p, squares, lean
		}
	}
	return best, moves, nil
}

// check refuses a record that is not of a game.
func (g game) check() (err error) {
	if len(g.Chances) > len(g.Moves) {
		return errors.New("it has more chances than moves")
	}
	var p engine.Position = grid.Gomoku.Start()
	for _, square := range g.Moves {
		if p, err = p.Play(engine.Place(square, p.Turn().Mark())); err != nil {
			return err
		}
	}
	return nil
}
