package ultimate_test

import (
	"slices"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

// A mover gives a move in a position, or "" to give up.
type mover func(engine.Position) string

func atLevel(t *testing.T, e engine.Engine, level engine.Level, seed uint64) mover {
	return func(p engine.Position) string { return choose(t, e, p, level, seed) }
}

// byHeart plays a line whatever the replies, until its next move is illegal.
func byHeart(line []string) mover {
	return func(p engine.Position) string {
		if len(line) == 0 {
			return ""
		}
		text := line[0]
		line = line[1:]
		if m, err := p.ParseMove(text); err != nil || !slices.Contains(p.Moves(), m) {
			return ""
		}
		return text
	}
}

// contest plays a game in which a has a side, and returns a's moves and the outcome.
func contest(t *testing.T, a mover, side engine.Side, b mover) (line []string, outcome engine.Outcome) {
	var p engine.Position = ultimate.Start()
	for p.Outcome() == engine.Ongoing {
		if p.Turn() != side {
			p = play(t, p, b(p))
			continue
		}
		move := a(p)
		if move == "" {
			break
		}
		line, p = append(line, move), play(t, p, move)
	}
	return line, p.Outcome()
}

// The exact steps take thousands of games, and are in docs/ladder.md.
func TestEachCheapRungOutscoresTheOneBelow(t *testing.T) {
	const games = 100
	e := ultimate.NewEngine()
	for rung := 2; rung < engine.Rungs; rung++ {
		lead := 0
		for seed := range uint64(games) {
			side := engine.Side(seed % 2)
			switch _, outcome := contest(t, atLevel(t, e, engine.RungLevel(rung), seed), side, atLevel(t, e, engine.RungLevel(rung-1), ^seed)); outcome {
			case side.Wins():
				lead++
			case side.Other().Wins():
				lead--
			}
		}
		if lead < games/10 || lead > games*9/10 {
			t.Errorf("rung %d leads the one below by %d in %d games", rung, lead, games)
		}
	}
}

func TestAWinningLineSeldomWinsAgain(t *testing.T) {
	const replays = 50
	e := ultimate.NewEngine()
	expert := func(p engine.Position) string {
		return p.FormatMove(analyse(t, e, p, engine.Limits{Nodes: 10_000}).Best())
	}
	for _, level := range levels[:engine.Rungs-1] {
		for side := range engine.Side(2) {
			var line []string
			seed := uint64(0)
			for outcome := engine.Ongoing; outcome != side.Wins(); {
				if seed++; seed > 100 {
					t.Fatalf("side %d found no win against %v", side, level)
				}
				line, outcome = contest(t, expert, side, atLevel(t, e, level, seed))
			}
			var wins []uint64
			for other := seed; other <= seed+replays; other++ {
				if _, outcome := contest(t, byHeart(line), side, atLevel(t, e, level, other)); outcome == side.Wins() {
					wins = append(wins, other)
				}
			}
			if !slices.Contains(wins, seed) || len(wins) > 1+replays/10 {
				t.Errorf("%v beats %v with seed %d, and when replayed with %v", line, level, seed, wins)
			}
		}
	}
}

// A win against Hard takes too long to find, but any would have to get this far.
func TestHardLeavesAMemorisedLineInTheOpening(t *testing.T) {
	const moves, replays = 6, 4
	e := ultimate.NewEngine()
	for side := range engine.Side(2) {
		left := moves
		opener := func(p engine.Position) string {
			if left--; left < 0 {
				return ""
			}
			return p.FormatMove(analyse(t, e, p, engine.Limits{Nodes: 10_000}).Best())
		}
		line, _ := contest(t, opener, side, atLevel(t, e, engine.Hard, 0))
		followed := 0
		for seed := range uint64(replays) {
			if again, _ := contest(t, byHeart(line), side, atLevel(t, e, engine.Hard, 1+seed)); len(again) == moves {
				followed++
			}
		}
		if followed == replays {
			t.Errorf("Hard follows %v with every seed", line)
		}
	}
}
