package view

import (
	"fmt"
	"net/url"
	"strings"

	"example.com/uttt/engine/puzzle"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
)

// A PuzzlePage is an attempt at a puzzle as its solver sees it.
type PuzzlePage struct {
	Input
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
	return address(puzzlePath(p.Puzzle.ID), query)
}

func (p PuzzlePage) goal() string {
	side := p.Puzzle.Position.Turn().Mark()
	if p.Puzzle.WinIn == 0 {
		return fmt.Sprintf("%v to hold the draw", side)
	}
	return fmt.Sprintf("%v to win in %d", side, p.Puzzle.WinIn)
}

// Page returns the puzzle page.
func (p PuzzlePage) Page() templates.PuzzleView {
	h := p.Attempt.History
	page := templates.PuzzleView{
		Frame: templates.Frame{
			Title: "Puzzle: " + p.goal(), Section: "/puzzles", Picture: p.Origin + PicturePath(h.Until(0)),
			Description: p.goal() + ". Just one move does it: can you find it?",
		},
		Study:   templates.Study{Action: puzzlePath(p.Puzzle.ID), Post: true, Fields: hiddenFields(p.query(p.made())), Status: p.status()},
		Heading: p.goal(), Tag: fmt.Sprintf("Rated %d", p.Puzzle.Rating),
		Help:   fmt.Sprintf("Force a win in %s against any defence. Just one first move does it.", count(p.Puzzle.WinIn, "move")),
		Rating: p.Solver.Rating, Solved: p.Solver.Solved, Streak: p.Solver.Streak,
	}
	if p.Puzzle.WinIn == 0 {
		page.Help = "Every move but one loses against best play. Find the one that holds the draw."
	}
	page.Help += " Only your first try counts towards your rating, and a hint counts as a miss."
	if p.Puzzle.ID == p.Daily {
		page.Tag = "Today's puzzle"
	} else {
		page.Tools = append(page.Tools, templates.Action{ID: "daily", Label: "Today's puzzle", Href: puzzlePath("daily")})
	}
	if _, tried := p.Solver.Result(p.Puzzle.ID); tried {
		page.Tools = append(page.Tools, templates.Action{ID: "analyse", Label: "Analyse", Href: AnalysisPath(h, 0)})
	}
	p.progress(&page)

	var options BoardOptions
	next := templates.Link{ID: "next", Label: "Next puzzle", Keys: "N", Href: address("/puzzles", url.Values{"after": {p.Puzzle.ID}})}
	switch p.Attempt.Verdict {
	case puzzle.Open:
		next.Label = "Skip"
		page.Actions = []templates.Action{{ID: "hint", Label: "Hint", Key: "H", Name: "hint", Value: "1"}}
		if p.Hinted {
			options.Hint = new(p.Attempt.Hint())
		}
	case puzzle.Solved:
		options.Locked, next.Primary = "This puzzle is solved.", true
	default:
		options = marking(h.Move(2*p.made()-2), "No")
		options.Locked = "That move did not work. Choose Try again."
		retry := address(puzzlePath(p.Puzzle.ID), p.query(p.made()-1))
		page.Links = []templates.Link{{ID: "retry", Label: "Try again", Keys: "U", Href: retry, Primary: true}}
	}
	page.Links, page.Board = append(page.Links, next), Board(h, options)
	p.finish(&page.Study, h.Variant())
	return page
}

func (p PuzzlePage) progress(page *templates.PuzzleView) {
	const recent = 10
	results := p.Solver.Results
	for _, r := range results[max(len(results)-recent, 0):] {
		label := fmt.Sprintf("Missed a puzzle rated %d", r.Rating)
		if r.Solved {
			label = fmt.Sprintf("Solved a puzzle rated %d", r.Rating)
		}
		page.Recent = append(page.Recent, templates.Tried{Href: puzzlePath(r.Puzzle), Label: label, Solved: r.Solved})
	}
	if len(results) > 0 && results[len(results)-1].Puzzle == p.Puzzle.ID {
		page.Change = strings.Replace(fmt.Sprintf("%+d", p.Solver.Change), "-", "−", 1)
	}
}

func (p PuzzlePage) status() templates.Status {
	a, h := p.Attempt, p.Attempt.History
	solver := p.Puzzle.Position.Turn()
	opponent := solver.Other().Mark().String()
	s := templates.Status{Icon: markName(solver.Mark())}
	answered := h.Len() > 0 && h.Len()%2 == 0
	if answered {
		s.Spoken = lastMove(h, opponent)
	}
	switch {
	case a.Verdict == puzzle.Open && h.Len() == 0:
		s.Spoken, s.Headline, s.Detail = p.goal()+".", "Your turn", whereToPlay(h.Last())
	case a.Verdict == puzzle.Open:
		s.Headline, s.Detail = "Right.", fmt.Sprintf(" Now win in %d, starting%s", a.Left(), whereToPlay(h.Last()))
	case a.Verdict == puzzle.Solved && p.Puzzle.WinIn == 0:
		s.Icon, s.Headline, s.Detail = "draw", "Solved.", " That is the only move that holds the draw."
	case a.Verdict == puzzle.Solved:
		s.Headline, s.Detail = "Solved.", " Three boards in a row."
	case !answered:
		s.Icon, s.Headline, s.Detail = "notice", "Not "+h.Notation(h.Len()-1)+".", " It ends the game in a draw."
	default:
		s.Icon, s.Headline = "notice", "Not "+h.Notation(h.Len()-2)+"."
		s.Detail = " " + opponent + " answers " + h.Notation(h.Len()-1) + refutation(a)
	}
	if solved, tried := p.Solver.Result(p.Puzzle.ID); a.Verdict == puzzle.Solved && tried && !solved {
		s.Detail = " It still counts as a miss, after a hint or a wrong try."
	}
	if p.Hinted && a.Verdict == puzzle.Open {
		s.Notice, s.NoticeIcon, s.Spoken = hintText(h, a.Hint()), "hint", ""
	}
	return s
}

func refutation(a puzzle.Attempt) string {
	_, won := a.History.Last().Outcome().Winner()
	switch {
	case won:
		return " and wins the game."
	case a.Verdict == puzzle.Lost:
		return " and can force a win."
	case a.Verdict == puzzle.Drawn:
		return " and holds the draw."
	case a.Left() == 0:
		return ", and you have missed the win."
	}
	return ", and you can no longer force a win in " + count(a.Left(), "more move") + "."
}
