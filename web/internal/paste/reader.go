package paste

import (
	"errors"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/web/internal/refusal"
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
		return refusal.New("import-after-result", "text", engine.Quote(t.text, 20))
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
	return refusal.New("import-misnumbered", "number", ply+1, "text", engine.Quote(text, 10))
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
	p, number, quoted := r.history.Last(), r.history.Len()+1, engine.Quote(text, 20)
	m, written, err := parseMove(p, text)
	if r.history.Len() > 0 && written != r.notation {
		return badMove(number, quoted, r.notation.notKeptTo())
	}
	if unread, ok := errors.AsType[*engine.Message](err); ok {
		return refusal.New("import-not-a-move", "number", number, "move", quoted, "form", unread.Value("form"))
	}
	next, err := r.history.Play(m)
	switch {
	case err == nil:
		r.history, r.notation = next, written
		return nil
	case written != native:
		return refusal.New("import-bad-move", "number", number, "move", quoted, "native", p.FormatMove(m), "cause", err)
	}
	return badMove(number, quoted, err)
}

func badMove(number int, quoted string, cause error) error {
	return refusal.New("bad-move", "number", number, "move", quoted, "cause", cause)
}
