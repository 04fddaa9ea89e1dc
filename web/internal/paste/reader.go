package paste

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
)

// A reader plays tokens, and checks the move numbers among them.
type reader struct {
	history  game.History
	result   engine.Outcome
	notation notation

	lastNumber int // 0 until there has been one
	numberedAt int // the ply that lastNumber stood before
	// bare is set for a table whose numbers have no full stops, and stride is
	// then its moves a row, once known.
	bare   bool
	stride int
}

func (r *reader) readAll(tokens []token) error {
	_, isUltimate := r.history.Last().(ultimate.Position)
	r.bare = isUltimate && len(tokens) > 1 && tokens[0] == token{word, "1"}
	for i, t := range tokens {
		if err := r.read(t, i == len(tokens)-1); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) read(t token, last bool) error {
	switch {
	case r.result != engine.Ongoing:
		return fmt.Errorf("%.20q comes after the result: import one game at a time", t.text)
	case t.kind == result:
		r.result = parseResult(t.text)
	case t.kind == number:
		// The full stop may have ended a sentence, as in "55 53 31."
		if err := r.number(t.text); err != nil && (!last || r.play(strings.TrimSuffix(t.text, ".")) != nil) {
			return err
		}
	case !r.bareNumber(t.text):
		return r.play(t.text)
	}
	return nil
}

// number accepts a count of pairs of moves or of single moves.
func (r *reader) number(text string) error {
	n, _ := strconv.Atoi(strings.TrimRight(text, ".):"))
	ply := r.history.Len()
	setUp := r.history.Setup() != "" // its numbers may go on from an earlier game
	since, next := ply-r.numberedAt, r.lastNumber > 0 && n == r.lastNumber+1
	byPairs := n == r.history.Number(ply) && (ply == 0 || r.lastNumber > 0)
	bySingles := next && n == ply+1 && since == 1
	if byPairs || bySingles || setUp && (ply == 0 || next && (since == 1 || since == 2)) {
		r.lastNumber, r.numberedAt = n, ply
		return nil
	}
	return fmt.Errorf("move %d is numbered %.10q: a move is missing or doubled, or this is part of a game or more than one", ply+1, text)
}

func (r *reader) bareNumber(text string) bool {
	since := r.history.Len() - r.numberedAt
	if !r.bare || text != strconv.Itoa(r.lastNumber+1) || r.stride > 0 && since != r.stride || since > 2 {
		return false
	}
	r.lastNumber, r.numberedAt, r.stride = r.lastNumber+1, r.history.Len(), since
	return true
}

func (r *reader) play(text string) error {
	p := r.history.Last()
	m, written, err := parseMove(p, text)
	if r.history.Len() > 0 && written != r.notation {
		err = errors.New("it is not in the notation of the moves before it" + r.notation.example())
	}
	name := fmt.Sprintf("%.20q", text)
	if err == nil {
		var next game.History
		if next, err = r.history.Play(m); err == nil {
			r.history, r.notation = next, written
			return nil
		}
		if written != native {
			name += " (" + p.FormatMove(m) + ")"
		}
	} else if cause, ok := strings.CutPrefix(err.Error(), name); ok {
		return fmt.Errorf("move %d, %s,%s", r.history.Len()+1, name, cause)
	}
	return fmt.Errorf("move %d, %s: %w", r.history.Len()+1, name, err)
}
