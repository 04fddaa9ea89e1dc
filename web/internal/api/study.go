package api

import (
	"slices"
	"strings"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/review"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/explorer"
	"example.com/uttt/web/internal/refusal"
)

func (d *Door) routeStudy() {
	const tag = "Study"
	add(d, operation{
		route: "GET /analysis", id: "analyse", tag: tag, summary: "Ask the engine about a position",
		more: "The position of a rated game or a tournament's that you are playing is refused.",
	}, d.analyse)
	add(d, operation{
		route: "GET /games/{id}/review", id: "review", tag: tag, summary: "Review a game",
		more: "It waits up to ten seconds. If the review is not done by then, the work goes on: ask again.",
	}, d.review)
	add(d, operation{route: "GET /explorer", id: "explore", tag: tag, summary: "See how games went on from a position"}, d.explore)
}

type line struct {
	Moves  []string `json:"moves" doc:"A move, and the play expected after it."`
	Chance float64  `json:"chance" doc:"The mover's expected score, from 0 to 1."`
	Proven bool     `json:"proven"`
	Plies  int      `json:"plies,omitempty" doc:"The most moves, of both sides, that a proven win or loss takes."`
}

func lineOf(p engine.Position, l engine.Line) line {
	return line{each(l.Moves, p.FormatMove), l.Value.Chance, l.Value.Proven, l.Value.Plies}
}

type analysis struct {
	Best   string   `json:"best" doc:"Empty if the game is over."`
	Lines  []line   `json:"lines" doc:"The best first."`
	Book   bool     `json:"book" doc:"The lines are from the opening book."`
	Board  string   `json:"board"`
	Turn   string   `json:"turn"`
	Legal  []string `json:"legal"`
	Result string   `json:"result"`
}

func (d *Door) analyse(c *call, in *struct {
	Played
	Ply    int    `query:"ply" default:"-1" minimum:"-1" doc:"How many of the moves to play, if not all."`
	Move   string `query:"move" doc:"One more move to play after those."`
	Values bool   `query:"values" doc:"Asks for a line for every move, and not the best three."`
}) (analysis, error) {
	h, err := in.history()
	if err != nil {
		return analysis{}, err
	}
	if in.Ply > h.Len() {
		return analysis{}, refusal.New("bad-ply", "ply", in.Ply, "most", h.Len())
	} else if in.Ply >= 0 {
		h = h.Until(in.Ply)
	}
	if in.Move != "" {
		m, err := game.ParseMove(h.Last(), in.Move)
		if err == nil {
			h, err = h.Play(m)
		}
		if err != nil {
			return analysis{}, err
		}
	}
	if err := d.Play.AllowAnalysis(c.ctx, c.Player, h); err != nil {
		return analysis{}, err
	}
	at, most := h.Last(), 3
	a := analysis{Board: at.String(), Turn: sides[at.Turn()], Legal: each(at.Moves(), at.FormatMove), Result: results[at.Outcome()]}
	if in.Values {
		most = len(a.Legal)
	}
	lines, book, err := coach.Analyse(c.ctx, d.Pool, h, most)
	a.Book, a.Lines = book, each(lines[:min(len(lines), most)], func(l engine.Line) line { return lineOf(at, l) })
	if len(a.Lines) > 0 {
		a.Best = a.Lines[0].Moves[0]
	}
	return a, err
}

type gameReview struct {
	Done         bool           `json:"done"`
	Judged       int            `json:"judged" doc:"How many of the positions have been searched."`
	Positions    int            `json:"positions"`
	Accuracy     *accuracy      `json:"accuracy,omitempty"`
	TurningPoint *int           `json:"turning_point,omitempty" doc:"The index in moves of the loser's costliest."`
	Moves        []reviewedMove `json:"moves"`
}

type accuracy struct {
	X float64 `json:"x" doc:"From 0 to 100."`
	O float64 `json:"o"`
}

type reviewedMove struct {
	Grade  string  `json:"grade" doc:"best, good, inaccuracy, mistake or blunder."`
	Loss   float64 `json:"loss" doc:"The expected score that it gave up."`
	Played line    `json:"played"`
	Best   line    `json:"best"`
	Idea   string  `json:"idea,omitempty" doc:"The kind of mistake, such as free-move."`
	Reason string  `json:"reason,omitempty" doc:"In words."`
}

const reviewWait = 10 * time.Second

func (d *Door) review(c *call, in *OfGame) (gameReview, error) {
	g, err := d.Play.Look(c.ctx, in.ID)
	if err != nil {
		return gameReview{}, err
	}
	if !g.Over() {
		if err := d.Play.AllowAnalysis(c.ctx, c.Player, g.Played()); err != nil {
			return gameReview{}, err
		}
	}
	p, err := d.Reviews.Get(c.ctx, g, reviewWait)
	r := gameReview{Done: p.Review != nil || p.Positions == 0, Judged: p.Judged, Positions: p.Positions, Moves: []reviewedMove{}}
	if p.Review == nil {
		return r, err
	}
	h := g.Played()
	r.Accuracy = &accuracy{p.Review.Accuracy[0], p.Review.Accuracy[1]}
	if ply := p.Review.TurningPointFor(h, g.Outcome()); ply >= 0 {
		r.TurningPoint = &ply
	}
	for ply, m := range p.Review.Moves {
		r.Moves = append(r.Moves, reviewed(words.From(c.ctx), h, ply, m))
	}
	return r, err
}

func reviewed(l *words.Language, h game.History, ply int, m review.Move) reviewedMove {
	p := h.Position(ply)
	why := m.Explain(h.Variant(), p)
	reason := strings.Join(each(slices.Concat(why.Faults, why.Contrast), l.Tell), " ")
	return reviewedMove{m.Grade.String(), m.Loss, lineOf(p, m.Played), lineOf(p, m.Best), string(why.Idea), reason}
}

type exploration struct {
	Public  []continuation `json:"public" doc:"The site's public games, the most played move first. A move stands for its mirror images."`
	AsX     []continuation `json:"as_x" doc:"Your own games as X, with a token."`
	AsO     []continuation `json:"as_o"`
	TooDeep bool           `json:"too_deep" doc:"The position is past the openings that are counted."`
}

type continuation struct {
	Move  string `json:"move"`
	XWins int    `json:"x_wins"`
	Draws int    `json:"draws"`
	OWins int    `json:"o_wins"`
}

func (d *Door) explore(c *call, in *Played) (exploration, error) {
	h, err := in.history()
	if err != nil {
		return exploration{}, err
	}
	found, err := d.Explorer.Look(c.ctx, c.Player, h)
	shape := func(l explorer.Line) continuation {
		return continuation{h.Last().FormatMove(l.Move), l.FirstWins, l.Draws, l.SecondWins}
	}
	return exploration{each(found.Public, shape), each(found.Own[0], shape), each(found.Own[1], shape), found.TooDeep}, err
}
