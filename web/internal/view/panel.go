package view

import (
	"cmp"
	"net/url"
	"strings"
	"unicode/utf8"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
)

// you reports whether a side is the visitor's, and theirs alone.
func (t *Table) you(side engine.Side) bool {
	return t.Player != "" && t.Seats[side].Player == t.Player && !t.Policy().BothSeats
}

// longestName leaves room for a sentence in the status line.
const longestName = 16

// name is what the visitor calls a side, at the start of a sentence.
func (t *Table) name(side engine.Side) string {
	switch {
	case t.you(side):
		return t.say("play.player.you")
	case t.you(side.Other()) && t.Policy().Paired && t.Seats[side].Name == "":
		return t.say("play.player.opponent")
	case t.you(side.Other()) && t.Policy().Remote && t.Seats[side].Name == "":
		return t.say("play.player.friend")
	}
	name := t.publicName(side)
	if utf8.RuneCountInString(name) > longestName {
		return strings.TrimSpace(string([]rune(name)[:longestName-1])) + "…"
	}
	return name
}

// subject is a side's name, or [reader] for the visitor's own.
func (t *Table) subject(side engine.Side) string {
	if t.you(side) {
		return reader
	}
	return t.name(side)
}

func (t *Table) publicName(side engine.Side) string {
	switch seat := t.Seats[side]; {
	case seat.Level != 0:
		return t.say("play.player.computer")
	case seat.Name != "":
		return seat.Name
	}
	return t.presenter().sides[side]
}

func (t *Table) player(p *presenter, side engine.Side) templates.Player {
	seat := t.Seats[side]
	bar := templates.Player{
		Icon: p.icons[side], Side: p.sides[side], Name: cmp.Or(seat.Name, t.name(side)), // a name in full
		ToMove: !t.Over() && t.Position().Turn() == side,
		Near:   t.you(side) || side == engine.First && !t.you(engine.Second),
		Clock:  t.clock(p, side),
	}
	if seat.Account && seat.Name != "" {
		bar.Profile = "/u/" + url.PathEscape(seat.Name)
	}
	bar.Rating, bar.RatingChange = t.rating(side)
	switch {
	case seat.Open():
		bar.Name = p.Say("play.player.open")
	case seat.Level != 0:
		bar.Name, bar.Detail = levelName(t.Words, seat.Level), bar.Name
		if hasName(seat.Level) && p.variant.Ladder {
			bar.Detail = p.Say("play.player.rung", "rung", seat.Level.Rung(), "rungs", engine.Rungs)
		}
	case t.you(side) && bar.Profile != "":
		bar.Detail = p.Say("play.player.is-you")
	case t.you(side) && seat.Name != "":
		bar.Name = p.Say("play.player.named-you", "name", seat.Name)
	case t.you(side):
	case t.Claimable:
		bar.Presence = "gone"
	case t.Policy().Remote && t.Present[side]:
		bar.Presence = "here"
	case t.Policy().Remote:
		bar.Presence = "away"
	}
	if bar.Name == bar.Side {
		bar.Name = p.Say([...]string{"play.player.first", "play.player.second"}[side])
	}
	if p.nested() {
		boards := p.smallBoards(t.shown().Last())
		for small, outcome := range boards {
			bar.Boards[small] = outcome == side.Wins()
		}
		bar.Tally = p.Say("play.player.boards", "count", boardsWon(boards)[side])
	}
	return bar
}

// rating returns a side's rating as the game began and what the result did to it, or "" for each.
func (t *Table) rating(side engine.Side) (rating, change string) {
	r := t.Ratings[side]
	return seatRating(t.Words, r), ratingChange(t.Words, r.Change)
}

func (t *Table) score(p *presenter) string {
	side, seated := t.SideOf(t.Player)
	wins, draws := t.Score.Wins, t.Score.Draws
	switch {
	case !seated || t.Waiting() || wins[0]+wins[1]+draws == 0:
		return ""
	case t.Policy().BothSeats:
		return p.Say("play.score.sides", "first", p.sides[0], "wins", wins[0], "draws", draws, "second", p.sides[1], "losses", wins[1])
	}
	return p.Say("play.score.against", "wins", wins[side], "draws", draws, "losses", wins[side.Other()], "rival", t.rival(side))
}

// rival names the opponent of a side, within a sentence.
func (t *Table) rival(side engine.Side) string {
	switch seat := t.Seats[side.Other()]; {
	case seat.Level != 0:
		return levelName(t.Words, seat.Level)
	case seat.Name != "":
		return seat.Name
	case t.Policy().Paired:
		return t.say("play.player.a-guest")
	}
	return t.say("play.player.a-friend")
}

// moveList lists the moves of a history, of which so many are on the board.
func moveList(h game.History, shown int) []templates.MovePair {
	pairs := make([]templates.MovePair, 0, h.Len()/2+1)
	for ply := range h.Len() {
		if h.Number(ply) > len(pairs) {
			pairs = append(pairs, templates.MovePair{Number: h.Number(ply)})
		}
		pair, side := &pairs[len(pairs)-1], h.Position(ply).Turn()
		pair.Moves[side], pair.Current[side] = h.Notation(ply), ply == shown-1
	}
	return pairs
}
