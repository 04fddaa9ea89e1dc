package puzzle

import (
	"slices"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/ultimate"
)

// A Theme is a goal, or an idea in the right first move. A puzzle has one goal
// and any number of ideas.
type Theme string

// A key is a puzzle's right first move, with the positions around it.
type key struct {
	winIn         int
	move          bitboard.Move
	before, after bitboard.Board
}

// winsBoard reports whether a move would win a small board for a side.
func winsBoard(b *bitboard.Board, side uint8, m bitboard.Move) bool {
	return (b.Marks[m.Board()][side] | bitboard.Bit(m.Square())).HasLine()
}

func canWinBoard(b *bitboard.Board) bool {
	return slices.ContainsFunc(b.AppendMoves(nil), func(m bitboard.Move) bool { return winsBoard(b, b.Side, m) })
}

var themes = []struct {
	Theme
	fits func(k *key) bool
}{
	{"win-in-1", func(k *key) bool { return k.winIn == 1 }},
	{"win-in-2", func(k *key) bool { return k.winIn == 2 }},
	{"win-in-3", func(k *key) bool { return k.winIn == 3 }},
	{"long-win", func(k *key) bool { return k.winIn > 3 }},
	{"draw", func(k *key) bool { return k.winIn == 0 }},
	{"free-choice", func(k *key) bool { return k.before.Required == 0 && k.before.Playable().Count() > 1 }},
	{"restraint", func(k *key) bool { return canWinBoard(&k.before) && k.after.Won == k.before.Won }},
	{"sacrifice", func(k *key) bool { return k.after.Required != 0 && canWinBoard(&k.after) }},
	{"free-move", func(k *key) bool { return !k.after.Over() && k.after.Required == 0 }},
	{"block", func(k *key) bool { return k.after.Won == k.before.Won && winsBoard(&k.before, k.after.Side, k.move) }},
}

// Themes returns every theme, the goals first.
func Themes() []Theme {
	listed := make([]Theme, len(themes))
	for i, t := range themes {
		listed[i] = t.Theme
	}
	return listed
}

// Has reports whether a puzzle of the collection has a theme.
func (p Puzzle) Has(theme Theme) bool {
	for i, t := range themes {
		if t.Theme == theme {
			return p.themes&(1<<i) != 0
		}
	}
	return false
}

// findThemes returns a bit for each of themes that fits.
func (p Puzzle) findThemes() (found uint16, err error) {
	m, err := p.Position.ParseMove(p.solution)
	if err != nil {
		return 0, err
	}
	k := key{winIn: p.WinIn, move: bitboard.NewMove(ultimate.Split(m.To)), before: bitboard.Of(p.Position)}
	k.after = k.before.After(k.move)
	for i, t := range themes {
		if t.fits(&k) {
			found |= 1 << i
		}
	}
	return found, nil
}
