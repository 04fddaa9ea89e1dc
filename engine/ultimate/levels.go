package ultimate

import (
	"context"
	"math/rand/v2"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/search"
)

// attention holds the chances of noticing a square that wins the small board, one
// that blocks the opponent there, and one that makes two in a row.
type attention struct{ win, block, pair float64 }

// easyMove plays like a beginner, who never looks at where a square sends the
// opponent, and often overlooks a line in the small board too.
func easyMove(b *bitboard.Board, moves []bitboard.Move, random *rand.Rand) bitboard.Move {
	return localMove(b, moves, attention{win: 0.5, block: 0.25, pair: 0.1}, random)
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

// mediumMove plays like a club player in a hurry. It judges by eye, which is the
// net with no search, and misjudges a little. Sometimes it forgets to look where
// it sends the opponent, and takes what looks best in the small board.
func (e *player) mediumMove(ctx context.Context, b *bitboard.Board, moves []bitboard.Move, random *rand.Rand) bitboard.Move {
	const lapses, spread = 0.12, 100
	if random.Float64() < lapses {
		return localMove(b, moves, attention{win: 1, block: 1, pair: 1}, random)
	}
	return e.search(ctx, b, search.Limits{Spread: spread, Seed: random.Uint64()}).Lines[0].Moves[0]
}

// hardMove searches at full strength, and varies among moves that are within
// about a point of win chance.
func (e *player) hardMove(ctx context.Context, b *bitboard.Board, random *rand.Rand) bitboard.Move {
	limits := e.fullStrength()
	limits.Spread, limits.Seed = 12, random.Uint64()
	return e.search(ctx, b, limits).Lines[0].Moves[0]
}
