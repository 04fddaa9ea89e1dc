package ultimate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
	"example.com/uttt/engine/internal/search"
)

// NewEngine returns an engine for the standard rule. It takes its memory when it first
// searches: 18 MB of its own at most, and 40 MB of tables that all engines share.
func NewEngine() engine.Engine { return &player{} }

type player struct {
	rule     Rule
	searcher *search.Searcher
}

// Hard's nodes for a typical move, with and without vector instructions.
const (
	vectorBudget = 240_000
	plainBudget  = 24_000
)

func (*player) Budget() int {
	if nnet.Vectorised() {
		return vectorBudget
	}
	return plainBudget
}

// fullStrength returns the limits of an analysis, under which an endgame may cost more.
func (e *player) fullStrength() search.Limits {
	return search.Limits{Nodes: e.Budget(), Reserve: 2 * e.Budget()}
}

// hardLimits spends about the budget on an average move: less on a plain choice or in the
// opening, where nodes seldom change the result, and more on a close one late in the game.
func (e *player) hardLimits(b *bitboard.Board) search.Limits {
	// The limit doubles as eleven squares close, up to the middle game.
	const middleGame, doubling = 46, 11
	early := max(b.OpenSquares()-middleGame, 0)
	most := e.Budget() * 9 / 2 >> (early / doubling)
	return search.Limits{Nodes: most - most*(early%doubling)/(2*doubling), Thrifty: true}
}

func (e *player) search(ctx context.Context, b *bitboard.Board, limits search.Limits) search.Result {
	if e.searcher == nil {
		e.searcher = search.New(nnet.Shipped(b.Rule))
	}
	return e.searcher.Search(ctx, b, limits)
}

func (e *player) searchable(p engine.Position) (*bitboard.Board, error) {
	position, ok := p.(Position)
	if !ok {
		return nil, fmt.Errorf("the Ultimate engine cannot search a %T", p)
	}
	if position.Rule() != e.rule {
		return nil, errors.New("the position is under another rule than the engine's")
	}
	if position.board.Over() {
		return nil, engine.ErrGameOver
	}
	return &position.board, nil
}

func (e *player) Choose(ctx context.Context, p engine.Position, level engine.Level, seed uint64) (engine.Move, error) {
	b, err := e.searchable(p)
	if err != nil {
		return engine.Move{}, err
	}
	// Mixing in the position lets one seed serve for a whole game.
	random := rand.New(rand.NewPCG(seed, fingerprint(b)))
	moves := b.AppendMoves(nil)
	m := moves[0]
	if len(moves) > 1 {
		m = e.levelMove(ctx, b, moves, level, random)
	}
	return m.Public(p.Turn()), nil
}

func fingerprint(b *bitboard.Board) uint64 {
	hash := uint64(b.Required)
	for _, marks := range b.Marks {
		hash = (hash ^ uint64(marks[0])<<9 ^ uint64(marks[1])) * 0x9e3779b97f4a7c15
	}
	return hash
}

func (e *player) Analyse(ctx context.Context, p engine.Position, limits engine.Limits) (engine.Analysis, error) {
	b, err := e.searchable(p)
	if err != nil {
		return engine.Analysis{}, err
	}
	bounds := e.fullStrength()
	if limits.Nodes > 0 {
		bounds = search.Limits{Nodes: limits.Nodes}
	} else if limits.Time > 0 {
		bounds = search.Limits{Nodes: math.MaxInt}
	}
	bounds.Time, bounds.Lines = limits.Time, limits.Lines
	// A search by the clock is not repeatable anyway.
	bounds.Continue = limits.Time > 0
	result := e.search(ctx, b, bounds)

	analysis := engine.Analysis{Nodes: result.Nodes, Lines: make([]engine.Line, len(result.Lines))}
	for i, line := range result.Lines {
		moves, side := make([]engine.Move, len(line.Moves)), p.Turn()
		for ply, m := range line.Moves {
			moves[ply], side = m.Public(side), side.Other()
		}
		value := engine.Value{Chance: line.Score.Chance(b.Rule), Proven: line.Proven, Plies: line.Score.Plies()}
		analysis.Lines[i] = engine.Line{Moves: moves, Value: value}
	}
	return analysis, nil
}
