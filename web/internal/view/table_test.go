package view

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// wonByX ends with the top-left, centre and bottom-right boards.
const wonByX = `5-9 9-1 1-1 1-9 9-7 7-5 5-2 2-4 4-1 1-5 5-8 8-9 9-5 5-1 1-2 2-9 9-2 2-1 1-7 7-8 8-7 7-1 1-3 3-6 6-3 3-8
	8-5 5-5 5-7 7-9 9-8`

var (
	ann         = game.Seat{Player: "ann"}
	atOneDevice = [2]game.Seat{ann, ann}
	byLink      = [2]game.Seat{ann, {Player: "bob", Name: "Bob"}}
	againstEasy = [2]game.Seat{ann, {Level: engine.Easy}}
)

// tableOf returns a game as Ann sees it, with her menus set to suit it.
func tableOf(t testing.TB, id, moves string, seats [2]game.Seat) *Table {
	t.Helper()
	v, err := variant.Lookup(id)
	if err != nil {
		t.Fatal(err)
	}
	h, err := game.Replay(v, "", moves)
	if err != nil {
		t.Fatal(err)
	}
	g := game.New(h, seats)
	return &Table{Game: store.Game{Game: g, ID: "abcdefghijklmnop"}, Player: "ann", Settings: play.DefaultSettings().Following(&g, "ann")}
}

func line(s templates.Status) string {
	return strings.TrimSpace(s.Spoken + " " + s.Lead + s.Headline + s.Detail)
}

func ids(actions []templates.Action) (all string) {
	for _, a := range actions {
		all = strings.TrimSpace(all + " " + a.ID)
	}
	return all
}

