package selfplay

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
	"example.com/uttt/engine/internal/search"
)

func TestRunResumesWithTheSameGames(t *testing.T) {
	c := Config{Style: Style{Nodes: 1, Explore: 0.1}, Net: nnet.Shipped(bitboard.Standard), Dir: t.TempDir(), Games: shardGames + 5, Seed: 3}
	run := func() ([]Game, string) {
		var progress strings.Builder
		if err := Run(t.Context(), c, &progress); err != nil {
			t.Fatal(err)
		}
		games, err := ReadDir(c.Dir)
		if err != nil || len(games) != c.Games {
			t.Fatalf("read %d games: %v", len(games), err)
		}
		return games, progress.String()
	}
	first, _ := run()
	if err := os.Remove(filepath.Join(c.Dir, "3-0001000.games")); err != nil {
		t.Fatal(err)
	}
	again, progress := run()
	if !reflect.DeepEqual(first, again) || strings.Count(progress, "\n") != 1 {
		t.Errorf("the second run differs, or did more than one shard: %q", progress)
	}
	if reflect.DeepEqual(first[0], first[1]) {
		t.Error("two games are the same")
	}
}

func TestGamesKeepTheirRule(t *testing.T) {
	style := Style{Rule: bitboard.MostBoards, Nodes: 1}
	c := Config{Style: style, Net: nnet.Shipped(style.Rule), Dir: t.TempDir(), Games: 300}
	if err := Run(t.Context(), c, io.Discard); err != nil {
		t.Fatal(err)
	}
	games, err := ReadDir(c.Dir)
	if err != nil || !slices.ContainsFunc(games, func(g Game) bool { return g.Result() == 0 }) {
		t.Errorf("no last mover loses on the count in %d games: %v", len(games), err)
	}
	c.Rule = bitboard.Standard
	if err := Run(t.Context(), c, io.Discard); err == nil || !strings.Contains(err.Error(), "another variant") {
		t.Errorf("going on under another rule gives %v", err)
	}
}

func oneGame(tb testing.TB) []byte {
	return encode([]Game{Play(tb.Context(), search.New(nnet.Shipped(bitboard.Standard)), Style{Nodes: 100}, rand.New(rand.NewPCG(1, 2)))})
}

func TestDecodeNamesTheDamage(t *testing.T) {
	shard := oneGame(t)
	for want, data := range map[string][]byte{
		"not a file of self-play games": shard[1:],
		"game 1 is cut short":           shard[:len(shard)-1],
		"game 2 is unfinished":          append(bytes.Clone(shard), 0),
		"move 1 of game 2 is illegal":   append(bytes.Clone(shard), 1, 0x99, 0, 0, 0),
	} {
		if _, err := decode(data); err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(oneGame(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		games, err := decode(data)
		if err != nil || len(games) == 0 {
			return
		}
		if again, err := decode(encode(games)); err != nil || !reflect.DeepEqual(again, games) {
			t.Errorf("%v reads back as %v, %v", games, again, err)
		}
	})
}
