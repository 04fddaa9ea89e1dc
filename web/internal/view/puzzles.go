package view

import (
	"fmt"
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
	Words   *words.Language
	Puzzle  puzzle.Puzzle
	Attempt puzzle.Attempt
	// Hinted shows a right move.
	Hinted bool
	Solver coach.Solver
	// Daily is the ID of today's puzzle.
	Daily  string
	Origin string
}

func puzzlePath(id string) string { return "/puzzles/" + id }

// query holds the solver's first so many moves. The answers follow from them.
func (p PuzzlePage) query(moves int) url.Values {
	var own []string
	for move := range moves {
		own = append(own, p.Attempt.History.Notation(2*move))
	}
	if moves == 0 {
		return url.Values{}
	}
	return url.Values{"moves": {strings.Join(own, " ")}}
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

// goal is "X to win in 3" or "X to hold the draw", and help explains it.
func (p PuzzlePage) goal(show *presenter) (goal, help string) {
	side, moves := show.sides[p.Puzzle.Position.Turn()], p.Puzzle.WinIn
	if moves == 0 {
		return show.Say("puzzle.draw", "side", side), show.Say("puzzle.draw-help")
	}
	return show.Say("puzzle.win", "side", side, "count", moves), show.Say("puzzle.win-help", "count", moves)
}

// Page returns the puzzle page.
func (p PuzzlePage) Page() templates.PuzzleView {
	h, w := p.Attempt.History, p.Words
	show := present(h.Variant(), w)
	goal, help := p.goal(show)
	page := templates.PuzzleView{
		Frame: templates.Frame{
			Title: w.Say("puzzle.title", "goal", goal), Section: "/puzzles", Picture: p.Origin + PicturePath(h.Until(0)),
			Description: w.Say("puzzle.description", "goal", goal),
		},
		Study:   templates.Study{Action: puzzlePath(p.Puzzle.ID), Post: true, Fields: hiddenFields(p.query(p.made())), Status: p.status(show)},
		Heading: goal, Tag: w.Say("puzzle.rated", "rating", p.Puzzle.Rating), Help: then(help, w.Say("puzzle.first-try")),
		Rating: p.Solver.Rating, Solved: p.Solver.Solved, Streak: p.Solver.Streak,
	}
	if p.Puzzle.ID == p.Daily {
		page.Tag = w.Say("puzzle.daily")
	} else {
		page.Tools = append(page.Tools, templates.Action{ID: "daily", Label: w.Say("puzzle.daily"), Href: puzzlePath("daily")})
	}
	if _, tried := p.Solver.Result(p.Puzzle.ID); tried {
		page.Tools = append(page.Tools, templates.Action{ID: "analyse", Label: w.Say("study.analyse"), Href: AnalysisPath(h, 0)})
	}
	p.progress(&page)

	var options BoardOptions
	next := templates.Link{ID: "next", Label: w.Say("puzzle.next"), Keys: "N", Href: withQuery("/puzzles", url.Values{"after": {p.Puzzle.ID}})}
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
		label := p.Words.Say("puzzle.missed-one", "rating", r.Rating)
		if r.Solved {
			label = p.Words.Say("puzzle.solved-one", "rating", r.Rating)
		}
		page.Recent = append(page.Recent, templates.Tried{Href: puzzlePath(r.Puzzle), Label: label, Solved: r.Solved})
	}
	if len(results) > 0 && results[len(results)-1].Puzzle == p.Puzzle.ID {
		page.Change = strings.Replace(fmt.Sprintf("%+d", p.Solver.Change), "-", "−", 1)
	}
}

func (p PuzzlePage) status(show *presenter) (s templates.Status) {
	a, h := p.Attempt, p.Attempt.History
	solver := p.Puzzle.Position.Turn()
	switch {
	case a.Verdict == puzzle.Open && h.Len() == 0:
		goal, _ := p.goal(show)
		s = show.turn(h.Last(), reader)
		s.Spoken = show.Say("puzzle.spoken", "goal", goal)
	case a.Verdict == puzzle.Open:
		kind, board := show.where(h.Last())
		s = show.status(show.icons[solver], "puzzle.right."+kind, "count", a.Left(), "board", board)
	case a.Verdict == puzzle.Solved:
		s = p.solved(show)
	default:
		s = refutation(show, a)
	}
	if h.Len() > 0 && h.Last().Turn() == solver {
		s.Spoken = show.lastMove(h, show.sides[solver.Other()])
	}
	if p.Hinted && a.Verdict == puzzle.Open {
		s.Notice, s.NoticeIcon, s.Spoken = show.hintText(h, a.Hint()), "hint", ""
	}
	return s
}

func (p PuzzlePage) solved(show *presenter) templates.Status {
	key := "puzzle.solved.win"
	if p.Puzzle.WinIn == 0 {
		key = "puzzle.solved.draw"
	}
	if solved, tried := p.Solver.Result(p.Puzzle.ID); tried && !solved {
		key = "puzzle.solved.late"
	}
	return show.status("check", key)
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
