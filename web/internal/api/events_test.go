package api

import (
	"testing"

	"example.com/uttt/web/internal/store"
)

func TestASeekThatComesAndGoesBetweenTwoLooksIsToldOnce(t *testing.T) {
	old, brief := store.Seek{ID: "old", Ending: store.SeekDeclined}, store.Seek{ID: "brief", Ending: store.SeekPaired}
	a := &agenda{call: new(call)}
	for look, step := range []struct {
		seeks []store.Seek
		want  int
	}{{[]store.Seek{old}, 0}, {[]store.Seek{old, brief}, 1}, {[]store.Seek{old, brief}, 0}, {nil, 0}} {
		events, err := a.newsOfSeeks(step.seeks)
		if a.ready = true; err != nil || len(events) != step.want || step.want == 1 && events[0].Seek.Status != "paired" {
			t.Errorf("look %d told %+v: %v", look, events, err)
		}
	}
}
