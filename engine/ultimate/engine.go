package ultimate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
)

// NewEngine returns an engine for Ultimate.
func NewEngine() engine.Engine { return &player{} }

// player is a plain alpha-beta search that counts boards and threats.
type player struct {
	nodes, limit int
	ctx          context.Context
}

const win = 10000

type rootMove struct {
	move  bitboard.Move
	score int
}

func (*player) Budget() int { return 300_000 }

func searchable(p engine.Position) (*bitboard.Board, error) {
	position, ok := p.(Position)
	if !ok {
		return nil, fmt.Errorf("the Ultimate engine cannot search a %T", p)
	}
	if position.board.Over() {
		return nil, engine.ErrGameOver
	}
	return &position.board, nil
}

func (e *player) Choose(ctx context.Context, p engine.Position, level engine.Level, seed uint64) (engine.Move, error) {
	b, err := searchable(p)
	if err != nil {
		return engine.Move{}, err
	}
	nodes, noise := e.Budget(), 5
	switch level {
	case engine.Easy:
		nodes, noise = 1, 150
	case engine.Medium:
		nodes, noise = 3000, 15
	}
	moves, random := e.rank(ctx, b, nodes), rand.New(rand.NewPCG(seed, uint64(b.OpenSquares())))
	for i := range moves {
		if max(moves[i].score, -moves[i].score) < win/2 {
			moves[i].score += random.IntN(noise)
		}
	}
	best := slices.MaxFunc(moves, func(a, b rootMove) int { return cmp.Compare(a.score, b.score) })
	return publicMove(best.move, p.Turn()), nil
}

func (e *player) Analyse(ctx context.Context, p engine.Position, limits engine.Limits) (engine.Analysis, error) {
	b, err := searchable(p)
	if err != nil {
		return engine.Analysis{}, err
	}
	nodes := cmp.Or(limits.Nodes, e.Budget())
	if limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.Time)
		defer cancel()
		nodes = cmp.Or(limits.Nodes, math.MaxInt)
	}
	moves := e.rank(ctx, b, nodes)
	analysis := engine.Analysis{Nodes: e.nodes}
	for _, m := range moves[:min(max(limits.Lines, 1), len(moves))] {
		value := engine.Value{Chance: 1 / (1 + math.Exp(-float64(m.score)/200))}
		if size := max(m.score, -m.score); size > win/2 {
			value = engine.Value{Chance: math.Round(value.Chance), Proven: true, Plies: win - size}
		}
		analysis.Lines = append(analysis.Lines, engine.Line{Moves: []engine.Move{publicMove(m.move, p.Turn())}, Value: value})
	}
	return analysis, nil
}

func (e *player) rank(ctx context.Context, b *bitboard.Board, nodes int) []rootMove {
	*e = player{ctx: ctx, limit: nodes}
	var ranked []rootMove
	for depth := range b.OpenSquares() {
		var moves []rootMove
		for _, m := range b.AppendMoves(nil) {
			next := b.After(m)
			moves = append(moves, rootMove{m, -e.search(&next, depth, 1, -win, win)})
		}
		if depth > 0 && e.nodes >= e.limit {
			break
		}
		ranked = moves
	}
	slices.SortStableFunc(ranked, func(a, b rootMove) int { return cmp.Compare(b.score, a.score) })
	return ranked
}

func (e *player) search(b *bitboard.Board, depth, ply, alpha, beta int) int {
	if e.nodes++; e.nodes%4096 == 0 && e.ctx.Err() != nil {
		e.limit = 0
	}
	switch {
	case b.Lost():
		return ply - win
	case b.Over():
		return 0
	case depth == 0 || e.nodes >= e.limit:
		return material(b, b.Side) - material(b, b.Side^1)
	}
	var buffer [bitboard.MaxMoves]bitboard.Move
	for _, m := range b.AppendMoves(buffer[:0]) {
		next := b.After(m)
		if alpha = max(alpha, -e.search(&next, depth-1, ply+1, -beta, -alpha)); alpha >= beta {
			break
		}
	}
	return alpha
}

func material(b *bitboard.Board, side uint8) int {
	score := 100*b.Won[side].Count() + 100*(b.Won[side].Completing()&^b.Closed).Count()
	for board, marks := range b.Marks {
		if !b.Closed.Has(board) && marks[side].Completing()&b.Empty(board) != 0 {
			score += 30
		}
	}
	return score
}
