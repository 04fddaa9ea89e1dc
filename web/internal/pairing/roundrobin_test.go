package pairing

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// playRoundRobin plays until the end, with the field that each round has.
func playRoundRobin(t *testing.T, fieldIn func(round int) []Entrant) (bouts []Bout, rounds int) {
	t.Helper()
	random := rand.New(rand.NewPCG(6, 0))
	for ; rounds < 100; rounds++ {
		field := fieldIn(rounds + 1)
		boards := PairRoundRobin(field, bouts)
		if left := RoundsLeft(field, bouts); (left == 0) != (boards == nil) {
			t.Fatalf("%d rounds are left, and the next is %v", left, boards)
		}
		if boards == nil {
			break
		}
		checkSeatsAllOnce(t, field, boards)
		bouts = played(random, bouts, rounds+1, boards)
	}
	last := fieldIn(rounds + 1)
	for _, a := range last {
		past := tallyOf(a, bouts)
		for _, b := range last {
			if a != b && past.meetings(b) != 1 {
				t.Fatalf("%d meets %d %d times in %v", a, b, past.meetings(b), bouts)
			}
		}
	}
	return bouts, rounds
}

func TestRoundRobinTakesTheFewestRoundsWithEvenSides(t *testing.T) {
	for n := 2; n <= 21; n++ {
		field := fieldOf(n)
		bouts, rounds := playRoundRobin(t, func(int) []Entrant { return field })
		if want := n - 1 + n%2; rounds != want || RoundsLeft(field, nil) != want {
			t.Errorf("%d take %d rounds and expect %d, want %d", n, rounds, RoundsLeft(field, nil), want)
		}
		for _, e := range field {
			if past := tallyOf(e, bouts); max(past.firsts-past.seconds, past.seconds-past.firsts) > 1 {
				t.Errorf("%d of %d has X %d times and O %d", e, n, past.firsts, past.seconds)
			}
		}
	}
}

func TestRoundRobinWithALatecomerOrALeaver(t *testing.T) {
	for n := 3; n <= 14; n++ {
		for change := 2; change < n; change++ {
			bouts, rounds := playRoundRobin(t, func(round int) []Entrant { return fieldOf(n + int(oneIf(round >= change))) })
			// The latecomer alone needs n rounds.
			if rounds > change+n+1 {
				t.Errorf("%d and a latecomer in round %d take %d rounds", n, change, rounds)
			}
			if first := slices.IndexFunc(bouts, func(b Bout) bool { return slices.Contains(b.Board[:], Entrant(n+1)) }); bouts[first].Bye() {
				t.Errorf("a latecomer to %d in round %d starts with a bye", n, change)
			}
			if _, rounds = playRoundRobin(t, func(round int) []Entrant { return fieldOf(n)[oneIf(round >= change):] }); rounds > n+1 {
				t.Errorf("%d with a leaver in round %d take %d rounds", n, change, rounds)
			}
		}
	}
}
