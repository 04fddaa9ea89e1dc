package view

import (
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/play"
)

// Input is what a visitor has just tried on a board that keeps its state in its address.
type Input struct {
	// Refusal is why it did nothing, and Typed the move if they typed it.
	Refusal error
	Typed   string
}

// finish puts any refusal in the status line, and offers the field for typing a move.
func (in Input) finish(s *templates.Study, v variant.Variant) {
	moves := v.Start.Moves()
	s.MoveExample, s.Typed = v.Start.FormatMove(moves[len(moves)/2]), in.Typed
	if in.Refusal != nil {
		s.Status.Notice, s.Status.NoticeIcon, s.Status.Spoken = Sentence(in.Refusal), "notice", ""
	}
}

func address(path string, query url.Values) string {
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

func hiddenFields(query url.Values) []templates.Field {
	var fields []templates.Field
	for _, name := range slices.Sorted(maps.Keys(query)) {
		fields = append(fields, templates.Field{Name: name, Value: query.Get(name)})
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
func positionStatus(h game.History) templates.Status {
	v, p := h.Variant(), h.Last()
	s := templates.Status{Icon: sideIcon(v, p.Turn()), Headline: v.Sides[p.Turn()] + " to move"}
	switch winner, won := p.Outcome().Winner(); {
	case won:
		s = templates.Status{Icon: sideIcon(v, winner), Headline: v.Sides[winner] + " won.", Detail: " " + howItEnded(h)}
	case p.Outcome() == engine.Draw:
		s = templates.Status{Icon: "draw", Headline: "Draw.", Detail: " " + howItEnded(h)}
	default:
		s.Detail = whereToPlay(p)
	}
	if h.Len() > 0 {
		s.Spoken = lastMove(h, v.Sides[p.Turn().Other()])
	}
	return s
}

// stepLinks move through the plies from 0 to last.
func stepLinks(ply, last int, href func(ply int) string) []templates.Link {
	links := []templates.Link{
		{ID: "to-start", Label: "«", Name: "Start", Href: href(0)},
		{ID: "back", Label: "‹", Name: "Back", Keys: "ArrowLeft U", Href: href(max(ply-1, 0))},
		{ID: "forward", Label: "›", Name: "Forward", Keys: "ArrowRight R", Href: href(min(ply+1, last))},
		{ID: "to-end", Label: "»", Name: "End", Href: href(last)},
	}
	if ply == 0 {
		links[0].Why, links[1].Why = "This is the start.", "This is the start."
	}
	if ply == last {
		links[2].Why, links[3].Why = "There are no more moves.", "There are no more moves."
	}
	return links
}

// stepList lists the moves of a history, and lets adorn add to each.
func stepList(h game.History, current int, adorn func(ply int, s *templates.Step)) []templates.StepPair {
	var pairs []templates.StepPair
	for ply := range h.Len() {
		if h.Number(ply) > len(pairs) {
			pairs = append(pairs, templates.StepPair{Number: h.Number(ply)})
		}
		side := h.Position(ply).Turn()
		s := &pairs[len(pairs)-1].Steps[side]
		*s = templates.Step{Text: h.Notation(ply), Label: h.Variant().Sides[side] + " " + h.Notation(ply), Ply: ply + 1, Current: ply+1 == current}
		adorn(ply, s)
	}
	return pairs
}

// percent never rounds an estimate to a certainty.
func percent(value engine.Value) string {
	n := int(math.Round(100 * value.Chance))
	if !value.Proven {
		n = min(max(n, 1), 99)
	}
	return strconv.Itoa(n) + "%"
}

// worth is "54%" for an estimate, and "Win in 3", "Draw" or "Loss in 2" for a proof.
func worth(value engine.Value) string {
	switch {
	case !value.Proven:
		return percent(value)
	case value.Chance == 1:
		return fmt.Sprintf("Win in %d", (value.Plies+1)/2)
	case value.Chance == 0:
		return fmt.Sprintf("Loss in %d", (value.Plies+1)/2)
	}
	return "Draw"
}

func lineText(p engine.Position, moves []engine.Move, most int) string {
	var texts []string
	for _, m := range moves[:min(len(moves), most)] {
		texts = append(texts, p.FormatMove(m))
	}
	return strings.Join(texts, " ")
}

// variantMenu is the menu of games from the play page.
func variantMenu(v variant.Variant) templates.Menu { return menus(play.Settings{Variant: v})[0] }

// outlineTargets marks the boards that the last move of a history sends the opponent to.
func outlineTargets(board *templates.Board, h game.History) {
	if p, ok := h.Last().(ultimate.Position); ok {
		for _, small := range playableBoards(p) {
			board.Smalls[small].Target = true
		}
	}
}
