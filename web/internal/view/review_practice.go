package view

import (
	"slices"
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/review"
	"example.com/uttt/templates"
)

// MostHints are the idea of a mistake, and then the better move.
const MostHints = 2

// A PracticePage asks for a better move than the one that a review's ply ends with.
type PracticePage struct {
	ReviewPage
	Input
	// Tried is the verdict on the visitor's move, if they have made one.
	Tried *review.Move
	Hints int
}

// Practising reports whether the address asks for a better move where there is one.
func (r ReviewPage) Practising() bool {
	return r.Finding && r.Review != nil && r.Ply > 0 && r.Review.Moves[r.Ply-1].Grade >= review.Inaccuracy
}

// exercises returns the plies that end with a side's mistakes and blunders, or else with its inaccuracies.
func (r ReviewPage) exercises(side engine.Side) []int {
	var slight, grave []int
	for ply, m := range r.Review.Moves {
		switch {
		case r.History.Position(ply).Turn() != side:
		case m.Grade >= review.Mistake:
			grave = append(grave, ply+1)
		case m.Grade == review.Inaccuracy:
			slight = append(slight, ply+1)
		}
	}
	if grave == nil {
		return slight
	}
	return grave
}

// practiceLinks offer the visitor's own mistakes, or each side's if they played both or neither.
func (r ReviewPage) practiceLinks(p *presenter) (links []templates.Link) {
	for _, side := range []engine.Side{engine.First, engine.Second} {
		plies := r.exercises(side)
		if len(plies) == 0 || r.you(side.Other()) {
			continue
		}
		link := templates.Link{ID: "practise-" + p.icons[side], Label: p.Say("review.practice.theirs", "side", p.sides[side]), Href: r.finding(plies[0]).Path(), Leaves: true}
		if r.you(side) {
			link.Label, link.Primary = p.Say("review.practice.yours"), r.Line == ""
		}
		links = append(links, link)
	}
	return links
}

func (p PracticePage) solved() bool { return p.Tried != nil && p.Tried.Grade <= review.Good }

// Path returns the address of the exercise as it stands.
func (p PracticePage) Path() string {
	path, query := p.state()
	switch {
	case p.Tried != nil:
		query.Set("move", p.History.Position(p.Ply-1).FormatMove(p.Tried.Played.Moves[0]))
	case p.Hints > 0:
		query.Set("hint", strconv.Itoa(p.Hints))
	}
	return withQuery(path, query)
}

// Page returns the exercise.
func (p PracticePage) Page() templates.ReviewView {
	show, m := p.presenter(), p.judgedMove()
	at, made := m.before.Last(), m.Played.Moves[0]
	path, query := p.state()
	page := templates.ReviewView{Frame: p.reviewFrame(show, m.before), Heading: show.Say("review.practice.heading"), Game: p.at(p.Ply).Path()}
	page.Study = templates.Study{Action: path, Fields: hiddenFields(query), Success: p.solved(), Links: p.links(show, m)}
	page.Exercise = &templates.Exercise{Text: show.Say("review.practice.how", "move", m.written(m.Played), "side", show.sides[at.Turn()],
		"before", show.chance(m.Best.Value), "after", show.chance(m.Played.Value))}
	if plies := p.exercises(at.Turn()); slices.Contains(plies, p.Ply) {
		page.Exercise.Tag = show.Say("lesson.number", "number", slices.Index(plies, p.Ply)+1, "total", len(plies))
	}

	key := "review.practice.their-task"
	if p.you(at.Turn()) {
		key = "review.practice.your-task"
	}
	page.Status = show.status(show.icons[at.Turn()], key, "side", show.sides[at.Turn()], "move", m.written(m.Played))
	page.Status.Detail = then(page.Status.Detail, show.howToPlay(at, p.Picked))
	turn := show.turn(at, show.sides[at.Turn()])
	page.Status.Spoken = turn.Lead + turn.Headline + turn.Detail
	options := marking(made, gradeSigns[m.Grade])
	options.Picked = p.Picked
	switch {
	case p.solved():
		p.showSuccess(show, m, &page)
		return page
	case p.Tried != nil:
		options.Notes[p.Tried.Played.Moves[0]] = templates.Note{Text: show.Say("study.wrong"), Tone: "wrong"}
		page.Status.Notice, page.Status.NoticeIcon = p.whyWrong(show, m), "notice"
	case p.Hints == MostHints:
		options.Hint = &m.Best.Moves[0]
		page.Status.Notice, page.Status.NoticeIcon = show.hintText(m.before, *options.Hint), "hint"
	case p.Hints > 0 && m.Idea != "":
		page.Status.Notice, page.Status.NoticeIcon = show.Say("review.idea."+string(m.Idea)+".tip"), "hint"
	}
	page.Board = show.board(m.before, options)
	p.finish(&page.Study, show)
	return page
}

func (p PracticePage) showSuccess(show *presenter, m judgedMove, page *templates.ReviewView) {
	key := "review.practice.as-good"
	if p.Tried.Played.Moves[0] == m.Best.Moves[0] {
		key = "review.practice.best"
	}
	page.Status = show.status("check", key, "move", m.written(p.Tried.Played), "best", m.written(m.Best), "chance", show.chance(p.Tried.Played.Value))
	after, _ := m.before.Play(p.Tried.Played.Moves[0]) // it has been graded
	page.Board = show.board(after, BoardOptions{Locked: show.Say("review.practice.locked")})
	page.Verdict = p.verdict(show, m)
	page.Verdict.Retry = nil
	// The verdict's buttons leave the exercise for the review.
	_, query := p.at(p.Ply).state()
	page.Fields = hiddenFields(query)
}

// whyWrong says what is wrong with a try, and keeps the better move secret.
func (p PracticePage) whyWrong(show *presenter, m judgedMove) string {
	headline := show.Say("review.practice.not", "move", m.written(p.Tried.Played))
	if p.Tried.Played.Moves[0] == m.Played.Moves[0] {
		headline = show.Say("review.practice.same")
	}
	faults := slices.DeleteFunc(p.Tried.Explain(show.variant, m.before.Last()).Faults, func(fault *engine.Message) bool {
		return fault.Value("move") == m.written(m.Best)
	})
	if reason := show.tellBriefly(headline, faults); reason != "" {
		return then(headline, reason)
	}
	return then(headline, show.Say("review.practice.less", "chance", show.chance(p.Tried.Played.Value), "best", show.chance(m.Best.Value)))
}

func (p PracticePage) links(show *presenter, m judgedMove) []templates.Link {
	next := templates.Link{ID: "next", Label: show.Say("review.practice.finish"), Keys: "N", Href: p.at(p.Ply).Path(), Leaves: true, Primary: p.solved()}
	plies := p.exercises(m.before.Last().Turn())
	if i := slices.IndexFunc(plies, func(ply int) bool { return ply > p.Ply }); i >= 0 {
		next.Label, next.Href, next.Leaves = show.Say("study.skip"), p.finding(plies[i]).Path(), false
		if p.solved() {
			next.Label = show.Say("review.next-mistake")
		}
	}
	if p.solved() {
		return []templates.Link{next}
	}
	hinted, label := PracticePage{ReviewPage: p.ReviewPage, Hints: 1}, show.Say("study.hint")
	if p.Hints > 0 || m.Idea == "" {
		hinted.Hints, label = MostHints, show.Say("review.practice.answer")
	}
	return []templates.Link{{ID: "hint", Label: label, Keys: "H", Href: hinted.Path()}, next}
}
