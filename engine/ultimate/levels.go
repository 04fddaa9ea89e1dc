package ultimate

import (
	"context"
	"math/rand/v2"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/search"
)

// easyMove plays like a beginner who knows noughts and crosses. It looks at the
// small board alone, never at where a square sends the opponent, and now and then
// overlooks even a line there. It does see a move that wins the game.
func easyMove(b *bitboard.Board, moves []bitboard.Move, random *rand.Rand) bitboard.Move {
	if m := b.WinningMove(); m != bitboard.NoMove {
		return m
	}
	const seesWin, seesBlock, seesPair = 0.5, 0.3, 0.1
	wins, blocks, pairs := random.Float64() < seesWin, random.Float64() < seesBlock, random.Float64() < seesPair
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
// it sends the opponent, and plays as Easy would.
func (e *player) mediumMove(ctx context.Context, b *bitboard.Board, moves []bitboard.Move, random *rand.Rand) bitboard.Move {
	const lapses, spread = 0.07, 80
	if random.Float64() < lapses {
		return easyMove(b, moves, random)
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
