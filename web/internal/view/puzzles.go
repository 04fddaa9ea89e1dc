package view

import (
	"fmt"
	"maps"
	"net/url"
	"strings"

	"example.com/uttt/engine/puzzle"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/coach"
)

// A PuzzlePage is an attempt at a puzzle as its solver sees it.
type PuzzlePage struct {
	Input
	Words *words.Language
	coach.Sitting
	// Room, unless empty, is the code of the room that set the puzzle.
	Room   string
	Origin string
}

func puzzlePath(id string) string { return "/puzzles/" + id }

// query holds the solver's first so many moves, from which the answers follow, and
// what led to the puzzle.
func (p PuzzlePage) query(moves int) url.Values {
	var own []string
	for move := range moves {
		own = append(own, p.Attempt.History.Notation(2*move))
	}
	query := url.Values{"moves": {strings.Join(own, " ")}, "set": {string(p.Set)}, "room": {p.Room}}
	if p.Slipped && p.Set == coach.Misses {
		query.Set("slip", "1")
	}
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	return query
}

func (p PuzzlePage) made() int { return (p.Attempt.History.Len() + 1) / 2 }

// Path returns the address of the attempt as it stands.
func (p PuzzlePage) Path() string {
	query := p.query(p.made())
	if p.Hinted {
		query.Set("hint", "1")
	}
	return withQuery(puzzlePath(p.Puzzle.ID), query)
}

// puzzleGoal is "X to win in 3" or "X to hold the draw", and help explains it.
func (p *presenter) puzzleGoal(of puzzle.Puzzle) (goal, help string) {
	side, moves := p.sides[of.Position.Turn()], of.WinIn
	if moves == 0 {
		return p.Say("puzzle.draw", "side", side), p.Say("puzzle.draw-help")
	}
	return p.Say("puzzle.win", "side", side, "count", moves), p.Say("puzzle.win-help", "count", moves)
}

// Page returns the puzzle page.
func (p PuzzlePage) Page() templates.PuzzleView {
	h, w := p.Attempt.History, p.Words
	show := present(h.Variant(), w)
	goal, help := show.puzzleGoal(p.Puzzle)
	page := templates.PuzzleView{
		Frame: templates.Frame{
			Title: w.Say("puzzle.title", "goal", goal), Section: "/puzzles", Picture: p.Origin + PicturePath(h.Until(0)),
			Description: w.Say("puzzle.description", "goal", goal),
		},
		Study:   templates.Study{Action: puzzlePath(p.Puzzle.ID), Post: true, Fields: hiddenFields(p.query(p.made())), Status: p.status(show)},
		Heading: goal, Tag: w.Say("puzzle.rated", "rating", p.Puzzle.Rating), Help: then(help, w.Say("puzzle.first-try")),
		Rating: p.Solver.Rating, Solved: p.Solver.Solved, Streak: p.Solver.Streak,
	}
	if p.Game {
		page.Tag, page.Help, page.Private = w.Say("puzzle.own"), w.Say("puzzle.own-help"), true
	} else if p.Set != coach.Mixed && p.Set != coach.Misses && p.Puzzle.Has(puzzle.Theme(p.Set)) {
		page.Help = then(w.Say("puzzle.theme-help."+string(p.Set)), w.Say("puzzle.first-try"))
	}
	p.onward(&page)
	p.progress(&page)

	var options BoardOptions
	next := templates.Link{ID: "next", Label: w.Say("puzzle.next"), Keys: "N", Href: p.nextPath(), Leaves: p.Room != ""}
	switch p.Attempt.Verdict {
	case puzzle.Open:
		next.Label = w.Say("study.skip")
		page.Actions = []templates.Action{{ID: "hint", Label: w.Say("study.hint"), Key: "H", Name: "hint", Value: "1"}}
		if p.Hinted {
			options.Hint = new(p.Attempt.Hint())
		}
	case puzzle.Solved:
		options.Locked, next.Primary, page.Success = w.Say("puzzle.locked-solved"), true, true
	default:
		options = marking(h.Move(2*p.made()-2), w.Say("study.wrong"))
		options.Locked = w.Say("puzzle.locked-wrong")
		retry := withQuery(puzzlePath(p.Puzzle.ID), p.query(p.made()-1))
		page.Links = []templates.Link{{ID: "retry", Label: w.Say("puzzle.retry"), Keys: "U", Href: retry, Primary: true}}
	}
	page.Links, page.Board = append(page.Links, next), show.board(h, options)
	p.finish(&page.Study, show)
	return page
}

