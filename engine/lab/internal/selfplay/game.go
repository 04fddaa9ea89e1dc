package selfplay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/search"
)

// A Game runs from the empty board to its end.
type Game struct {
	Rule  bitboard.Rule
	Turns []Turn
}

// A Turn is a move and what the search made of the position before it.
type Turn struct {
	Move bitboard.Move
	// Random says that the move was drawn by lot, so the rest of the game says
	// nothing about the position.
	Random bool
	// Score is for the side to move.
	Score search.Score
}

// Positions yields the position before each turn, with the turn's index.
func (g Game) Positions() iter.Seq2[int, bitboard.Board] {
	return func(yield func(int, bitboard.Board) bool) {
		b := bitboard.Board{Rule: g.Rule}
		for i, turn := range g.Turns {
			if !yield(i, b) {
				return
			}
			b.Play(turn.Move)
		}
	}
}

// Result returns the score of the side that moved last: 1, ½ or 0.
func (g Game) Result() float64 {
	b := bitboard.Board{Rule: g.Rule}
	for _, turn := range g.Turns {
		b.Play(turn.Move)
	}
	return float64(1-b.Result()) / 2
}

// A shard is the magic string of its rule and then games. A game is a byte that counts its
// turns, and for each the move, 1 if it was random, and a little-endian score.
var shardMagics = []string{bitboard.Standard: "UTTT-GAMES-1", bitboard.MostBoards: "UTTT-COUNT-1"}

const turnBytes = 4

// encode needs at least one game, and all under one rule.
func encode(games []Game) []byte {
	data := []byte(shardMagics[games[0].Rule])
	for _, g := range games {
		data = append(data, byte(len(g.Turns)))
		for _, turn := range g.Turns {
			var random byte
			if turn.Random {
				random = 1
			}
			data = binary.LittleEndian.AppendUint16(append(data, byte(turn.Move), random), uint16(turn.Score))
		}
	}
	return data
}

func decode(data []byte) ([]Game, error) {
	rule := slices.IndexFunc(shardMagics, func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) })
	if rule < 0 {
		return nil, errors.New("not a file of self-play games")
	}
	var games []Game
	var legal [bitboard.MaxMoves]bitboard.Move
	for data = data[len(shardMagics[rule]):]; len(data) > 0; {
		g := make([]Turn, data[0])
		if data = data[1:]; len(data) < len(g)*turnBytes {
			return nil, fmt.Errorf("game %d is cut short", len(games)+1)
		}
		var b bitboard.Board
		for i := range g {
			g[i] = Turn{bitboard.Move(data[0]), data[1] != 0, search.Score(int16(binary.LittleEndian.Uint16(data[2:])))}
			if !slices.Contains(b.AppendMoves(legal[:0]), g[i].Move) {
				return nil, fmt.Errorf("move %d of game %d is illegal", i+1, len(games)+1)
			}
			b.Play(g[i].Move)
			data = data[turnBytes:]
		}
		if !b.Over() {
			return nil, fmt.Errorf("game %d is unfinished", len(games)+1)
		}
		games = append(games, Game{bitboard.Rule(rule), g})
	}
	return games, nil
}

// ReadShard returns the games in a file that [Run] wrote.
func ReadShard(name string) ([]Game, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	games, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return games, nil
}
