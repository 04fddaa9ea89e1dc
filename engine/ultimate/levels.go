package ultimate

import (
	"cmp"
	"context"
	"math/rand/v2"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/search"
)

// A style is how one rung of the ladder plays.
type style struct {
	// lapses is the share of moves on which it forgets where it sends the opponent,
	// and plays what it sees in the small board.
	lapses float64
	sees   attention
	// nodes is how far it searches on the other moves. With none it judges by eye,
	// which is the net's first impression.
	nodes int
	// spread is how far it may misjudge a move. Ten is about a point of win chance.
	spread search.Score
}

// attention holds the chances of noticing a square that wins the small board, one
// that blocks the opponent there, and one that makes two in a row.
type attention struct{ win, block, pair float64 }

var alert = attention{1, 1, 1}

// wholeBudget stands for the nodes of a search at full strength.
const wholeBudget = -1

// styles is the ladder, by rung. After a change here or to the net, measure its
// steps again as docs/ladder.md says.
var styles = [1 + engine.Rungs]style{
	1:  {lapses: 1, sees: attention{0.33, 0, 0}},
	2:  {lapses: 1, sees: attention{0.75, 0.3, 0.1}},
	3:  {lapses: 0.7, sees: attention{0.9, 0.5, 0.3}, spread: 150},
	4:  {lapses: 0.35, sees: alert, spread: 120},
	5:  {lapses: 0.1, sees: alert, spread: 100},
	6:  {lapses: 0.03, sees: alert, nodes: 100, spread: 100},
	7:  {nodes: 300, spread: 70},
	8:  {nodes: 1_200, spread: 50},
	9:  {nodes: 6_000, spread: 30},
	10: {nodes: wholeBudget, spread: 12},
}

// levelMove chooses among moves as a level does. Anything else plays as Hard.
func (e *player) levelMove(ctx context.Context, b *bitboard.Board, moves []bitboard.Move, level engine.Level, random *rand.Rand) bitboard.Move {
	s := styles[cmp.Or(level.Rung(), engine.Rungs)]
	if random.Float64() < s.lapses {
		return localMove(b, moves, s.sees, random)
	}
	limits := search.Limits{Nodes: s.nodes}
	if s.nodes == wholeBudget {
		limits = e.hardLimits(b)
	}
	limits.Spread, limits.Seed = s.spread, random.Uint64()
	return e.search(ctx, b, limits).Lines[0].Moves[0]
}

// localMove plays noughts and crosses in the small board and ignores the rest,
// except that it always sees a move that wins the game.
func localMove(b *bitboard.Board, moves []bitboard.Move, sees attention, random *rand.Rand) bitboard.Move {
	if m := b.WinningMove(); m != bitboard.NoMove {
		return m
	}
	wins, blocks, pairs := random.Float64() < sees.win, random.Float64() < sees.block, random.Float64() < sees.pair
	best, bestAppeal := moves[0], 0.0
	for _, m := range moves {
		own, other := b.Marks[m.Board()][b.Side], b.Marks[m.Board()][b.Side^1]
		appeal := random.Float64()
		switch {
		case wins && own.Completing().Has(m.Square()):
			appeal += 3
		case blocks && other.Completing().Has(m.Square()):
			appeal += 2
		case pairs && (own|bitboard.Bit(m.Square())).Completing()&^own.Completing()&^other != 0:
			appeal++
		}
		if appeal > bestAppeal {
			best, bestAppeal = m, appeal
		}
	}
	return best
}
