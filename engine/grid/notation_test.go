package grid_test

import (
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/grid"
)

func TestMovesAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct {
		game  grid.Game
		want  string
		texts []string
	}{
		{grid.Classic, "5", []string{"5", " 5\r\n", "５", "\ufeff5\u200b", "5\u00a0"}},
		{grid.Wild, "5o", []string{"5o", "5O", "O5", "5 o", "5-o"}},
		{grid.Morris, "5-2", []string{"5-2", "5–2", "5—2", "5−2", "5 - 2", "52"}},
		{grid.Morris, "5", []string{"5"}},
		{grid.Grid4, "c3", []string{"C3", "c 3", "c-3"}},
		{grid.Gomoku, "o15", []string{"o15", "O15", "Ｏ１５"}},
	} {
		for _, text := range c.texts {
			p := c.game.Start()
			if m, err := p.ParseMove(text); err != nil || p.FormatMove(m) != c.want {
				t.Errorf("%q reads as %s, %v, want %s", text, p.FormatMove(m), err, c.want)
			}
		}
	}
}

func TestUnreadableMoves(t *testing.T) {
	for _, c := range []struct {
		game  grid.Game
		help  string
		texts []string
	}{
		{grid.Classic, "a square from 1 to 9, as in 5", []string{"", "0", "10", "+5", "-5", "05", "5-2", "b2", "\xff", strings.Repeat(" ", 500) + "5"}},
		{grid.Wild, "then x or o", []string{"5", "x", "0x", "5z", "xo", "5xo"}},
		{grid.Morris, "from 1 to 9", []string{"5-", "-2", "5-0", "5--2", "5-2-1"}},
		{grid.Grid4, "a column from a to d, then a row from 1 to 4", []string{"", "e1", "a5", "a0", "a", "3", "3c", "é1"}},
		{grid.Gomoku, "a column from a to o, then a row from 1 to 15", []string{"p1", "a16", "a1 5", "a99999999999999999999"}},
	} {
		for _, text := range c.texts {
			if m, err := c.game.Start().ParseMove(text); err == nil || !strings.Contains(err.Error(), c.help) {
				t.Errorf("%q reads as %+v, %v, want an error with %q", text, m, err, c.help)
			}
		}
	}
}

func TestPositionsAsPeopleTypeThem(t *testing.T) {
	want := after(t, grid.Classic, "1 5")
	for _, text := range []string{"x../.o./... x", "X../.O./... X", "\ufeff x../.o./...\tx\r\n", "x../.o./… x"} {
		if got, err := grid.Classic.ParsePosition(text); got != want || err != nil {
			t.Errorf("%q reads as %v, %v", text, got, err)
		}
	}
	if got, want := after(t, grid.Grid4, "a1 c4").String(), "..o./..../..../x... x"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRefusedPositionsSayWhy(t *testing.T) {
	for _, c := range []struct {
		game       grid.Game
		text, want string
	}{
		{grid.Classic, strings.Repeat(".", 5000), "too long"},
		{grid.Classic, ".../.../...", "two parts"},
		{grid.Grid4, ".../.../... x", "4 rows joined by /, not 3"},
		{grid.Classic, ".../..../... x", "row 2 from the top needs 3 squares, not 4"},
		{grid.Classic, ".../.../..é x", "row 3 from the top holds 'é'"},
		{grid.Classic, ".../.../... y", `x or o, not "y"`},
		{grid.Wild, ".../.../... x", `first or second, not "x"`},
		{grid.Wild, "o../.../... first", "the second player's turn"},
		{grid.Classic, "xx./.../... o", "2 for X and 0 for O, but X starts"},
		{grid.Classic, "x../.../... x", "so it is O's turn"},
		{grid.Morris, "xx./oox/.ox o", "each side has only 3"},
		{grid.Classic, "xxx/ooo/... x", "both X and O have a line"},
		{grid.Misere, "xxx/oo./o.. x", "O has moved after X's line ended the game"},
		{grid.Wild, "xxx/.../xxx first", "play has gone on after a line of X"},
		{grid.Grid5, "xxxx./ooo.o/o..../.oo../.xxxx o", "play has gone on after a line of X"},
	} {
		if _, err := c.game.ParsePosition(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40s: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestJustTheReachablePositionsAreAccepted(t *testing.T) {
	for name, g := range smallGames {
		reached, sides := reachable(t, g), []string{" x", " o"}
		if g == grid.Wild {
			sides = []string{" first", " second"}
		}
		for n := range 19683 {
			rows := []byte(".../.../...")
			for s := range 9 {
				rows[s+s/3], n = ".xo"[n%3], n/3
			}
			for _, side := range sides {
				want, ok := reached[string(rows)+side]
				if got, err := g.ParsePosition(string(rows) + side); (err == nil) != ok || ok && got.Outcome() != want.Outcome() {
					t.Fatalf("%s %s%s: reachable is %v, but got outcome %v, %v", name, rows, side, ok, got.Outcome(), err)
				}
			}
		}
	}
}

func FuzzParseMove(f *testing.F) {
	for _, text := range []string{"5", "5x", "5–2", "C3", "o15", "é1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, g := range allGames {
			p := g.Start()
			m, err := p.ParseMove(text)
			if err != nil {
				continue
			}
			if again, err := p.ParseMove(p.FormatMove(m)); again != m || err != nil {
				t.Errorf("%q reads as %+v, which does not survive being written", text, m)
			}
		}
	})
}

func FuzzParsePosition(f *testing.F) {
	var engines []engine.Engine
	for _, g := range allGames {
		f.Add(g.Start().String())
		engines = append(engines, g.NewEngine())
	}
	f.Add("xx./oo./o.x o")
	f.Add("xxx./ooo./..../.... x")
	f.Fuzz(func(t *testing.T, text string) {
		for i, g := range allGames {
			p, err := g.ParsePosition(text)
			if err != nil {
				continue
			}
			if again, err := g.ParsePosition(p.String()); again != p || err != nil {
				t.Errorf("%q reads as %v, which does not survive being written", text, p)
			}
			if p.Outcome() == engine.Ongoing {
				step(t, p, analyse(t, engines[i], p, engine.Limits{Nodes: 100}).Best())
			}
		}
	})
}