func draw(t *testing.T, table *Table) string {
	t.Helper()
	var page strings.Builder
	if err := templates.Play(table.Page()).Render(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

// playOut calls visit before each move of a random game, and after the last.
func playOut(t *testing.T, table *Table, seed uint64, visit func()) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	for visit(); !table.Over(); visit() {
		moves := table.Position().Moves()
		if err := table.Play(table.Position().Turn(), moves[random.IntN(len(moves))]); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEachViewerGetsTheirOwnStatusAndButtons(t *testing.T) {
	for _, test := range []struct {
		seats                  [2]game.Seat
		viewer, moves          string
		status, actions, tools string
	}{
		{againstEasy, "ann", "", "Your turn in any open board.", "", "undo hint redo new share-game analyse record"},
		{againstEasy, "ann", "5-3", "You played the centre board, top-right square. Computer is thinking…", "undo hint", "redo new share-game analyse record resign"},
		{byLink, "ann", "5-3", "You played the centre board, top-right square. Bob to move in the top-right board.", "undo draw", "new share-game record abort resign"},
		{byLink, "bob", "5-3", "Your friend played the centre board, top-right square. Your turn in the top-right board.", "undo draw", "new share-game record abort resign"},
		{byLink, "eve", "5-3", "X played the centre board, top-right square. Bob to move in the top-right board. You are watching.", "own", "share-game record"},
		{byLink, "bob", wonByX, "Your friend played the bottom-right board, bottom square, and won that board. Your friend won. Three boards in a row.", "", "new analyse record"},
		{[2]game.Seat{ann}, "eve", "", "A seat is free. Join to play as O.", "", ""},
	} {
		table := tableOf(t, "ultimate", test.moves, test.seats)
		table.Player = test.viewer
		g := table.Page().Game
		if line(g.Status) != test.status || ids(g.Actions) != test.actions || ids(g.Tools) != test.tools {
			t.Errorf("%s after %.7q: %q with [%s] and [%s]", test.viewer, test.moves, line(g.Status), ids(g.Actions), ids(g.Tools))
		}
	}
}

func TestASquareIsPlayableJustWhenTheRulesAllowAndElseSaysTheirReason(t *testing.T) {
	for _, v := range variant.All() {
		table := tableOf(t, v.ID, "", atOneDevice)
		playOut(t, table, 1, func() {
			at := table.Position()
			if moves := at.Moves(); len(moves) > 0 && moves[0].From != engine.NoSquare {
				table.Picked = pickValue(moves[0].From)
			}
			for _, cell := range slices.Concat(table.Page().Game.Board.Rows...) {
				for _, square := range cell.Buttons {
					m, err := at.ParseMove(square.Value)
					if square.Name != "move" || err != nil {
						continue
					}
					want := ""
					if _, err := at.Play(m); err != nil {
						want = table.Words.Explain(err)
					}
					if square.Why != want {
						t.Fatalf("%s %s at %v: %q, want %q", v.ID, square.Value, at, square.Why, want)
					}
				}
			}
		})
	}
}

var (
	idAttribute = regexp.MustCompile(` id="[^"]*"`)
	stray       = regexp.MustCompile(`‹missing[^›]*|" else\b`)
)

func TestEveryStateHasItsWordsAndNoIDTwice(t *testing.T) {
	for _, v := range variant.All() {
		for _, seats := range [][2]game.Seat{againstEasy, byLink, {ann}} {
			table := tableOf(t, v.ID, "", seats)
			playOut(t, table, 2, func() {
				if table.Cursor > 6 && !table.Over() {
					return
				}
				for _, table.Player = range []string{"eve", "bob", "ann"} {
					page, seen := draw(t, table), map[string]bool{}
					for _, id := range idAttribute.FindAllString(page, -1) {
						if seen[id] {
							t.Fatalf("%s at %d has%s twice", v.ID, table.Cursor, id)
						}
						seen[id] = true
					}
					if fault := stray.FindString(page); fault != "" {
						t.Fatalf("%s at %d has %q", v.ID, table.Cursor, fault)
					}
				}
			})
		}
	}
}

// cellsOf returns the markup of each cell of a page's board.
func cellsOf(t *testing.T, page string) (cells []string) {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	for node := range root.Descendants() {
		if slices.Contains(node.Attr, html.Attribute{Key: "role", Val: "gridcell"}) {
			var cell strings.Builder
			if err := html.Render(&cell, node); err != nil {
				t.Fatal(err)
			}
			cells = append(cells, cell.String())
		}
	}
	return cells
}

func TestAMoveChangesOnlyTheCellsThatItConcerns(t *testing.T) {
	// The last move and the one before, with the squares that either player could or can play.
	for viewer, want := range map[string]int{"ann": 9, "bob": 11, "eve": 2} {
		before, after := tableOf(t, "ultimate", "5-1 1-5", byLink), tableOf(t, "ultimate", "5-1 1-5 5-9", byLink)
		before.Player, after.Player = viewer, viewer
		was, changed := cellsOf(t, draw(t, before)), 0
		for i, cell := range cellsOf(t, draw(t, after)) {
			if cell != was[i] {
				changed++
			}
		}
		if changed != want {
			t.Errorf("%d cells changed for %s, want %d", changed, viewer, want)
		}
	}
}

func TestLookingBackLocksAnEarlierBoardAndKeepsEveryMove(t *testing.T) {
	table := tableOf(t, "ultimate", "5-1 1-5 5-9", atOneDevice)
	now := draw(t, table)
	table.Ply = new(2)
	g := table.Page().Game
	if got := line(g.Status); got != "O played the top-left board, centre square. Looking back at move 1, 1-5." {
		t.Errorf("the status is %q", got)
	}
	if g.Board.Locked == "" || g.MoveExample != "" || len(g.Actions) > 0 || len(g.Moves) != 2 || !g.Moves[0].Current[engine.Second] {
		t.Errorf("locked by %q, with buttons [%s] and moves %v", g.Board.Locked, ids(g.Actions), g.Moves)
	}
	for _, ply := range []int{-1, 3, 99} {
		if table.Ply = &ply; draw(t, table) != now {
			t.Errorf("ply %d is not the game as it stands", ply)
		}
	}
}

func TestTheResultCardLeadsWithTheNextThingToDo(t *testing.T) {
	toEasy := [2]game.Seat{{Level: engine.Easy}, ann}
	for _, test := range []struct {
		seats                     [2]game.Seat
		ladder                    play.Ladder
		tone, heading, note, next string
	}{
		{againstEasy, play.Ladder{Counted: true, Next: engine.RungLevel(3)}, "won", "You beat Easy!", "", "Play rung 3"},
		{[2]game.Seat{ann, {Level: engine.RungLevel(3)}}, play.Ladder{Counted: true, Next: engine.Medium}, "won", "You beat rung 3!", "", "Play Medium"},
		{[2]game.Seat{ann, {Level: engine.Hard}}, play.Ladder{Counted: true}, "won", "You beat Hard!", "top of the ladder", "Play again"},
		{againstEasy, play.Ladder{}, "won", "You beat Easy!", "without Undo or Hint", "Play again"},
		{toEasy, play.Ladder{}, "lost", "Easy won this one", "review", "Play again"},
		{toEasy, play.Ladder{Next: engine.RungLevel(1)}, "lost", "Easy won this one", "one rung down", "Play rung 1"},
		{byLink, play.Ladder{}, "won", "You won!", "", "Rematch"},
		{atOneDevice, play.Ladder{}, "won", "X won!", "", "Play again"},
	} {
		table := tableOf(t, "ultimate", wonByX, test.seats)
		table.Ladder = test.ladder
		card := table.Page().Game.Result
		if card.Tone != test.tone || card.Heading != test.heading || !strings.Contains(card.Note, test.note) || (card.Note == "") != (test.note == "") ||
			card.Actions[0].Label != test.next || ids(card.Actions[1:]) != "review share-game" {
			t.Errorf("want %q and %q, got %+v", test.heading, test.next, card)
		}
		if next := test.ladder.Next; next != 0 && (!card.Rungs[next.Rung()-1].Next || !slices.Contains(card.Fields, templates.Field{Name: "level", Value: next.String()})) {
			t.Errorf("%q does not lead to level %v: %+v", test.next, next, card)
		}
	}
	if card := tableOf(t, "classic", "5 1 3 7 4 6 2 8 9", againstEasy).Page().Game.Result; card.Tone != "drawn" || card.Rungs != nil {
		t.Errorf("a draw at Classic has %+v", card)
	}
}

func TestTheLevelMenuOffersRungsOnlyWhereThereIsALadder(t *testing.T) {
	values := func(options []templates.Option) (all string) {
		for _, o := range options {
			all += o.Value + " "
		}
		return all
	}
	table := tableOf(t, "ultimate", "5-5", [2]game.Seat{ann, {Level: engine.RungLevel(9)}})
	if m := table.menus()[2]; values(m.Options) != "easy medium hard " || values(m.More) != "1 3 5 6 7 8 9 " || m.Chosen != "9" {
		t.Errorf("Ultimate has %+v", m)
	}
	table.Settings.Variant, _ = variant.Lookup("classic")
	if m := table.menus()[2]; m.More != nil || m.Chosen != "hard" {
		t.Errorf("Classic has %+v", m)
	}
}

func TestAWinOnBoardsSaysSoAndShowsTheBoardsCounted(t *testing.T) {
	for seed := range uint64(50) {
		table := tableOf(t, "ultimate-count", "", atOneDevice)
		playOut(t, table, seed, func() {})
		g := table.Page().Game
		winner, won := table.Outcome().Winner()
		if !won || g.Board.Line != nil {
			continue
		}
		var lit [9]bool
		for i, small := range g.Board.Smalls {
			lit[i] = small.Winning
		}
		most, _, _ := strings.Cut(g.Players[winner].Tally, " ")
		fewest, _, _ := strings.Cut(g.Players[winner.Other()].Tally, " ")
		if want := " No line, so boards decide: " + most + " to " + fewest + "."; g.Status.Detail != want || most <= fewest || lit != g.Players[winner].Boards {
			t.Errorf("%q with %v lit, want %q", g.Status.Detail, lit, want)
		}
		return
	}
	t.Error("no game was won on boards")
}
