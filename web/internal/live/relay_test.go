package live

import (
	"crypto/rand"
	"slices"
	"testing"

	"example.com/uttt/web/internal/store"
)

func TestNoticesSurviveSplitting(t *testing.T) {
	var sent, heard []notice
	for range 1000 {
		sent = append(sent, notice{attending, attendance{rand.Text(), rand.Text()}}, notice{changed, attendance{topic: rand.Text()}})
	}
	for _, message := range encode("node", sent) {
		from, notices := decode(message)
		if from != "node" || len(message) > store.MaxMessage {
			t.Fatalf("%d bytes from %q", len(message), from)
		}
		heard = append(heard, notices...)
	}
	if !slices.Equal(heard, sent) {
		t.Error("the notices changed on the way")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("node\nattending game ann\nleft game ann\nchanged game \nrejoined  \nlater release")
	f.Fuzz(func(t *testing.T, message string) {
		from, notices := decode(message)
		var again []notice
		for _, m := range encode(from, notices) {
			_, part := decode(m)
			again = append(again, part...)
		}
		if !slices.Equal(again, notices) {
			t.Errorf("%q became %q", notices, again)
		}
		relay{node: "me", hub: newHub()}.hear(message)
	})
}
