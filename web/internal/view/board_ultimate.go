package view

import (
	"slices"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/templates"
)

// nestedBoards is the family of Ultimate, whose positions are [ultimate.Position].
type nestedBoards struct{ p *presenter }

func (nestedBoards) nested() bool      { return true }
func (nestedBoards) tinySquares() bool { return false }

func (n nestedBoards) squareName(s engine.Square) string {
	board, square := ultimate.Split(s)
	return n.p.Say("board.nested-square", "board", n.p.boardName(board), "square", n.p.placeName(square))
}

func (n nestedBoards) squarePhrase(s engine.Square) string {
	return n.p.Say("board.the-square", "square", n.squareName(s))
}

func (n nestedBoards) where(at engine.Position) (kind, board string) {
	if required, ok := at.(ultimate.Position).Required(); ok {
		return "required", n.p.boardName(required)
	}
	return "free", ""
}

func (nestedBoards) playableBoards(at engine.Position) []int {
	return playableBoards(at.(ultimate.Position))
}

func playableBoards(at ultimate.Position) []int {
	if required, ok := at.Required(); ok {
		return []int{required}
	}
	if at.Outcome() != engine.Ongoing {
		return nil
	}
	open := make([]int, 0, 9)
	for small := range 9 {
		if at.Board(small) == engine.Ongoing {
			open = append(open, small)
		}
	}
	return open
}

func (nestedBoards) smallBoards(at engine.Position) (boards [9]engine.Outcome) {
	nested := at.(ultimate.Position)
	for small := range boards {
		boards[small] = nested.Board(small)
	}
	return boards
}

// boardsWon counts the small boards of each side.
func boardsWon(boards [9]engine.Outcome) (count [2]int) {
	for _, outcome := range boards {
		if winner, won := outcome.Winner(); won {
			count[winner]++
		}
	}
	return count
}

func (nestedBoards) closedBoard(h game.History) engine.Outcome {
	if h.Len() == 0 {
		return engine.Ongoing
	}
	board, _ := ultimate.Split(h.Move(h.Len() - 1).To)
	return h.Last().(ultimate.Position).Board(board)
}

func (n nestedBoards) endedOnBoard(h game.History) string {
	at := h.Last().(ultimate.Position)
	switch winner, won := at.Outcome().Winner(); {
	case at.WinningLine() != nil:
		return n.p.Say("board.ended.boards")
	case won:
		count := boardsWon(n.smallBoards(at))
		return n.p.Say("board.ended.most-boards", "most", count[winner], "fewest", count[winner.Other()])
	}
	return n.p.Say("board.ended.no-moves")
}

func (n nestedBoards) hintText(h game.History, m engine.Move) string {
	if _, board := n.where(h.Last()); board != "" {
		_, square := ultimate.Split(m.To)
		return n.p.Say("board.hint.required", "square", n.p.placeName(square), "board", board)
	}
	return n.p.Say("board.hint.move", "move", n.p.movePhrase(m))
}

var smallStates = [...]string{engine.FirstWins: "won-x", engine.SecondWins: "won-o", engine.Draw: "drawn"}

// nestedNotation is the move on each square.
var nestedNotation = func() (written [81]string) {
	for s := range written {
		written[s] = ultimate.Start().FormatMove(engine.Place(engine.Square(s), engine.X))
	}
	return written
}()

func (n nestedBoards) draw(d *drawing) templates.Board {
	at, outcomes := d.position.(ultimate.Position), n.smallBoards(d.position)
	board := templates.Board{Rows: emptyRows(9), Smalls: make([]templates.Small, 9)}
	for small, outcome := range outcomes {
		board.Smalls[small].State = smallStates[outcome]
	}
	for _, small := range playableBoards(at) {
		board.Smalls[small].State = "required"
	}
	var taken string
	for small, outcome := range outcomes {
		var closed string
		for square := range 9 {
			m := engine.Place(ultimate.Square(small, square), at.Turn().Mark())
			cell := &board.Rows[small/3*3+square/3][small%3*3+square%3]
			facts := d.fill(cell, m.To)
			facts.board, cell.Covered, cell.Drawn = outcome, outcome != engine.Ongoing, outcome == engine.Draw
			var why, sends string
			switch {
			case facts.holds != engine.Empty:
				why = d.whyNot(m, &taken)
			case cell.Covered:
				why = d.whyNot(m, &closed)
			case board.Smalls[small].State != "required":
				why = d.whyNot(m, &board.Why)
			case d.Locked == "":
				sends, facts.effect = destination(at, m)
			}
			cell.Buttons[0] = d.button(m, nestedNotation[m.To], why, facts)
			cell.Buttons[0].Sends = sends
		}
	}
	if winner, won := at.Outcome().Winner(); won {
		line := at.WinningLine()
		if line != nil {
			board.Line = strike(line[0], line[2], 3)
		}
		for small, outcome := range outcomes { // without a line, all that were counted
			board.Smalls[small].Winning = outcome == winner.Wins() && (line == nil || slices.Contains(line, small))
		}
	}
	return board
}

// destination says where a legal move sends the opponent: as a list of boards for
// the preview, and as an effect.
func destination(at ultimate.Position, m engine.Move) (boards string, e effect) {
	played, _ := at.Play(m)
	next := played.(ultimate.Position)
	if required, ok := next.Required(); ok {
		return strconv.Itoa(required + 1), sendsToFirst + effect(required)
	}
	if next.Outcome() != engine.Ongoing {
		return "", endsGame
	}
	numbers := make([]string, 0, 9)
	for _, small := range playableBoards(next) {
		numbers = append(numbers, strconv.Itoa(small+1))
	}
	return strings.Join(numbers, " "), givesFreeMove
}
