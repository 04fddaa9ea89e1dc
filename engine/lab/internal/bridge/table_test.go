package bridge

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestACodinGameBotOutlastsItsOpponentsThought(t *testing.T) {
	for _, codinGame := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			untimed := &table{engine: Engine{CodinGame: codinGame}}
			untimed.thinker = func(context.Context, *game) (string, error) { return "", nil }
			go untimed.play(t.Context())
			want := func(after time.Duration, running bool) {
				time.Sleep(after)
				synctest.Wait()
				if (untimed.thinker != nil) != running || untimed.taken() != running {
					t.Errorf("after %v, with CodinGame %t, its running and counting should be %t", after, codinGame, running)
				}
			}
			want(10*time.Minute, codinGame)
			want(time.Hour, false)
		})
	}
}
