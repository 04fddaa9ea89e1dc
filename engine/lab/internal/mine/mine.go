// Package mine finds puzzles in games that the engine plays against itself.
package mine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

// Config says how much to look for.
type Config struct {
	// Each is the number of puzzles wanted for each goal, and Games the most to play.
	Each, Games int
	Seed        uint64
	// Keep is a collection to add to. Its puzzles count towards Each.
	Keep string
}

// goals are holding the draw, and winning in 1 to 6.
const goals = 7

type miner struct {
	Config
	engine  engine.Engine
	random  *rand.Rand
	seen    map[ultimate.Position]bool
	counts  [goals]int
	entries []entry
}

// An entry is a line of the collection.
type entry struct {
	line   string
	rating int
}

// Run writes puzzles to out in the format of engine/puzzle, the easiest first.
// If it is interrupted or runs out of games, it writes what it has and says so.
func Run(ctx context.Context, config Config, out, log io.Writer) error {
	m := miner{Config: config, engine: ultimate.NewEngine(), random: rand.New(rand.NewPCG(config.Seed, 0)), seen: map[ultimate.Position]bool{}}
	for line := range strings.Lines(config.Keep) {
		if err := m.add(strings.TrimSpace(line)); err != nil {
			return fmt.Errorf("line %d of the collection to keep: %w", len(m.entries)+1, err)
		}
	}
	var err error
	for games := 1; err == nil && m.wantsMore(); games++ {
		if games > m.Games {
			err = fmt.Errorf("after %d games there are only %d puzzles", m.Games, len(m.entries))
			break
		}
		if err = m.mineGame(ctx); games%50 == 0 || !m.wantsMore() {
			fmt.Fprintf(log, "\r%d games: %d draws, wins in 1 to 6 %v", games, m.counts[0], m.counts[1:])
		}
	}
	fmt.Fprintln(log)
	slices.SortStableFunc(m.entries, func(a, b entry) int { return cmp.Compare(a.rating, b.rating) })
	for _, e := range m.entries {
		if _, err := fmt.Fprintln(out, e.line); err != nil {
			return err
		}
	}
	return err
}

func (m *miner) wantsMore() bool { return slices.Min(m.counts[:]) < m.Each }

// add takes a line into the collection.
func (m *miner) add(line string) error {
	text, rest, _ := strings.Cut(line, "\t")
	position, err := ultimate.ParsePosition(text)
	if err != nil {
		return err
	}
	var winIn, rating uint
	if _, err := fmt.Sscan(rest, &winIn, &rating); err != nil || winIn >= goals {
		return errors.New("a goal from 0 to 6 and a rating must follow the position")
	}
	m.entries, m.seen[position.Canonical()] = append(m.entries, entry{line, int(rating)}), true
	m.counts[winIn]++
	return nil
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
			return m.add(p.String())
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
