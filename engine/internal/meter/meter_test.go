package meter_test

import (
	"context"
	"testing"
	"time"

	"example.com/uttt/engine/internal/meter"
)

// unaware is a context whose timer has not run yet.
type unaware struct {
	context.Context
	deadline time.Time
}

func (u unaware) Deadline() (time.Time, bool) { return u.deadline, true }

func TestADeadlineCountsBeforeItsContextHearsOfIt(t *testing.T) {
	for left, want := range map[time.Duration]bool{-time.Second: false, time.Hour: true} {
		if m := meter.New(unaware{t.Context(), time.Now().Add(left)}, 10); m.Spend() != want || m.Out() == want {
			t.Errorf("with %v left, Out is %v", left, m.Out())
		}
	}
}
