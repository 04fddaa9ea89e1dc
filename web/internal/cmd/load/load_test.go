package main

import (
	"errors"
	"strings"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// The trials run in miniature, where only their timing may fall short.
func TestTrials(t *testing.T) {
	program, err := build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, args := range []string{
		"steady --players 10 --duration 1s --interval 600ms",
		"crowd --players 8 --duration 300ms --interval 100ms",
		"cost --players 2 --duration 300ms --interval 100ms",
		"moves --players 2 --duration 300ms",
		"scale --players 2 --games 200 --duration 100ms",
		"flood --players 20 --duration 500ms",
		"fair --players 1",
		"rooms --rooms 1 --players 5 --rounds 2 --interval 10ms",
		"kill --players 4 --rounds 2",
		"node --players 4 --rounds 1",
		"postgres --players 4 --rounds 2",
	} {
		t.Run(args, func(t *testing.T) {
			words := strings.Fields(args)
			if trials[words[0]].defaults.postgres {
				pgtest.Shared(t) // or skip
			}
			if err := run(t.Context(), append(words, "--uttt", program, "--release", program), t.Output()); err != nil && !errors.Is(err, errMissed) {
				t.Error(err)
			}
		})
	}
}

func TestAuditCatchesLostAndUnexplainedMoves(t *testing.T) {
	replay := func(moves string) game.History {
		h, err := game.Replay(variant.Default(), "", moves)
		if err != nil {
			t.Fatal(err)
		}
		return h
	}
	doubtful := new(replay("5-5 5-1 1-2").Move(2))
	for _, c := range []struct {
		stored   string
		level    engine.Level
		doubtful *engine.Move
		fine     bool
	}{
		{"5-5 5-1", friend, nil, true},
		{"5-5 5-1", friend, doubtful, true},
		{"5-5 5-1 1-2", friend, doubtful, true},
		{"5-5 5-1 1-2 2-2", engine.Easy, doubtful, true},
		{"5-5", friend, doubtful, false},
		{"5-5 5-2", friend, nil, false},
		{"5-5 5-1 1-2", friend, nil, false},
		{"5-5 5-1 1-3", friend, doubtful, false},
		{"5-5 5-1 1-2 2-2", friend, doubtful, false},
		{"5-5 5-1 1-2 2-2 2-3", engine.Easy, doubtful, false},
	} {
		known := table{known: replay("5-5 5-1"), level: c.level}
		if known.explains(replay(c.stored), c.doubtful) != c.fine {
			t.Errorf("%+v", c)
		}
	}
}

func TestPercentile(t *testing.T) {
	var all timings
	for i := range 200 {
		all.all = append(all.all, time.Duration(200-i))
	}
	if median, p99, worst := all.percentile(50), all.percentile(99), all.percentile(100); median != 100 || p99 != 198 || worst != 200 {
		t.Error(median, p99, worst)
	}
}
