package variant_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"unicode/utf8"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
)

// TestContract holds every variant in the table to the contracts of package engine.
func TestContract(t *testing.T) {
	for _, v := range variant.All() {
		t.Run(v.ID, func(t *testing.T) {
			t.Parallel()
			for name, check := range map[string]func(*testing.T, variant.Variant){
				"row":            checkRow,
				"legal moves":    checkLegalMoves,
				"notation":       checkNotation,
				"undo":           checkUndo,
				"player":         checkPlayer,
				"analyser":       checkAnalyser,
				"engine refuses": checkRefusals,
			} {
				t.Run(name, func(t *testing.T) { check(t, v) })
			}
		})
	}
}

// maxPlies is far beyond the length of any random game.
const maxPlies = 1000

// randomGame returns every position of a game, the finished one last.
func randomGame(t *testing.T, v variant.Variant, seed uint64) []engine.Position {
	t.Helper()
	random, game := rand.New(rand.NewPCG(seed, 0)), []engine.Position{v.Start}
	for p := v.Start; p.Outcome() == engine.Ongoing; game = append(game, p) {
		moves := p.Moves()
		if len(moves) == 0 || len(game) > maxPlies {
			t.Fatalf("the game does not end: %v has %d moves after %d plies", p, len(moves), len(game)-1)
		}
		p = play(t, p, moves[random.IntN(len(moves))])
	}
	return game
}

// randomPositions returns at least n positions, from whole games.
func randomPositions(t *testing.T, v variant.Variant, n int) []engine.Position {
	t.Helper()
	var positions []engine.Position
	for seed := uint64(0); len(positions) < n; seed++ {
		positions = append(positions, randomGame(t, v, seed)...)
	}
	return positions
}

func play(t *testing.T, p engine.Position, m engine.Move) engine.Position {
	t.Helper()
	next, err := p.Play(m)
	if err != nil {
		t.Fatalf("%s in %v: %v", p.FormatMove(m), p, err)
	}
	return next
}

func checkRow(t *testing.T, v variant.Variant) {
	if found, err := variant.Lookup(v.ID); err != nil || found.Name != v.Name {
		t.Errorf("Lookup gives %q, %v, want %q", found.Name, err, v.Name)
	}
	if n := utf8.RuneCountInString(v.Rule); n == 0 || n > 80 {
		t.Errorf("the rule has %d characters, which is not one line", n)
	}
	if v.Name == "" || slices.Contains(v.Sides[:], "") || v.Sides[0] == v.Sides[1] {
		t.Errorf("the name is %q and the sides are %q", v.Name, v.Sides)
	}
	if v.Start.Turn() != engine.First || v.Start.Outcome() != engine.Ongoing {
		t.Errorf("the start %v is not the first side's turn", v.Start)
	}
}

// conceivableMoves returns every move of every variant, and many of none.
func conceivableMoves() []engine.Move {
	var moves []engine.Move
	for mark := engine.Empty; mark <= engine.O+1; mark++ {
		for to := engine.Square(-2); to <= 257; to++ {
			moves = append(moves, engine.Place(to, mark))
		}
		for _, from := range []engine.Square{-2, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1000} {
			for to := engine.NoSquare; to <= 9; to++ {
				moves = append(moves, engine.Move{From: from, To: to, Mark: mark})
			}
		}
	}
	return moves
}

func checkLegalMoves(t *testing.T, v variant.Variant) {
	conceivable := conceivableMoves()
	for _, p := range randomPositions(t, v, 100) {
		legal, accepted := map[engine.Move]bool{}, 0
		for _, m := range p.Moves() {
			legal[m] = true
		}
		for _, m := range conceivable {
			next, err := p.Play(m)
			switch {
			case (err == nil) != legal[m], (err == nil) != (next != nil):
				t.Fatalf("%+v in %v: listed is %v, but Play gives %v, %v", m, p, legal[m], next, err)
			case errors.Is(err, engine.ErrGameOver) != (p.Outcome() != engine.Ongoing):
				t.Fatalf("%+v in %v, whose outcome is %v: got %v", m, p, p.Outcome(), err)
			case p.FormatMove(m) == "":
				t.Fatalf("%+v has no notation", m)
			case err != nil:
				continue
			case next.Turn() != p.Turn().Other(), p.At(m.To) != engine.Empty, next.At(m.To) != m.Mark, next.At(m.From) != engine.Empty:
				t.Fatalf("%+v turns %v into %v", m, p, next)
			}
			accepted++
		}
		if accepted != len(p.Moves()) {
			t.Fatalf("%v lists %d moves and accepts %d", p, len(p.Moves()), accepted)
		}
	}
}

func checkNotation(t *testing.T, v variant.Variant) {
	for _, p := range randomPositions(t, v, 500) {
		for _, m := range p.Moves() {
			if got, err := p.ParseMove(p.FormatMove(m)); got != m || err != nil {
				t.Fatalf("%q in %v reads as %+v, %v, want %+v", p.FormatMove(m), p, got, err, m)
			}
		}
		read, err := v.ParsePosition(p.String())
		if err != nil {
			t.Fatalf("%v: %v", p, err)
		}
		if read.String() != p.String() || read.Turn() != p.Turn() {
			t.Fatalf("%v reads as %v", p, read)
		}
		// The notation has no history, so it cannot show a draw by repetition.
		repetition := p.Outcome() == engine.Draw && len(read.Moves()) > 0 && read.Moves()[0].From != engine.NoSquare
		if !repetition && (read.Outcome() != p.Outcome() || !slices.Equal(read.Moves(), p.Moves())) {
			t.Fatalf("%v has another outcome or other moves once read back", p)
		}
	}
	if p, err := v.ParsePosition("nonsense"); p != nil || err == nil {
		t.Errorf("nonsense reads as %v, %v", p, err)
	}
}

// checkUndo shows that going back is only a matter of keeping the old position:
// nothing done later changes it.
func checkUndo(t *testing.T, v variant.Variant) {
	for seed := range uint64(3) {
		game := randomGame(t, v, seed)
		var texts []string
		var moves [][]engine.Move
		for _, p := range game {
			texts, moves = append(texts, p.String()), append(moves, slices.Clone(p.Moves()))
		}
		for _, p := range game {
			for _, m := range p.Moves() {
				play(t, p, m)
			}
			clear(p.Moves())
		}
		for i, replayed := range randomGame(t, v, seed) {
			for _, p := range []engine.Position{game[i], replayed} {
				if p.String() != texts[i] || !slices.Equal(p.Moves(), moves[i]) {
					t.Fatalf("%s has become %v, or its moves have changed", texts[i], p)
				}
			}
		}
	}
}

func TestUnknownVariant(t *testing.T) {
	if _, err := variant.Lookup("chess"); err == nil || err.Error() != `unknown variant "chess"` {
		t.Errorf("got %v", err)
	}
}
