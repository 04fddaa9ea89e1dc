package game

import (
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
)

// MaxMoves counts each side's, and bounds the work of replaying a history. Only
// Morris can last so long, and a [Game] is drawn when it does.
const MaxMoves = 1000

var errTooLong = engine.NewMessage("too-many-moves", "a game has at most %d moves", "most", MaxMoves)

// A History is an immutable run of legal moves from a starting position. Make
// one with [Replay].
type History struct {
	variant   variant.Variant
	moves     []engine.Move
	positions []engine.Position // one more than moves
}

// Replay plays moves, separated by spaces, from a position in the variant's
// notation, or from the variant's start if position is empty. Its error names
// the move at fault.
func Replay(v variant.Variant, position, moves string) (History, error) {
	p := v.Start
	if position != "" {
		var err error
		if p, err = v.ParsePosition(position); err != nil {
			return History{}, err
		}
	}
	h := History{variant: v, positions: []engine.Position{p}}
	for text := range strings.FieldsSeq(moves) {
		m, err := p.ParseMove(text)
		if err == nil {
			p, err = h.next(m)
		}
		if err != nil {
			return History{}, engine.NewMessage("bad-move", "move %d, %s: %v", "number", h.Len()+1, "move", engine.Quote(text, 20), "cause", err)
		}
		h.moves, h.positions = append(h.moves, m), append(h.positions, p)
	}
	return h, nil
}

// Variant returns the rules that the moves follow.
func (h History) Variant() variant.Variant { return h.variant }

// Len returns the number of moves, counting each side's.
func (h History) Len() int { return len(h.moves) }

// Move returns the move made in Position(ply), for a ply below Len.
func (h History) Move(ply int) engine.Move { return h.moves[ply] }

// Position returns the position after ply moves, for a ply from 0 to Len.
func (h History) Position(ply int) engine.Position { return h.positions[ply] }

// Last returns the position after every move.
func (h History) Last() engine.Position { return h.positions[h.Len()] }

// Until returns the first ply moves, for a ply from 0 to Len.
func (h History) Until(ply int) History {
	return History{h.variant, h.moves[:ply], h.positions[:ply+1]}
}

// Play returns h with one more move, or the reason that it is illegal.
func (h History) Play(m engine.Move) (History, error) {
	next, err := h.next(m)
	if err != nil {
		return History{}, err
	}
	return History{h.variant, append(slices.Clip(h.moves), m), append(slices.Clip(h.positions), next)}, nil
}

func (h History) next(m engine.Move) (engine.Position, error) {
	if h.Len() == MaxMoves {
		return nil, errTooLong
	}
	return h.Last().Play(m)
}

// Setup returns the starting position as [Replay] takes it: empty for the
// variant's own start.
func (h History) Setup() string {
	if start := h.positions[0].String(); start != h.variant.Start.String() {
		return start
	}
	return ""
}

// Notation returns the move made in Position(ply) as text.
func (h History) Notation(ply int) string { return h.positions[ply].FormatMove(h.moves[ply]) }

// Number returns the number that a record gives to the move made in
// Position(ply). A move and the answer to it share one.
func (h History) Number(ply int) int { return (ply+int(h.positions[0].Turn()))/2 + 1 }

// String returns the moves as [Replay] takes them.
func (h History) String() string {
	texts := make([]string, h.Len())
	for ply := range texts {
		texts[ply] = h.Notation(ply)
	}
	return strings.Join(texts, " ")
}