func (p PuzzlePage) progress(page *templates.PuzzleView) {
	const recent = 10
	results := p.Solver.Results
	for _, r := range results[max(len(results)-recent, 0):] {
		page.Recent = append(page.Recent, tried(p.Words, r.Puzzle, r.Rating, r.Solved))
	}
	if len(results) > 0 && results[len(results)-1].Puzzle == p.Puzzle.ID {
		page.Change = strings.Replace(fmt.Sprintf("%+d", p.Solver.Change), "-", "−", 1)
	}
}

func tried(w *words.Language, id string, rating int, solved bool) templates.Tried {
	label := w.Say("puzzle.missed-one", "rating", rating)
	if solved {
		label = w.Say("puzzle.solved-one", "rating", rating)
	}
	return templates.Tried{Href: puzzlePath(id), Label: label, Solved: solved}
}

func (p PuzzlePage) status(show *presenter) templates.Status {
	a := p.Attempt
	s := show.attemptStatus(p.Puzzle, a)
	switch {
	case a.Verdict == puzzle.Solved:
		s = show.status("check", "puzzle.solved."+p.solved())
	case p.Hinted && a.Verdict == puzzle.Open:
		s.Notice, s.NoticeIcon, s.Spoken = show.hintText(a.History, a.Hint()), "hint", ""
	case p.Exhausted != coach.Mixed:
		s.Notice, s.NoticeIcon = show.Say("puzzle.exhausted."+string(p.Exhausted)), "notice"
	}
	return s
}

// solved names what a solution has done for the solver.
func (p PuzzlePage) solved() string {
	first, tried := p.Solver.Result(p.Puzzle.ID)
	switch {
	case first.Mended:
		return "mended"
	case tried && !first.Solved && !first.Unrated:
		return "late"
	case first.Unrated && !p.Game:
		return "unrated"
	case p.Puzzle.WinIn == 0:
		return "draw"
	}
	return "win"
}

// attemptStatus is for an attempt that is open or has failed.
func (p *presenter) attemptStatus(of puzzle.Puzzle, a puzzle.Attempt) (s templates.Status) {
	h, solver := a.History, of.Position.Turn()
	switch {
	case a.Verdict == puzzle.Solved:
	case h.Len() == 0:
		goal, _ := p.puzzleGoal(of)
		s = p.turn(h.Last(), reader)
		s.Spoken = p.Say("puzzle.spoken", "goal", goal)
	case a.Verdict == puzzle.Open:
		kind, board := p.where(h.Last())
		s = p.status(p.icons[solver], "puzzle.right."+kind, "count", a.Left(), "board", board)
	default:
		s = refutation(p, a)
	}
	if h.Len() > 0 && h.Last().Turn() == solver {
		s.Spoken = p.lastMove(h, p.sides[solver.Other()])
	}
	return s
}

// refutation says why the solver's last move was wrong.
func refutation(show *presenter, a puzzle.Attempt) templates.Status {
	h := a.History
	if h.Len()%2 == 1 {
		return show.status("notice", "puzzle.ends-drawn", "move", h.Notation(h.Len()-1))
	}
	result := "too-slow"
	switch _, won := h.Last().Outcome().Winner(); {
	case won:
		result = "won"
	case a.Verdict == puzzle.Lost:
		result = "lost"
	case a.Verdict == puzzle.Drawn:
		result = "drawn"
	case a.Left() == 0:
		result = "missed"
	}
	return show.status("notice", "puzzle.answered."+result,
		"move", h.Notation(h.Len()-2), "side", show.sides[h.Last().Turn().Other()], "answer", h.Notation(h.Len()-1), "count", a.Left())
}
