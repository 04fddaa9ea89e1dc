package words

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/review"
	"example.com/uttt/engine/variant"
)

func TestEveryUseHasAnEntryAndGivesItsValues(t *testing.T) {
	for _, u := range usesInSource(t) {
		keys := u.entries()
		if len(keys) == 0 {
			t.Errorf("%s: the catalogue has no %s", u.at, u.key)
		}
		for _, key := range keys {
			for _, name := range valuesNeeded(english.messages[key]) {
				if u.names != nil && !slices.Contains(u.names, name) {
					t.Errorf("%s: %s needs {%s}", u.at, key, name)
				}
			}
		}
	}
}

func valuesNeeded(m message) (names []string) {
	if len(m) > 1 {
		names = append(names, "count")
	}
	for _, parts := range m {
		for _, p := range parts[:len(parts)-1] {
			names = append(names, p.name)
		}
	}
	return names
}

func TestEveryEntryIsUsed(t *testing.T) {
	used := map[string]bool{"refusal": true, "quoted": true} // by Explain and Tell
	for _, u := range usesInSource(t) {
		for _, key := range u.entries() {
			used[key] = true
		}
	}
	for key := range english.messages {
		if !used[key] {
			t.Errorf("nothing says %s", key)
		}
	}
}

var verb = regexp.MustCompile(`%(\[\d\])?[dsv]`)

func TestTheEnginesEnglishIsTheCatalogues(t *testing.T) {
	compared := 0
	for _, u := range usesInSource(t) {
		if u.english == "" || strings.Contains(u.key, "*") {
			continue
		}
		var args []any
		for _, name := range u.names {
			args = append(args, name, "{"+name+"}")
		}
		m := engine.NewMessage(strings.TrimPrefix(u.key, "code."), verb.ReplaceAllString(u.english, "%${1}v"), args...)
		if compared++; m.Error() != english.Tell(m) {
			t.Errorf("%s: the engine says %q, and the catalogue %q", u.at, m, english.Tell(m))
		}
	}
	if compared == 0 {
		t.Error("no message was found")
	}
}

// TestTheEngineAnswersAnyInputWithAMessage reaches the codes that are made as it runs.
func TestTheEngineAnswersAnyInputWithAMessage(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if m, ok := errors.AsType[*engine.Message](err); err != nil && (!ok || english.Tell(m) != err.Error()) {
			t.Fatalf("%q is worded as %q", err, english.Explain(err))
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, v := range variant.All() {
		p := v.Start
		for range 200 {
			_, err := p.Play(engine.Move{From: engine.Square(random.IntN(2)*random.IntN(11) - 1), To: engine.Square(random.IntN(90)), Mark: engine.Mark(random.IntN(3))})
			check(err)
			_, err = p.ParseMove(fmt.Sprint(random.IntN(200)))
			check(err)
			damaged := []byte(p.String())
			damaged[random.IntN(len(damaged))] = "xo./ 5-"[random.IntN(7)]
			_, err = v.ParsePosition(string(damaged))
			check(err)

			if p.Outcome() != engine.Ongoing {
				p = v.Start
			}
			m := p.Moves()[random.IntN(len(p.Moves()))]
			for _, merit := range review.Merits(v, p, engine.Line{Moves: []engine.Move{m}, Value: engine.Value{Proven: true}}) {
				check(merit)
			}
			p, _ = p.Play(m)
		}
	}
}
