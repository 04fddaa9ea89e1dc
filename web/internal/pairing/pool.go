package pairing

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// A Seeker waits in a pool for an opponent.
type Seeker struct {
	Player string
	// Pool names the game that they want. Only those in one pool meet.
	Pool   string
	Rating int
	Waited time.Duration
}

// The reach widens quickly, since with a handful online a closer opponent may never come.
const (
	firstReach     = 150
	reachPerSecond = 40
	// anyoneAfter is the wait after which ratings no longer keep anyone apart.
	anyoneAfter = 15 * time.Second
)

// reach is the widest gap in rating that suits a seeker by now.
func (s Seeker) reach() int {
	if s.Waited >= anyoneAfter {
		return math.MaxInt
	}
	return firstReach + int(max(0, s.Waited)*reachPerSecond/time.Second)
}

// Pools returns the pairs to make now, as indexes of seekers. Whoever has waited longest
// chooses first, and gets the nearest rating within a reach that widens as they wait.
// No player is in two pairs, or with one whom they block or are blocked by.
func Pools(seekers []Seeker, blocks func(player, other string) bool) (pairs [][2]int) {
	// A player's number is the index of their first seek, which is quicker to look up than their ID.
	order, number, numbers := make([]int, len(seekers)), make([]int, len(seekers)), map[string]int{}
	for i, s := range seekers {
		if _, known := numbers[s.Player]; !known {
			numbers[s.Player] = i
		}
		order[i], number[i] = i, numbers[s.Player]
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(seekers[b].Waited, seekers[a].Waited) })
	queues := map[string][]int{}
	for _, i := range order {
		queues[seekers[i].Pool] = append(queues[seekers[i].Pool], i)
	}
	paired := make([]bool, len(seekers))
	for _, i := range order {
		chooser := seekers[i]
		// Those ahead in the queue have a wider reach, and have had their choice.
		behind := queues[chooser.Pool][1:]
		if queues[chooser.Pool] = behind; paired[number[i]] {
			continue
		}
		nearest, widest := -1, chooser.reach()
		for _, j := range behind {
			other := &seekers[j]
			gap := max(chooser.Rating-other.Rating, other.Rating-chooser.Rating)
			if gap <= widest && number[j] != number[i] && !paired[number[j]] &&
				!blocks(chooser.Player, other.Player) && !blocks(other.Player, chooser.Player) {
				nearest, widest = j, gap-1
			}
		}
		if nearest >= 0 {
			pairs = append(pairs, [2]int{i, nearest})
			paired[number[i]], paired[number[nearest]] = true, true
		}
	}
	return pairs
}
