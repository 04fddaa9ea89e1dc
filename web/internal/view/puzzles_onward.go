package view

import (
	"net/url"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
)

// onward adds the ways to other puzzles, and the daily puzzle's result.
func (p PuzzlePage) onward(page *templates.PuzzleView) {
	w := p.Words
	if p.Puzzle.ID != p.Daily.Puzzle {
		daily := templates.Action{ID: "daily", Label: w.Say("puzzle.daily"), Href: puzzlePath("daily")}
		if p.Daily.Solved {
			daily.Label, daily.Icon = w.Say("puzzle.daily-done"), "check"
		}
		page.Tools = append(page.Tools, daily)
	} else if page.Tag = w.Say("puzzle.daily"); p.Daily.Solved {
		page.Tag, page.Day = w.Say("puzzle.daily-done"), p.solvedDay()
	}
	page.Tools = append(page.Tools, templates.Action{ID: "rush", Label: w.Say("rush.link"), Href: RushPath})
	if _, tried := p.Solver.Result(p.Puzzle.ID); tried {
		page.Tools = append(page.Tools, templates.Action{ID: "analyse", Label: w.Say("study.analyse"), Href: AnalysisPath(p.Attempt.History, 0)})
	}
	if p.Room != "" {
		return
	}
	page.Sets = []templates.PuzzleSet{{Href: "/puzzles", Label: w.Say("puzzle.mixed"), Current: p.Set == coach.Mixed}}
	for _, set := range coach.Sets() {
		label := w.Say("puzzle.set."+string(set), "count", len(p.Solver.Misses()))
		page.Sets = append(page.Sets, templates.PuzzleSet{Href: "/puzzles?set=" + string(set), Label: label, Current: set == p.Set})
	}
}

func (p PuzzlePage) nextPath() string {
	if p.Room != "" {
		return "/r/" + url.PathEscape(p.Room) + "/task"
	}
	query := url.Values{"after": {p.Puzzle.ID}}
	if p.Set != coach.Mixed {
		query.Set("set", string(p.Set))
	}
	return withQuery("/puzzles", query)
}

func (p PuzzlePage) solvedDay() *templates.SolvedDay {
	w, how := p.Words, "solved"
	if p.Daily.FirstTry {
		how = "first-try"
	}
	return &templates.SolvedDay{
		Streak: w.Say("puzzle.day-streak", "count", p.Daily.Streak), Link: p.Origin + puzzlePath(p.Puzzle.ID),
		Text: w.Say("puzzle.shared."+how, "date", date(w, p.Daily.Date), "count", p.Daily.Streak),
	}
}
