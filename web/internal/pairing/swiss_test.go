package pairing

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/uttt/engine"
)

func fieldOf(n int) (field []Entrant) {
	for e := range Entrant(n) {
		field = append(field, e+1)
	}
	return field
}

// played adds a round with random results, in which X has the edge.
func played(random *rand.Rand, bouts []Bout, round int, boards []Board) []Bout {
	for _, b := range boards {
		result := []engine.Outcome{engine.FirstWins, engine.FirstWins, engine.SecondWins, engine.Draw}[random.IntN(4)]
		if b.Bye() {
			result = engine.Ongoing
		}
		bouts = append(bouts, Bout{b, round, result})
	}
	return bouts
}

func checkSeatsAllOnce(t *testing.T, field []Entrant, boards []Board) {
	t.Helper()
	var seated []Entrant
	for _, b := range boards {
		if seated = append(seated, b[0]); !b.Bye() {
			seated = append(seated, b[1])
		}
	}
	if slices.Sort(seated); !slices.Equal(seated, slices.Sorted(slices.Values(field))) {
		t.Fatalf("%v is paired as %v", field, boards)
	}
}

// A tally is one entrant's past, counted here apart from the code under test.
type tally struct {
	halves, firsts, seconds int
	opponents               []Entrant
}

func tallyOf(e Entrant, bouts []Bout) (t tally) {
	for _, b := range bouts {
		switch {
		case b.Board == Board{e, Nobody}:
			t.halves, t.opponents = t.halves+2, append(t.opponents, Nobody)
		case b.Board[0] == e:
			t.halves, t.firsts, t.opponents = t.halves+[]int{0, 2, 0, 1}[b.Result], t.firsts+1, append(t.opponents, b.Board[1])
		case b.Board[1] == e:
			t.halves, t.seconds, t.opponents = t.halves+[]int{0, 0, 2, 1}[b.Result], t.seconds+1, append(t.opponents, b.Board[0])
		}
	}
	return t
}

func (t tally) meetings(e Entrant) int {
	return len(slices.DeleteFunc(slices.Clone(t.opponents), func(o Entrant) bool { return o != e }))
}

// faults measures a round by the tests that PairSwiss documents, as far as even sides.
func faults(tallies map[Entrant]tally, boards []Board) []int {
	lowest, sum := math.MaxInt, make([]int, 4)
	for _, t := range tallies {
		lowest = min(lowest, t.halves)
	}
	square := func(n int) int { return n * n }
	for _, b := range boards {
		x, o := tallies[b[0]], tallies[b[1]]
		sum[0] += x.meetings(b[1])
		if b.Bye() {
			sum[1] += int(oneIf(x.firsts+x.seconds == 0))
			sum[2] += square(x.halves - lowest)
			continue
		}
		sum[2] += square(x.halves - o.halves)
		sum[3] += square(x.firsts+1-x.seconds) + square(o.firsts-o.seconds-1)
	}
	return sum
}

// everyRound calls use with each way to pair and seat an even field.
func everyRound(field []Entrant, boards []Board, use func([]Board)) {
	if len(field) == 0 {
		use(boards)
	}
	for i := 1; i < len(field); i++ {
		rest := slices.Concat(field[1:i], field[i+1:])
		everyRound(rest, append(boards, Board{field[0], field[i]}), use)
		if field[i] != Nobody {
			everyRound(rest, append(boards, Board{field[i], field[0]}), use)
		}
	}
}

func TestSwissIsAsGoodAsBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for range 80 {
		var bouts []Bout
		everyone := fieldOf(2 + random.IntN(7))
		for round := 1; round <= 8; round++ {
			// People come and go.
			field := slices.DeleteFunc(slices.Clone(everyone), func(Entrant) bool { return random.IntN(8) == 0 })
			boards, tallies := PairSwiss(field, bouts, 0), map[Entrant]tally{}
			checkSeatsAllOnce(t, field, boards)
			for _, e := range field {
				tallies[e] = tallyOf(e, bouts)
			}
			got := faults(tallies, boards)
			everyRound(evenUp(field), nil, func(other []Board) {
				if better := faults(tallies, other); slices.Compare(better, got) < 0 {
					t.Fatalf("after %v, %v has the faults %v, but %v has only %v", bouts, boards, got, other, better)
				}
			})
			bouts = played(random, bouts, round, boards)
		}
	}
}

func playSwiss(random *rand.Rand, field []Entrant, rounds int) (bouts []Bout) {
	for round := 1; round <= rounds; round++ {
		bouts = played(random, bouts, round, PairSwiss(field, bouts, rounds-round))
	}
	return bouts
}

func checkNoRepeats(t *testing.T, field []Entrant, bouts []Bout) {
	t.Helper()
	for _, e := range field {
		past := tallyOf(e, bouts)
		for _, o := range past.opponents {
			if past.meetings(o) > 1 {
				t.Fatalf("%d of %d meets %d twice in %v", e, len(field), o, bouts)
			}
		}
	}
}

func TestSmallSwissFieldsMeetNoDeadEnd(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for n := 2; n <= largestForesight; n++ {
		for range 25 {
			field := fieldOf(n)
			checkNoRepeats(t, field, playSwiss(random, field, len(evenUp(field))-1))
		}
	}
}

func TestSwissInAClass(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	entrants, even := 0, 0
	for range 60 {
		field := fieldOf(14 + random.IntN(27))
		bouts := playSwiss(random, field, 5)
		checkNoRepeats(t, field, bouts)
		for _, e := range field {
			past := tallyOf(e, bouts)
			if len(past.opponents) != 5 {
				t.Fatalf("%d has %d bouts in five rounds", e, len(past.opponents))
			}
			entrants++
			even += int(oneIf(max(past.firsts-past.seconds, past.seconds-past.firsts) <= 1))
		}
	}
	if t.Logf("%d of %d end within one of even sides", even, entrants); even*100 < entrants*90 {
		t.Error("that is under 90%")
	}
}

func BenchmarkSwiss200(b *testing.B) {
	for _, round := range []int{1, 5, 9, 20} {
		b.Run(fmt.Sprint("round-", round), func(b *testing.B) {
			field := fieldOf(200)
			bouts := playSwiss(rand.New(rand.NewPCG(5, 0)), field, round-1)
			for b.Loop() {
				PairSwiss(field, bouts, 0)
			}
		})
	}
}
