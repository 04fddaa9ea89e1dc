// Package selfplay lets the Ultimate search play itself, and stores the games
// with the score of every position.
package selfplay

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
	"example.com/uttt/engine/internal/search"
	"example.com/uttt/engine/lab/internal/atomicfile"
)

// Style says how games are played.
type Style struct {
	Rule bitboard.Rule
	// Nodes is the budget for a move.
	Nodes int
	// Explore is the share of moves, after the opening, that are drawn by lot.
	// A side that is well ahead draws four times as often, which keeps games close.
	Explore float64
}

const (
	// Every game opens with 1 to maxOpening random moves.
	maxOpening = 8
	wellAhead  = nnet.Logit
	shardGames = 1000
)

// Play returns one game, which depends only on the net, the style and random.
// It is worthless if ctx ends first.
func Play(ctx context.Context, s *search.Searcher, style Style, random *rand.Rand) Game {
	game, b := Game{Rule: style.Rule}, bitboard.Board{Rule: style.Rule}
	for opening := 1 + random.IntN(maxOpening); !b.Over(); {
		best := s.Search(ctx, &b, search.Limits{Nodes: style.Nodes, Continue: true}).Lines[0]
		turn, explore := Turn{Move: best.Moves[0], Score: best.Score}, style.Explore
		if best.Score > wellAhead {
			explore *= 4
		}
		if len(game.Turns) < opening || !best.Score.Decisive() && random.Float64() < explore {
			moves := b.AppendMoves(nil)
			turn.Move = moves[random.IntN(len(moves))]
			turn.Random = turn.Move != best.Moves[0]
		}
		game.Turns = append(game.Turns, turn)
		b.Play(turn.Move)
	}
	return game
}

// Config describes a run.
type Config struct {
	Style
	Net   *nnet.Net
	Dir   string
	Games int
	Seed  uint64
}

// Run writes games to shards in a folder and reports its progress. It skips the
// shards that are there already, so an interrupted run can be started again.
func Run(ctx context.Context, c Config, progress io.Writer) error {
	if err := os.MkdirAll(c.Dir, 0o755); err != nil {
		return err
	}
	s, start, positions := search.New(c.Net), time.Now(), 0
	for first := 0; first < c.Games; first += shardGames {
		last := min(first+shardGames, c.Games)
		name := filepath.Join(c.Dir, fmt.Sprintf("%d-%07d.games", c.Seed, first))
		if done, err := ReadShard(name); err == nil && len(done) > 0 && done[0].Rule != c.Rule {
			return fmt.Errorf("%s holds games of another variant", name)
		} else if len(done) >= last-first {
			continue
		}
		var games []Game
		for i := first; i < last; i++ {
			game := Play(ctx, s, c.Style, rand.New(rand.NewPCG(c.Seed, uint64(i))))
			if err := ctx.Err(); err != nil {
				return err
			}
			games, positions = append(games, game), positions+len(game.Turns)
		}
		if err := atomicfile.Write(name, encode(games)); err != nil {
			return err
		}
		fmt.Fprintf(progress, "%d of %d games, %d new positions, %.0f a second\n",
			last, c.Games, positions, float64(positions)/time.Since(start).Seconds())
	}
	return nil
}

// ReadDir returns the games of every shard in a folder.
func ReadDir(dir string) ([]Game, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var games []Game
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".games" {
			continue
		}
		shard, err := ReadShard(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		games = append(games, shard...)
	}
	if len(games) == 0 {
		return nil, fmt.Errorf("%s holds no games", dir)
	}
	return games, nil
}
