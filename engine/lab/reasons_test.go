package lab

import "testing"

func TestReasonsCountsTheMistakesOfFreshGames(t *testing.T) {
	succeed(t, `(?s)mistakes and blunders +[1-9].*with a reason +[1-9].*  gave-game .*swapped`, "reasons", "-variant", "classic", "-games", "40")
	if status, _, _ := run(t, "reasons", "-games", "0"); status != 1 {
		t.Errorf("no games gave the status %d", status)
	}
}
