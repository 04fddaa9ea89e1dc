package paste

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/study"
)

// A reader plays tokens in one notation, and checks the move numbers among them.
type reader struct {
	study.Cursor
	numbering
	notation Notation
	// result is the token that gave one, if any has.
	result token
	// board is the token with which OpenSpiel has chosen a board, until a square follows.
	board token
	// choices counts the turns that went to choosing colours, and swapped is set if
	// they have given the first seat the second mark.
	choices int
	swapped bool
	// line is where a link's moves end, if it has a tree with a main line of its own.
	line *study.Node
}

func newReader(start game.History, n Notation) *reader {
	return &reader{Cursor: study.Begin(start), numbering: numbering{start: start}, notation: n}
}

// turn counts the turns before the next move.
func (r *reader) turn() int { return r.At.Ply + r.choices }

// readAll's error is a [*Fault].
func (r *reader) readAll(tokens []token) error {
	words := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.kind == comment })
	r.bare = nested(r.At.Position) && r.notation != openSpiel && len(words) > 1 && words[0].text == "1"
	for _, t := range tokens {
		var err error
		switch {
		case t.kind == comment:
			err = r.Comment(t.text)
		case t.kind == gap && r.start.Variant().ID != gomokuID:
		case r.result.text != "":
			return r.afterResult(t)
		default:
			err = r.read(t, t == words[len(words)-1])
		}
		if err != nil {
			return faultAt(t.span, err)
		}
	}
	if r.board.text != "" {
		return faultAt(r.board.span, refusal.New("import-board-alone", "move", strconv.Quote(r.board.text)))
	}
	if err := r.End(); err != nil {
		return faultAt(words[len(words)-1].span, err)
	}
	return nil
}

func (r *reader) read(t token, last bool) error {
	switch {
	case t.kind == result && r.Depth() == 0:
		r.result = t
	case t.kind == opening:
		return r.Open()
	case t.kind == closing:
		return r.Close()
	case t.kind == number:
		// The full stop may have ended a sentence, as in "55 53 31."
		if r.Depth() == 0 && !r.accept(t.text, r.turn()) && (!last || r.play(strings.TrimSuffix(t.text, ".")) != nil) {
			return refusal.New("import-misnumbered", "text", engine.Quote(t.text, 10))
		}
	case choosesColour(t) && r.start.Variant().ID == gomokuID && (t.kind != gap || r.choices%2 == 1):
		r.choices++
	case t.kind == gap || r.acceptBare(t.text, r.turn()):
	case r.notation == openSpiel && loneDigit(t):
		return r.act(t)
	default:
		return r.play(t.text)
	}
	return nil
}

// afterResult refuses what follows a result. While the game goes on, that was likelier a slip for a move.
func (r *reader) afterResult(t token) error {
	if r.At.Position.Outcome() == engine.Ongoing && t.kind != result {
		return faultAt(r.result.span, refusal.New("import-early-result", "number", r.number(r.turn()), "move", strconv.Quote(r.result.text)))
	}
	return faultAt(t.span, refusal.New("import-after-result", "text", engine.Quote(t.text, 20)))
}

// act takes one of OpenSpiel's actions.
func (r *reader) act(t token) error {
	board, required := r.At.Position.(ultimate.Position).Required()
	switch chosen := r.board.text; {
	case required:
		return r.playAs(strconv.Itoa(board)+" "+t.text, t.text)
	case chosen == "":
		r.board = t
		return nil
	default:
		r.board = token{}
		return r.play(chosen + " " + t.text)
	}
}

func (r *reader) play(text string) error { return r.playAs(text, text) }

// playAs plays a move, which a refusal quotes as it was written.
func (r *reader) playAs(text, written string) error {
	p, number, quoted := r.At.Position, r.number(r.turn()), engine.Quote(written, 20)
	m, ok := r.notation.move(p, text)
	if !ok {
		return r.notAMove(number, text, quoted)
	}
	switch err := r.Play(m); {
	case err == nil:
		r.swapped = r.choices%2 == 1
		return nil
	case r.notation != UTN:
		return refusal.New("import-bad-move", "number", number, "move", quoted, "native", p.FormatMove(m), "cause", err)
	default:
		return badMove(number, quoted, err)
	}
}

func (r *reader) notAMove(number int, text, quoted string) error {
	p := r.At.Position
	switch {
	case r.notation != UTN && r.At.Ply > 0:
		return badMove(number, quoted, refusal.New("import-mixed-foreign", "example", examples[r.notation]))
	case r.notation != UTN:
		return refusal.New("import-not-like", "number", number, "move", quoted, "example", examples[r.notation])
	case r.At.Ply > 0 && nested(p) && slices.ContainsFunc(unmistakable, func(n Notation) bool { return n.fits(p, text) }):
		return badMove(number, quoted, refusal.New("import-mixed"))
	}
	_, err := p.ParseMove("")
	unread, _ := errors.AsType[*engine.Message](err)
	return refusal.New("import-not-a-move", "number", number, "move", quoted, "form", unread.Value("form"))
}

// allows reports whether a token could be the next move.
func (r *reader) allows(t token) bool {
	m, ok := r.notation.move(r.At.Position, strings.TrimRight(t.text, "."))
	if !ok || r.result.text != "" {
		return false
	}
	_, err := r.At.Position.Play(m)
	return err == nil
}

func badMove(number int, quoted string, cause error) error {
	return refusal.New("bad-move", "number", number, "move", quoted, "cause", cause)
}
