package pairing

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/uttt/engine"
)

func TestArena(t *testing.T) {
	bouts := []Bout{{Board{1, 2}, 1, engine.FirstWins}, {Board{3, 4}, 1, engine.FirstWins}}
	for name, c := range map[string]struct {
		waiting   []Entrant
		impatient bool
		want      []Board
	}{
		"one waits":                    {[]Entrant{1}, true, nil},
		"two who just met wait":        {[]Entrant{1, 2}, false, nil},
		"and then change sides":        {[]Entrant{1, 2}, true, []Board{{2, 1}}},
		"a third parts them":           {[]Entrant{1, 2, 5}, false, []Board{{5, 1}}},
		"the last to come is left out": {[]Entrant{2, 3, 1}, true, []Board{{2, 3}}},
		"winners meet":                 {[]Entrant{1, 2, 3, 4}, true, []Board{{1, 3}, {2, 4}}},
	} {
		if got := PairArena(c.waiting, bouts, func(Entrant) bool { return c.impatient }); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestArenaLeavesNobodyIdleWhoCouldPlay(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	var bouts []Bout
	for round := range 300 {
		waiting := fieldOf(12)
		random.Shuffle(len(waiting), func(i, j int) { waiting[i], waiting[j] = waiting[j], waiting[i] })
		waiting = waiting[:3+random.IntN(10)]
		boards, all := PairArena(waiting, bouts, func(Entrant) bool { return false }), careersOf(Arena, bouts)
		if len(boards) != len(waiting)/2 {
			t.Fatalf("%v are paired as %v", waiting, boards)
		}
		for _, b := range boards {
			if all[b[0]].lastOpponent == b[1] && all[b[1]].lastOpponent == b[0] {
				t.Fatalf("%v meet again at once", b)
			}
		}
		bouts = played(random, bouts, round+1, boards)
	}
}
