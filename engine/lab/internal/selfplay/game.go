package selfplay

import (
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
type Game []Turn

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
		var b bitboard.Board
		for i, turn := range g {
			if !yield(i, b) {
				return
			}
			b.Play(turn.Move)
		}
	}
}

// Result returns the score of the side that moved last: 1 or ½.
func (g Game) Result() float64 {
	var b bitboard.Board
	for _, turn := range g {
		b.Play(turn.Move)
	}
	if b.Lost() {
		return 1
	}
	return 0.5
}

// A shard is the magic string and then games. A game is a byte that counts its
// turns, and for each the move, 1 if it was random, and a little-endian score.
const (
	shardMagic = "UTTT-GAMES-1"
	turnBytes  = 4
)

func encode(games []Game) []byte {
	data := []byte(shardMagic)
	for _, g := range games {
		data = append(data, byte(len(g)))
		for _, turn := range g {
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
	if len(data) < len(shardMagic) || string(data[:len(shardMagic)]) != shardMagic {
		return nil, errors.New("not a file of self-play games")
	}
	var games []Game
	var legal [bitboard.MaxMoves]bitboard.Move
	for data = data[len(shardMagic):]; len(data) > 0; {
		g := make(Game, data[0])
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
		games = append(games, g)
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
