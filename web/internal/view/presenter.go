// Package view turns games and positions into the plain structs that templates
// draw, in the words of the catalogue.
package view

import (
	"strconv"
	"strings"
	"sync"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/grid"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
)

// A presenter draws and words the positions of one variant in one language.
type presenter struct {
	*words.Language
	family
	variant variant.Variant
	// name and rule are the variant's. sides names its players, and icons their symbols.
	name, rule   string
	sides, icons [2]string
	// firstMove is the middle one of those that start a game.
	firstMove string
	// menus share their options with every page, which must not change them.
	menus      [4]templates.Menu
	labels     memo[squareFacts]
	placeLists memo[places]
}

// A family is what differs between Ultimate's nested boards and flat ones.
type family interface {
	// nested reports whether the board is made of small boards.
	nested() bool
	// tinySquares reports whether a finger may miss a square on a phone.
	tinySquares() bool
	// draw lays out the cells of a drawing.
	draw(d *drawing) templates.Board

	// squareName is "centre board, top-left square", "top-left square" or "c3", and
	// squarePhrase the same within a sentence.
	squareName(s engine.Square) string
	squarePhrase(s engine.Square) string
	// where says where the side to move plays: "flat", "free", or "required" with
	// the name of a board. A sentence about it has a key that ends in each.
	where(p engine.Position) (kind, board string)
	// playableBoards returns the small boards that the side to move may play in.
	playableBoards(p engine.Position) []int
	// smallBoards returns how each small board stands: all Ongoing if there are none.
	smallBoards(p engine.Position) [9]engine.Outcome
	// closedBoard returns how the last move left its small board.
	closedBoard(h game.History) engine.Outcome
	// endedOnBoard says which rule ended a history.
	endedOnBoard(h game.History) string
	// describe says what is on a board, and gives its threats as clauses.
	describe(at engine.Position) (d templates.Description, threats string)
	// hintText suggests a move at the end of a history.
	hintText(h game.History, m engine.Move) string
}

type presenterKey struct {
	variant  string
	language *words.Language
}

// presenters holds a *presenter for each presenterKey.
var presenters sync.Map

// present returns the presenter of a variant. A nil language is English.
func present(v variant.Variant, l *words.Language) *presenter {
	key := presenterKey{v.ID, l}
	p, made := presenters.Load(key)
	if !made {
		p, _ = presenters.LoadOrStore(key, newPresenter(v, l))
	}
	return p.(*presenter)
}

func newPresenter(v variant.Variant, l *words.Language) *presenter {
	p := &presenter{Language: l, variant: v, name: l.Say("board.variant." + v.ID + ".name"), rule: l.Say("board.variant." + v.ID + ".rule")}
	for side, name := range v.Sides {
		p.icons[side] = strings.ToLower(name)
		p.sides[side] = l.Say("board.side." + p.icons[side])
	}
	if start, isFlat := v.Start.(grid.Position); isFlat {
		p.family = flatBoards{p, start}
	} else {
		p.family = nestedBoards{p}
	}
	moves := v.Start.Moves()
	p.firstMove, p.menus = v.Start.FormatMove(moves[len(moves)/2]), p.newMenus()
	return p
}

// ownMarks reports whether each side has a mark of its own.
func (p *presenter) ownMarks() bool { return p.icons[engine.First] == markName(engine.X) }

// mark is "X", "O" or "empty".
func (p *presenter) mark(m engine.Mark) string {
	return p.Say([...]string{"board.mark.empty", "board.mark.x", "board.mark.o"}[m])
}

// boardName names a small board from 0 to 8, as in "top-left board".
func (p *presenter) boardName(board int) string { return p.Say("board.small." + strconv.Itoa(board+1)) }

// placeName names a square of a 3×3 board, as in "top-left square".
func (p *presenter) placeName(square int) string {
	return p.Say("board.square." + strconv.Itoa(square+1))
}

// movePhrase names a move within a sentence.
func (p *presenter) movePhrase(m engine.Move) string {
	switch {
	case m.From != engine.NoSquare:
		return p.Say("board.move.from", "from", p.squarePhrase(m.From), "to", p.squarePhrase(m.To))
	case !p.ownMarks():
		return p.Say("board.move.mark", "mark", p.mark(m.Mark), "square", p.squarePhrase(m.To))
	}
	return p.squarePhrase(m.To)
}

// reader stands for the name of whoever reads the page, who gets sentences of their own.
const reader = ""

// lastMove tells what the last move of a history was and did. who is a name or [reader].
func (p *presenter) lastMove(h game.History, who string) string {
	key := "board.played."
	if who == reader {
		key = "board.you-played."
	}
	effect := [...]string{engine.Ongoing: "plain", engine.FirstWins: "won", engine.SecondWins: "won", engine.Draw: "drawn"}[p.closedBoard(h)]
	return p.Say(key+effect, "name", who, "move", p.movePhrase(h.Move(h.Len()-1)))
}

// turn says whose turn it is, and where. who is a name or [reader].
func (p *presenter) turn(at engine.Position, who string) templates.Status {
	key := "board.to-move."
	if who == reader {
		key = "board.your-turn."
	}
	kind, board := p.where(at)
	return p.status(p.icons[at.Turn()], key+kind, "name", who, "board", board)
}

// status makes a status line of a message, whose headline is between <b> and </b>.
func (p *presenter) status(icon, key string, args ...any) templates.Status {
	s := templates.Status{Icon: icon}
	for _, span := range p.Spans(key, args...) {
		if span.Tag == "b" {
			s.Lead, s.Headline, s.Detail = s.Detail, span.Text, ""
		} else {
			s.Detail += span.Text
		}
	}
	return s
}

// then puts a sentence, if there is one, after others. Use it on a status's Detail.
func then(sentences, next string) string { return words.Then(sentences, next) }

// howToPlay prompts for a move that takes more than a tap on an empty square.
func (p *presenter) howToPlay(at engine.Position, picked string) string {
	switch {
	case p.nested():
		return ""
	case pieceInHand(at, picked) != engine.NoSquare:
		return p.Say("board.how.put")
	case at.Moves()[0].From != engine.NoSquare:
		return p.Say("board.how.pick")
	case !p.ownMarks():
		return p.Say("board.how.choose")
	}
	return ""
}

// howItEnded says why a history can go no further.
func (p *presenter) howItEnded(h game.History) string {
	if h.Last().Outcome() == engine.Ongoing {
		return p.Say("board.ended.limit", "count", game.MaxMoves/2)
	}
	return p.endedOnBoard(h)
}

// moveExample is a move of the kind that a position takes, for a field's placeholder.
func (p *presenter) moveExample(at engine.Position) string {
	if !p.nested() {
		if moves := at.Moves(); len(moves) > 0 && moves[0].From != engine.NoSquare {
			return at.FormatMove(moves[len(moves)/2])
		}
	}
	return p.firstMove
}
