// Package audit checks what the Ultimate engine claims, on games that it plays
// against itself there and then.
package audit

import (
	"context"
	"math/rand/v2"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/ultimate"
)

// Config describes the games.
type Config struct {
	Rule  bitboard.Rule
	Games int
	// Nodes is the budget for a move, or zero for Hard's.
	Nodes int
	Seed  uint64
	// Progress is called after each game with the number played.
	Progress func(games int)
}

// A turn is a position with what the engine made of it.
type turn struct {
	position ultimate.Position
	value    engine.Value
}

// Games open with so many random moves, which gives close and lopsided ones.
const minOpening, maxOpening = 4, 16

// eachGame plays the games, and visits the turns after the opening with the outcome.
func eachGame(ctx context.Context, e engine.Engine, c Config, visit func([]turn, engine.Outcome) error) error {
	for game := range c.Games {
		// The complement keeps these games apart from self-play with the same seed.
		random := rand.New(rand.NewPCG(c.Seed, ^uint64(game)))
		var p engine.Position = ultimate.Rule(c.Rule).Start()
		var turns []turn
		for opening := minOpening + random.IntN(maxOpening-minOpening+1); p.Outcome() == engine.Ongoing; opening-- {
			moves := p.Moves()
			m := moves[random.IntN(len(moves))]
			if opening <= 0 {
				analysis, err := e.Analyse(ctx, p, engine.Limits{Nodes: c.Nodes})
				if err != nil {
					return err
				}
				m, turns = analysis.Best(), append(turns, turn{p.(ultimate.Position), analysis.Lines[0].Value})
			}
			p, _ = p.Play(m) // The move is legal.
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := visit(turns, p.Outcome()); err != nil {
			return err
		}
		c.Progress(game + 1)
	}
	return nil
}
