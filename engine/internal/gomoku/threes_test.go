package gomoku

import (
	"testing"

	"example.com/uttt/engine"
)

// Every reply is tried, and not only those that the search thinks are defences.
func TestAWinByThreesSurvivesEveryReply(t *testing.T) {
	wins, long := 0, 0
	crowd(60, func(s *Searcher, stones map[point]engine.Side) {
		b := &s.board
		if len(stones)%4 != 0 || s.fours(maxFours, false, noPoint).plies > 0 {
			return
		}
		c := s.threes(4, 2000)
		if c.plies == 0 {
			return
		}
		wins++
		if c.plies >= 11 {
			long++
		}
		b.play(c.first)
		defer b.undo()
		for at := range b.empty.all() {
			if b.own(makesFive).has(at) {
				t.Fatalf("point %d among %v lets the opponent make five", c.first, stones)
			}
			b.play(at)
			if s.fours(maxFours, false, noPoint).plies == 0 && s.threes(6, 100_000).plies == 0 {
				t.Fatalf("point %d among %v is no win against %d", c.first, stones, at)
			}
			b.undo()
		}
	})
	if wins < 20 || long < 5 {
		t.Errorf("only %d positions were won by threes, %d of them slowly", wins, long)
	}
}
