package view

import (
	"maps"
	"math"
	"net/url"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
)

// Input is what a visitor has just tried on a board that keeps its state in its address.
type Input struct {
	// Refusal is why it did nothing, and Typed the move if they typed it.
	Refusal error
	Typed   string
}

// finish puts any refusal in the status line, and offers the field for typing a move.
func (in Input) finish(s *templates.Study, p *presenter) {
	s.MoveExample, s.Typed = p.firstMove, in.Typed
	if in.Refusal != nil {
		s.Status.Notice, s.Status.NoticeIcon, s.Status.Spoken = p.Explain(in.Refusal), "notice", ""
	}
}

func withQuery(path string, query url.Values) string {
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

func hiddenFields(query url.Values) []templates.Field {
	var fields []templates.Field
	for _, name := range slices.Sorted(maps.Keys(query)) {
		for _, value := range query[name] {
			fields = append(fields, templates.Field{Name: name, Value: value})
		}
	}
	return fields
}

// playOnFields start a game against the computer at the end of a history, with
// the visitor to move. There are none if the game is over.
func playOnFields(h game.History, level engine.Level) []templates.Field {
	if h.Last().Outcome() != engine.Ongoing {
		return nil
	}
	query := Query(h)
	query.Set("level", level.String())
	query.Set("side", markName(h.Last().Turn().Mark()))
	return hiddenFields(query)
}

// positionStatus says how the end of a history stands, to someone who plays neither side.
func (p *presenter) positionStatus(h game.History) (s templates.Status) {
	at := h.Last()
	switch winner, won := at.Outcome().Winner(); {
	case won:
		s = p.status(p.icons[winner], "study.won", "side", p.sides[winner], "how", p.howItEnded(h))
	case at.Outcome() == engine.Draw:
		s = p.status("draw", "study.drawn", "how", p.howItEnded(h))
	default:
		s = p.turn(at, p.sides[at.Turn()])
	}
	if h.Len() > 0 {
		s.Spoken = p.lastMove(h, p.sides[at.Turn().Other()])
	}
	return s
}

// stepLinks move through the plies from 0 to last.
func stepLinks(w *words.Language, ply, last int, href func(ply int) string) []templates.Link {
	links := []templates.Link{
		{ID: "to-start", Label: "«", Name: w.Say("study.start"), Href: href(0)},
		{ID: "back", Label: "‹", Name: w.Say("study.back"), Keys: "ArrowLeft U", Href: href(max(ply-1, 0))},
		{ID: "forward", Label: "›", Name: w.Say("study.forward"), Keys: "ArrowRight R", Href: href(min(ply+1, last))},
		{ID: "to-end", Label: "»", Name: w.Say("study.end"), Href: href(last)},
	}
	if ply == 0 {
		links[0].Why = w.Say("study.at-start")
		links[1].Why = links[0].Why
	}
	if ply == last {
		links[2].Why = w.Say("study.at-end")
		links[3].Why = links[2].Why
	}
	return links
}

// stepList lists the moves of a history, and lets adorn add to each.
func (p *presenter) stepList(h game.History, current int, adorn func(ply int, s *templates.Step)) []templates.StepPair {
	var pairs []templates.StepPair
	for ply := range h.Len() {
		if h.Number(ply) > len(pairs) {
			pairs = append(pairs, templates.StepPair{Number: h.Number(ply)})
		}
		side := h.Position(ply).Turn()
		s := &pairs[len(pairs)-1].Steps[side]
		*s = templates.Step{Text: h.Notation(ply), Label: p.Say("study.step", "side", p.sides[side], "move", h.Notation(ply)), Ply: ply + 1, Current: ply+1 == current}
		adorn(ply, s)
	}
	return pairs
}

// points is a chance in per cent. It never rounds an estimate to a certainty.
func points(value engine.Value) int {
	n := int(math.Round(100 * value.Chance))
	if !value.Proven {
		n = min(max(n, 1), 99)
	}
	return n
}

func (p *presenter) percent(points int) string { return p.Say("study.percent", "number", points) }

func (p *presenter) chance(value engine.Value) string { return p.percent(points(value)) }

// proof is "win", "draw" or "loss" for a proven value, with the mover's moves until then.
func proof(value engine.Value) (result string, moves int) {
	return [...]string{"loss", "draw", "win"}[int(2*value.Chance)], (value.Plies + 1) / 2
}

func lineText(p engine.Position, moves []engine.Move, most int) string {
	var texts []string
	for _, m := range moves[:min(len(moves), most)] {
		texts = append(texts, p.FormatMove(m))
	}
	return strings.Join(texts, " ")
}
