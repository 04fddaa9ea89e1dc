package view

import (
	"fmt"
	"time"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/coach"
)

// RushPath is the address of a player's rush.
const RushPath = "/puzzles/rush"

// A RushPage is a rush that goes on, or else the last one's result and a way to start.
type RushPage struct {
	Input
	Words *words.Language
	coach.Rush
}

// Page returns the rush page.
func (r RushPage) Page() templates.RushView {
	w := r.Words
	page := templates.RushView{
		Frame: templates.Frame{Title: w.Say("rush.title"), Section: "/puzzles", Description: w.Say("rush.how")},
		Score: r.Score(), Best: max(r.Best, r.Score()), Lives: coach.RushMisses - len(r.Results) + r.Score(),
	}
	if r.Left == 0 {
		r.result(&page)
		return page
	}
	h := r.Attempt.History
	show, current := present(h.Variant(), w), r.Puzzle(len(r.Results))
	page.Goal, _ = show.puzzleGoal(current)
	seconds := (r.Left + time.Second - 1) / time.Second
	page.Left, page.Clock = r.Left.Milliseconds(), fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	page.Study = templates.Study{
		Action: RushPath, Post: true, Fields: []templates.Field{{Name: "step", Value: r.Step()}},
		Status: show.attemptStatus(current, r.Attempt), Board: show.board(h, BoardOptions{}),
	}
	if page.Puzzle = current.ID; h.Len() == 0 && r.Results != "" {
		page.Last, page.Status.Spoken = "missed", w.Say("rush.missed-last", "goal", page.Goal)
		if r.Results[len(r.Results)-1] == '+' {
			page.Last, page.Status.Spoken = "solved", w.Say("rush.solved-last", "goal", page.Goal)
		}
	}
	r.finish(&page.Study, show)
	return page
}

func (r RushPage) result(page *templates.RushView) {
	if r.Began == 0 {
		return
	}
	switch {
	case r.Score() > r.Best:
		page.Ending = r.Words.Say("rush.new-best")
	case page.Lives == 0:
		page.Ending = r.Words.Say("rush.three-misses")
	default:
		page.Ending = r.Words.Say("rush.time-up")
	}
	for i, result := range r.Results {
		p := r.Puzzle(i)
		page.Tried = append(page.Tried, tried(r.Words, p.ID, p.Rating, result == '+'))
	}
}
