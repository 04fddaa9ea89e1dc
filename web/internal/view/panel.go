package view

import (
	"fmt"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/templates"
)

// you reports whether a side is the visitor's, and theirs alone.
func (t *Table) you(side engine.Side) bool {
	return t.Player != "" && t.Seats[side].Player == t.Player && t.Opponent() != game.Friend
}

// longestName leaves room for a sentence in the status line.
const longestName = 16

// name is what the visitor calls a side, at the start of a sentence.
func (t *Table) name(side engine.Side) string {
	switch {
	case t.you(side):
		return "You"
	case t.you(side.Other()) && t.Opponent() == game.Link && t.Seats[side].Name == "":
		return "Your friend"
	}
	name := []rune(t.publicName(side))
	if len(name) > longestName {
		return strings.TrimSpace(string(name[:longestName-1])) + "…"
	}
	return string(name)
}

func (t *Table) publicName(side engine.Side) string {
	switch seat := t.Seats[side]; {
	case seat.Level != 0:
		return "Computer"
	case seat.Name != "":
		return seat.Name
	}
	return t.History.Variant().Sides[side]
}

func (t *Table) player(side engine.Side) templates.Player {
	v, seat := t.History.Variant(), t.Seats[side]
	p := templates.Player{
		Icon: sideIcon(v, side), Side: v.Sides[side], Name: t.name(side),
		ToMove: t.CanMove(side) == nil,
	}
	if seat.Name != "" {
		p.Name = seat.Name // in full
	}
	switch {
	case seat.Open():
		p.Name = "Open seat"
	case seat.Level != 0:
		p.Name += ", " + capital(seat.Level.String())
	case t.you(side) && seat.Name != "":
		p.Name += " (you)"
	case t.you(side):
	case t.Opponent() == game.Link && t.Present[side]:
		p.Presence = "here"
	case t.Opponent() == game.Link:
		p.Presence = "away"
	}
	if p.Name == p.Side {
		p.Name = [...]string{"First player", "Second player"}[side]
	}
	if u, ok := t.Position().(ultimate.Position); ok {
		won := 0
		for board := range 9 {
			if u.Board(board) == side.Wins() {
				won++
			}
		}
		p.Tally = count(won, "board")
	}
	return p
}

func (t *Table) score() string {
	side, seated := t.SideOf(t.Player)
	wins, draws := t.Score.Wins, t.Score.Draws
	switch {
	case !seated || t.Waiting():
		return ""
	case t.Opponent() == game.Friend:
		sides := t.History.Variant().Sides
		return fmt.Sprintf("%s won %d · Drawn %d · %s won %d", sides[0], wins[0], draws, sides[1], wins[1])
	}
	return fmt.Sprintf("Won %d · Drawn %d · Lost %d against %s", wins[side], draws, wins[side.Other()], t.rival(side))
}

// rival names the opponent of a side, within a sentence.
func (t *Table) rival(side engine.Side) string {
	switch seat := t.Seats[side.Other()]; {
	case seat.Level != 0:
		return capital(seat.Level.String())
	case seat.Name != "":
		return seat.Name
	}
	return "your friend"
}

func moveList(h game.History) []templates.MovePair {
	var pairs []templates.MovePair
	for ply := range h.Len() {
		if h.Number(ply) > len(pairs) {
			pairs = append(pairs, templates.MovePair{Number: h.Number(ply)})
		}
		pair, side := &pairs[len(pairs)-1], h.Position(ply).Turn()
		pair.Moves[side], pair.Current[side] = h.Notation(ply), ply == h.Len()-1
	}
	return pairs
}
