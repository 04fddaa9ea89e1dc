package pairing

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"
)

type poolBlocks map[[2]string]bool

func (b poolBlocks) has(player, other string) bool { return b[[2]string{player, other}] }

func TestPoolsLookNearFirstAndThenMoreWidely(t *testing.T) {
	for _, test := range []struct {
		name    string
		waited  time.Duration // by the first, who is rated 1500
		ratings []int
		want    [][2]int
	}{
		{"near at once", 0, []int{1650}, [][2]int{{0, 1}}},
		{"far not at once", 0, []int{1651}, nil},
		{"wider after 5 s", 5 * time.Second, []int{1150}, [][2]int{{0, 1}}},
		{"but not yet anyone", 5 * time.Second, []int{1149}, nil},
		{"anyone after 15 s", 15 * time.Second, []int{3200}, [][2]int{{0, 1}}},
		{"still the nearest", time.Minute, []int{2400, 1400, 1900}, [][2]int{{0, 2}}},
		{"the earlier of equals", time.Second, []int{1600, 1400}, [][2]int{{0, 1}}},
		{"a node whose clock is behind", -time.Minute, []int{1500}, [][2]int{{1, 0}}},
	} {
		seekers := []Seeker{{Player: "first", Rating: 1500, Waited: test.waited}}
		for i, rating := range test.ratings {
			seekers = append(seekers, Seeker{Player: strconv.Itoa(i), Rating: rating})
		}
		if got := Pools(seekers, poolBlocks{}.has); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

// randomSeekers draws players with replacement, so some seek more than once.
func randomSeekers(random *rand.Rand, count, players, pools int) ([]Seeker, poolBlocks) {
	player := func() string { return strconv.Itoa(random.IntN(players)) }
	seekers, blocks := make([]Seeker, count), poolBlocks{}
	for i := range seekers {
		seekers[i] = Seeker{player(), strconv.Itoa(random.IntN(pools)), 600 + random.IntN(2000), time.Duration(random.Int64N(int64(20 * time.Second)))}
		blocks[[2]string{player(), player()}] = true
	}
	return seekers, blocks
}

func TestPoolsPairAllWhoMayMeetAndNobodyElse(t *testing.T) {
	made := 0
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 0))
		seekers, blocks := randomSeekers(random, random.IntN(25), 1+random.IntN(30), 1+random.IntN(3))
		gap := func(a, b Seeker) int { return max(a.Rating-b.Rating, b.Rating-a.Rating) }
		paired := map[string]bool{}
		mayMeet := func(a, b Seeker) bool {
			return a.Pool == b.Pool && a.Player != b.Player && !paired[a.Player] && !paired[b.Player] &&
				!blocks.has(a.Player, b.Player) && !blocks.has(b.Player, a.Player) && gap(a, b) <= max(a.reach(), b.reach())
		}
		for _, pair := range Pools(seekers, blocks.has) {
			chooser, chosen := seekers[pair[0]], seekers[pair[1]]
			if !mayMeet(chooser, chosen) {
				t.Fatalf("seed %d: paired %v with %v", seed, chooser, chosen)
			}
			for _, other := range seekers {
				if mayMeet(chooser, other) && gap(chooser, other) < gap(chooser, chosen) {
					t.Fatalf("seed %d: %v got %v, though %v is nearer", seed, chooser, chosen, other)
				}
				if mayMeet(other, chosen) && other.Waited > chooser.Waited {
					t.Fatalf("seed %d: %v got %v ahead of %v", seed, chooser, chosen, other)
				}
			}
			paired[chooser.Player], paired[chosen.Player] = true, true
			made++
		}
		for _, a := range seekers {
			if i := slices.IndexFunc(seekers, func(b Seeker) bool { return mayMeet(a, b) }); i >= 0 {
				t.Fatalf("seed %d: left %v and %v waiting", seed, a, seekers[i])
			}
		}
	}
	if made < 2000 {
		t.Errorf("only %d pairs were checked", made)
	}
}

func BenchmarkPoolsOf1000(b *testing.B) {
	seekers, blocks := randomSeekers(rand.New(rand.NewPCG(1, 0)), 1000, 1<<30, 1)
	for name, blocked := range map[string]func(string, string) bool{
		"usual": blocks.has,
		// Nobody is ever paired, so every candidate is looked up.
		"all blocked": func(player, other string) bool { return !blocks.has(player, other) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Pools(seekers, blocked)
			}
		})
	}
}
