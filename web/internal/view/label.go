package view

import (
	"example.com/uttt/engine"
	"example.com/uttt/templates"
)

// An effect is what pressing a square would do.
type effect uint8

const (
	noEffect effect = iota
	picksUp
	putsDown
	givesFreeMove
	endsGame
	// sendsToFirst is followed by one for each of the other small boards.
	sendsToFirst
)

// squareFacts are what a screen reader is told of a square.
type squareFacts struct {
	square engine.Square
	holds  engine.Mark
	// places is set where there is a choice of marks.
	places engine.Mark
	effect effect
	// board is how its small board stands.
	board      engine.Outcome
	last, hint bool
}

// label names a button by its place, its content and what it does.
func (p *presenter) label(f squareFacts, note templates.Note) string {
	if note != (templates.Note{}) {
		return p.wordLabel(f, note)
	}
	return p.labels.get(f, func() string { return p.wordLabel(f, note) })
}

func (p *presenter) wordLabel(f squareFacts, note templates.Note) string {
	label := p.Say("board.label.square", "square", p.squareName(f.square), "mark", p.mark(f.holds))
	add := func(holds bool, fact string) {
		if holds {
			label = p.Say("board.label.and", "label", label, "fact", fact)
		}
	}
	add(f.last, p.Say("board.label.last"))
	add(f.places != engine.Empty, p.Say("board.label.place", "mark", p.mark(f.places)))
	add(f.effect != noEffect, p.effectName(f.effect))
	add(f.hint, p.Say("board.label.hint"))
	add(note.Text != "", note.Text)
	add(note.Tone == "top", p.Say("board.label.best"))
	winner, won := f.board.Winner()
	add(won, p.Say("board.label.won", "mark", p.mark(winner.Mark())))
	add(f.board == engine.Draw, p.Say("board.label.drawn"))
	return label
}

func (p *presenter) effectName(e effect) string {
	switch e {
	case noEffect:
		return ""
	case picksUp:
		return p.Say("board.label.pick-up")
	case putsDown:
		return p.Say("board.label.put-down")
	case givesFreeMove:
		return p.Say("board.label.frees")
	case endsGame:
		return p.Say("board.label.ends")
	default:
		return p.Say("board.label.sends", "board", p.boardName(int(e-sendsToFirst)))
	}
}
