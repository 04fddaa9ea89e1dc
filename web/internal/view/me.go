package view

import (
	"net/url"
	"slices"
	"strconv"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/lesson"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// A GamesPage is a player's own page: their progress, and a page of their games.
type GamesPage struct {
	Words  *words.Language
	Player string
	Now    time.Time

	Filter store.Filter
	List   play.Page
	// Deleted is set if they have just deleted a game.
	Deleted bool

	Ladder play.Ladder
	Solver coach.Solver
	// Lessons holds the slugs of those solved.
	Lessons []string
	// Results are of the variant ResultsIn.
	ResultsIn variant.Variant
	Results   []store.SideResults
}

func filterQuery(f store.Filter) url.Values {
	query := url.Values{}
	for name, value := range map[string]string{"variant": f.Variant, "opponent": string(f.Opponent), "result": f.Result} {
		if value != "" {
			query.Set(name, value)
		}
	}
	return query
}

// GamesPath returns the address of a page of the list of games.
func GamesPath(f store.Filter, page int) string {
	query := filterQuery(f)
	query.Set("page", strconv.Itoa(page))
	return withQuery("/games", query)
}

// Page returns the player's page.
func (g GamesPage) Page() templates.GamesView {
	page := templates.GamesView{
		Frame:  templates.Frame{Title: g.Words.Say("games.title"), Section: "/games", Private: true},
		Groups: gameGroups(g.Words, g.List.Games, g.Player, g.Now), Page: g.List.Number, Deleted: g.Deleted,
		Filter: hiddenFields(filterQuery(g.Filter)), Progress: g.progress(), Results: results(g.Words, g.ResultsIn, g.Results),
	}
	if len(page.Groups) > 0 || len(page.Filter) > 0 {
		page.Filters = g.filters()
	}
	if g.List.Number > 1 {
		page.Newer = GamesPath(g.Filter, g.List.Number-1)
	}
	if g.List.More {
		page.Older = GamesPath(g.Filter, g.List.Number+1)
	}
	return page
}

func (g GamesPage) filters() []templates.Menu {
	w := g.Words
	anyOf := func(m templates.Menu, chosen, label string) templates.Menu {
		m.Chosen, m.Options = chosen, slices.Concat([]templates.Option{{Label: label}}, m.Options)
		return m
	}
	menus := present(variant.Default(), w).menus
	results := templates.Menu{Name: "result", Label: w.Say("games.result")}
	for _, result := range play.Results {
		results.Options = append(results.Options, templates.Option{Value: result, Label: w.Say("games.with-result." + result)})
	}
	return []templates.Menu{
		anyOf(menus[0], g.Filter.Variant, w.Say("games.any-game")),
		anyOf(menus[1], string(g.Filter.Opponent), w.Say("games.any-opponent")),
		anyOf(results, g.Filter.Result, w.Say("games.any-result")),
	}
}

func (g GamesPage) progress() *templates.Progress {
	lessons := lesson.All()
	p := &templates.Progress{Rating: g.Solver.Rating, Solved: g.Solver.Solved, Lessons: len(lessons)}
	for _, l := range lessons {
		if slices.Contains(g.Lessons, l.Slug) {
			p.LessonsDone++
		}
	}
	next := play.FirstSettings().Level.Rung() // until one is beaten
	for rung, beaten := range g.Ladder.Beaten {
		if beaten {
			next = rung + 1
		}
	}
	level := engine.RungLevel(next)
	if p.Rungs = rungs(g.Words, g.Ladder, level); level != 0 {
		p.NextRung, p.Climb = next, []templates.Field{{Name: "level", Value: level.String()}}
	}
	return p
}
