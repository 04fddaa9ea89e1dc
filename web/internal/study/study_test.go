package study

import (
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
)

func classic(t testing.TB, moves string) game.History {
	t.Helper()
	v, _ := variant.Lookup("classic")
	h, err := game.Replay(v, "", moves)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// load is how an address is read: a tree, its result, and a line to add.
func load(t testing.TB, tree string, result engine.Outcome, line string) (*Study, *Node) {
	t.Helper()
	if tree == "" {
		tree = line
	}
	c, err := Parse(classic(t, ""), tree)
	if err != nil {
		t.Fatalf("%q: %v", tree, err)
	}
	c.Study.Conclude(c.At, game.Record{History: c.Study.History(c.At), Result: result})
	last, err := c.Study.Add(classic(t, line))
	if err != nil {
		t.Fatal(err)
	}
	return c.Study, last
}

func moves(s *Study) string {
	_, text, _ := strings.Cut(s.String(), "\n\n")
	return strings.TrimSpace(text)
}

func TestEdits(t *testing.T) {
	keep, promote, remove := func(*Study, *Node) {}, (*Study).Promote, (*Study).Delete
	for _, c := range []struct {
		tree   string
		result engine.Outcome
		line   string
		edit   func(*Study, *Node)
		want   string
	}{
		{"{a} 5 1 {b} 9", 0, "5 2 8", keep, "{a} 1. 5 1 {b} (1... 2 2. 8) 2. 9"},
		{"5 1 (2 8 (3 7)) 9", 0, "5 2 3 7", promote, "1. 5 1 (1... 2 2. 3 (2. 8) 2... 7) 2. 9"},
		{"5 1 (3) (2 8) 9", 0, "5 2 8", promote, "1. 5 2 (1... 1 2. 9) (1... 3) 2. 8"},
		{"5 1 (2 8) 9 {gone}", 0, "5 1", remove, "1. 5 2 2. 8"},
		{"5 1 (1 3) 9", 0, "", keep, "1. 5 1 2. 9 (2. 3)"},
		{"5 1", engine.FirstWins, "5 1 9", keep, "1. 5 1 (1... 1 2. 9) 1-0"},
		{"5 1", engine.FirstWins, "5 1 9", promote, "1. 5 1 2. 9"},
		{"5 1", engine.FirstWins, "5 1 9", remove, "1. 5 1 1-0"},
		{"5 1 (2 8 (3))", engine.Draw, "5 2 3", promote, "1. 5 1 (1... 2 2. 3 (2. 8)) ½-½"},
		{"5 1 (2)", engine.Draw, "5 1", remove, "1. 5 2"},
		{"1 4 2 5 3", engine.FirstWins, "1 4 2 5 3", remove, "1. 1 4 2. 2 5"},
	} {
		s, last := load(t, c.tree, c.result, c.line)
		if c.edit(s, last); moves(s) != c.want {
			t.Errorf("%q at %q became %q, want %q", c.tree, c.line, moves(s), c.want)
		}
	}
}

func TestAnAddressHoldsTheWholeTreeFromAnyLine(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 60 {
		s, _ := load(t, "5 1 9", engine.Outcome(i%2), "")
		for range 25 {
			nodes := s.Nodes()
			n := nodes[random.IntN(len(nodes))]
			switch legal, choice := n.Position.Moves(), random.IntN(10); {
			case choice == 0:
				s.Delete(n)
			case choice == 1:
				s.Promote(n)
			case choice == 2:
				_ = s.SetComment(n, "a {b} (c)\n") // far within the limit
			case len(legal) > 0:
				_, _ = s.Play(n, legal[random.IntN(len(legal))])
			}
			nodes = s.Nodes()
			last := s.LineEnd(nodes[random.IntN(len(nodes))])
			if back, _ := load(t, s.Without(last), s.record.Result, last.line()); back.String() != s.String() {
				t.Fatalf("from %q, %q came back as %q", last.line(), moves(s), moves(back))
			}
		}
	}
}

func TestLimits(t *testing.T) {
	s, last := load(t, "5 {"+strings.Repeat("a", maxCommentBytes-1)+"} 1", 0, "5 1")
	if err := s.SetComment(last, "é"); refusal.Code(err) != "study-comments" || s.SetComment(last, "e") != nil {
		t.Errorf("one byte too many: %v", err)
	}
	var err error
	for i := 0; err == nil; i++ {
		n := s.Nodes()[i]
		for _, m := range n.Position.Moves() {
			_, err = s.Play(n, m)
		}
	}
	if refusal.Code(err) != "study-moves" || len(s.Nodes()) != maxMoves+1 || len(s.String()) > 64<<10 {
		t.Errorf("%d nodes in %d bytes: %v", len(s.Nodes()), len(s.String()), err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"{a} 5 1 (2 {b} 8 (3)) (3) 9", "5 (", "5 ) {", "(5)", "5 (5 1)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse(classic(t, ""), text)
		if err != nil {
			return
		}
		c.Study.Conclude(c.At, game.Record{History: c.Study.History(c.At)})
		if back, _ := load(t, c.Study.Without(c.Study.Root), 0, ""); back.String() != c.Study.String() {
			t.Errorf("%q was read as %q, and then as %q", text, c.Study, back)
		}
	})
}
