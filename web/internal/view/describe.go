package view

import (
	"math/bits"
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/templates"
)

var bothMarks = [2]engine.Mark{engine.X, engine.O}

// description says the end of a history in sentences, for those who cannot see it.
func (p *presenter) description(h game.History) templates.Description {
	d, threats := p.describe(h.Last())
	d.Threats, d.Last = p.Say("board.say.no-threats"), p.Say("board.say.no-move")
	if threats != "" && h.Last().Outcome() == engine.Ongoing {
		d.Threats = p.Say("board.say.threats", "clauses", threats)
	}
	if h.Len() > 0 {
		d.Last = p.lastMove(h, p.sides[h.Last().Turn().Other()])
	}
	return d
}

// list is "a", "a and b" or "a, b and c".
func (p *presenter) list(items []string) (list string) {
	for i, item := range items {
		switch i {
		case 0:
			list = item
		case len(items) - 1:
			list = p.Say("board.list.last", "list", list, "item", item)
		default:
			list = p.Say("board.list.more", "list", list, "item", item)
		}
	}
	return list
}

// clause adds one to those of a sentence.
func (p *presenter) clause(clauses, clause string) string {
	if clauses == "" {
		return clause
	}
	return p.Say("board.say.clauses", "clauses", clauses, "clause", clause)
}

// holdings says which places of a board each mark has.
func (p *presenter) holdings(board, x, o string) string {
	switch {
	case x == "" && o == "":
		return p.Say("board.say.empty", "board", board)
	case o == "":
		return p.Say("board.say.one", "board", board, "mark", p.mark(engine.X), "places", x)
	case x == "":
		return p.Say("board.say.one", "board", board, "mark", p.mark(engine.O), "places", o)
	}
	return p.Say("board.say.both", "board", board, "x", x, "o", o)
}

// places are some of the nine of a 3×3 board, a bit each in reading order.
type places uint16

const allPlaces places = 0o777

// gaps returns the open places that would complete a line of own.
func (own places) gaps(open places) (gaps places) {
	for _, line := range [...]places{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124} {
		if missing := line &^ own; missing.count() == 1 {
			gaps |= missing & open
		}
	}
	return gaps
}

func (own places) count() int { return bits.OnesCount16(uint16(own)) }

// placeList is "top-left, centre and bottom".
func (p *presenter) placeList(set places) string {
	return p.placeLists.get(set, func() string {
		var names []string
		for place := range 9 {
			if set>>place&1 != 0 {
				names = append(names, p.Say("board.place."+strconv.Itoa(place+1)))
			}
		}
		return p.list(names)
	})
}

// about adds a clause on some places, if there are any.
func (p *presenter) about(clauses, key string, mark engine.Mark, set places) string {
	if set == 0 {
		return clauses
	}
	return p.clause(clauses, p.Say(key, "mark", p.mark(mark), "places", p.placeList(set), "count", set.count()))
}

func (n nestedBoards) describe(position engine.Position) (d templates.Description, threats string) {
	p, at := n.p, position.(ultimate.Position)
	var boards [engine.Draw + 1]places
	var winnable [2]places
	for small := range 9 {
		outcome := at.Board(small)
		boards[outcome] |= 1 << small
		var holds [engine.O + 1]places
		for square := range 9 {
			holds[at.At(ultimate.Square(small, square))] |= 1 << square
		}
		switch winner, won := outcome.Winner(); {
		case won:
			d.Smalls[small] = p.Say("board.say.won", "board", p.boardName(small), "mark", p.mark(winner.Mark()))
		case outcome == engine.Draw:
			d.Smalls[small] = p.Say("board.say.drawn", "board", p.boardName(small))
		default:
			d.Smalls[small] = p.holdings(p.boardName(small), p.placeList(holds[engine.X]), p.placeList(holds[engine.O]))
			for side, mark := range bothMarks {
				if holds[mark].gaps(holds[engine.Empty]) != 0 {
					winnable[side] |= 1 << small
				}
			}
		}
	}
	var whole string
	for side, mark := range bothMarks {
		won := boards[engine.Side(side).Wins()]
		whole = p.about(whole, "board.say.big-won", mark, won)
		threats = p.about(threats, "board.say.threat-boards", mark, winnable[side])
		threats = p.about(threats, "board.say.threat-game", mark, won.gaps(boards[engine.Ongoing]))
	}
	whole = p.about(whole, "board.say.big-drawn", engine.Empty, boards[engine.Draw])
	if boards[engine.Ongoing] == allPlaces {
		whole = p.Say("board.say.big-open")
	}
	d.Whole = p.Say("board.say.big", "clauses", whole)
	return d, threats
}

func (f flatBoards) describe(at engine.Position) (d templates.Description, threats string) {
	p, size := f.p, f.start.Size()
	var holds, gaps [engine.O + 1][]string
	name := func(s int) string {
		if size == 3 {
			return p.placeList(1 << s)
		}
		return f.squareName(engine.Square(s))
	}
	marks := make([]engine.Mark, size*size)
	for s := range marks {
		marks[s] = at.At(engine.Square(s))
	}
	for s, held := range marks {
		for _, mark := range bothMarks {
			switch {
			case held == mark:
				holds[mark] = append(holds[mark], name(s))
			case held == engine.Empty && longestRun(marks, size, s, mark) >= lineLength(size):
				gaps[mark] = append(gaps[mark], name(s))
			}
		}
	}
	for _, mark := range bothMarks {
		if len(gaps[mark]) > 0 {
			threats = p.clause(threats, p.Say("board.say.threat-line", "mark", p.mark(mark), "places", p.list(gaps[mark])))
		}
	}
	d.Whole = p.holdings(p.Say("board.say.whole"), p.list(holds[engine.X]), p.list(holds[engine.O]))
	return d, threats
}

// lineLength is how many in a row make a line on a flat board.
func lineLength(size int) int {
	if size > 5 {
		return 5
	}
	return min(size, 4)
}

// longestRun is the longest row of a mark that putting it on a square would make.
func longestRun(marks []engine.Mark, size, square int, mark engine.Mark) (longest int) {
	beyond := func(down, across int) (run int) {
		row, column := square/size+down, square%size+across
		for ; min(row, column) >= 0 && max(row, column) < size && marks[row*size+column] == mark; run++ {
			row, column = row+down, column+across
		}
		return run
	}
	for _, step := range [...][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		longest = max(longest, 1+beyond(step[0], step[1])+beyond(-step[0], -step[1]))
	}
	return longest
}
