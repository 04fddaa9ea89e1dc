// Package mine finds puzzles in games that the engine plays against itself.
package mine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

// Config says how much to look for.
type Config struct {
	// Each is the number of puzzles wanted for each goal, and Games the most to play.
	Each, Games int
	Seed        uint64
}

// goals are holding the draw, and winning in 1 to 6.
const goals = 7

type miner struct {
	Config
	engine  engine.Engine
	random  *rand.Rand
	seen    map[ultimate.Position]bool
	counts  [goals]int
	puzzles []puzzle
}

// Run writes puzzles to out in the format of engine/puzzle, the easiest first.
// If it is interrupted or runs out of games, it writes what it has and says so.
func Run(ctx context.Context, config Config, out, log io.Writer) error {
	m := miner{Config: config, engine: ultimate.NewEngine(), random: rand.New(rand.NewPCG(config.Seed, 0)), seen: map[ultimate.Position]bool{}}
	var err error
	for games := 1; err == nil && len(m.puzzles) < goals*m.Each; games++ {
		if games > m.Games {
			err = fmt.Errorf("%d games held only %d puzzles", m.Games, len(m.puzzles))
			break
		}
		if err = m.mineGame(ctx); games%50 == 0 || len(m.puzzles) == goals*m.Each {
			fmt.Fprintf(log, "\r%d games: %d draws, wins in 1 to 6 %v", games, m.counts[0], m.counts[1:])
		}
	}
	fmt.Fprintln(log)
	slices.SortStableFunc(m.puzzles, func(a, b puzzle) int { return cmp.Compare(a.rating, b.rating) })
	for _, p := range m.puzzles {
		if _, err := fmt.Fprintln(out, p); err != nil {
			return err
		}
	}
	return err
}

// mineGame takes at most one puzzle from a game, so that no two are steps of the
// same combination. It prefers the goal that has the fewest.
func (m *miner) mineGame(ctx context.Context) error {
	positions, err := m.playGame(ctx)
	if err != nil {
		return err
	}
	var candidates []puzzle
	for _, p := range positions {
		if winIn, ok := likelyGoal(p); ok && m.counts[winIn] < m.Each && !m.seen[p.Canonical()] {
			candidates = append(candidates, puzzle{position: p, winIn: winIn})
		}
	}
	slices.SortStableFunc(candidates, func(a, b puzzle) int { return cmp.Compare(m.counts[a.winIn], m.counts[b.winIn]) })
	for _, p := range candidates {
		if p.prove(ctx, m.engine) {
			m.puzzles, m.seen[p.position.Canonical()] = append(m.puzzles, p), true
			m.counts[p.winIn]++
			break
		}
	}
	return ctx.Err()
}

// playGame returns the positions of a game at Medium, which errs as people do,
// after a random opening.
func (m *miner) playGame(ctx context.Context) ([]ultimate.Position, error) {
	const opening = 4
	var positions []ultimate.Position
	for p := engine.Position(ultimate.Start()); p.Outcome() == engine.Ongoing; {
		positions = append(positions, p.(ultimate.Position))
		moves := p.Moves()
		move := moves[m.random.IntN(len(moves))]
		var err error
		if len(positions) > opening {
			move, err = m.engine.Choose(ctx, p, engine.Medium, m.random.Uint64())
		}
		if err == nil {
			p, err = p.Play(move)
		}
		if err != nil {
			return nil, err
		}
	}
	return positions, nil
}
