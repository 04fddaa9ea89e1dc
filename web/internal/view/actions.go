package view

import (
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/play"
)

var ownGame = templates.Action{ID: "own", Label: "Play a game of your own", Href: "/"}

// actions are the buttons above the board.
func (t *Table) actions() []templates.Action {
	side, seated := t.SideOf(t.Player)
	review := templates.Action{ID: "review", Label: "Review", Href: t.path() + "/review"}
	if !seated {
		switch {
		case t.Waiting():
			return nil // Join stands in their place
		case t.Over():
			return []templates.Action{review, ownGame}
		}
		return []templates.Action{ownGame}
	}

	undo := t.post("undo", "Undo", "U", t.CanUndo(side))
	fresh := templates.Action{ID: "new", Label: "New game", Key: "N", Form: "setup", Post: "/games", Primary: true}
	if t.Opponent() == game.Link {
		fresh.Primary = false
		return t.linkActions(undo, review, fresh)
	}
	if t.ID != "" && t.Untouched() {
		fresh.Post = t.path() + "/setup" // rather than leave an empty game behind
	}
	hint := t.post("hint", "Hint", "H", play.CanHint(&t.Game.Game, side))
	if t.ID == "" {
		hint.Name, hint.Value = "hint", "1"
	}
	if t.Over() {
		hint = review
	}
	return []templates.Action{undo, t.post("redo", "Redo", "R", t.CanRedo()), hint, fresh}
}

func (t *Table) linkActions(undo, review, fresh templates.Action) []templates.Action {
	side, _ := t.SideOf(t.Player)
	switch {
	case t.Waiting():
		return []templates.Action{undo, {ID: "to-invite", Label: "Send the link", Href: "#invite", Primary: true}, fresh}
	case t.Over() && t.Left[side.Other()] && t.Rematch == "":
		return []templates.Action{review, fresh}
	case t.Over():
		rematch := t.post("rematch", "Rematch", "", nil)
		rematch.Primary = true
		if t.Rematch != "" {
			rematch.Label = "Go to rematch"
		}
		return []templates.Action{review, rematch, fresh}
	case t.Offer.Open() && t.Offer.By != side:
		accept, decline := t.post("accept", "Accept "+string(t.Offer.Kind), "", nil), t.post("decline", "Decline", "", nil)
		accept.Name, accept.Value, accept.Primary = "offer", string(t.Offer.Kind), true
		decline.Name, decline.Value = accept.Name, accept.Value
		// Accept takes the place of the button that asks for the same, since an offer
		// can arrive under a finger.
		if t.Offer.Kind == game.OfferDraw {
			return []templates.Action{decline, accept, fresh}
		}
		return []templates.Action{accept, decline, fresh}
	}
	undo.Label = "Ask to undo"
	return []templates.Action{undo, t.post("draw", "Offer draw", "", nil), fresh}
}

// post is a button for the route that its ID names. why disables it.
func (t *Table) post(id, label, key string, why error) templates.Action {
	a := templates.Action{ID: id, Label: label, Key: key}
	if t.ID != "" {
		a.Post = t.path() + "/" + id
	}
	if why != nil {
		a.Why = Sentence(why)
	}
	return a
}

// tools are the lesser actions.
func (t *Table) tools() []templates.Action {
	if t.ID == "" {
		return nil
	}
	_, seated := t.SideOf(t.Player)
	if !seated && t.Waiting() {
		return []templates.Action{ownGame}
	}
	var tools []templates.Action
	if t.Over() || t.Opponent() != game.Link {
		tools = append(tools, templates.Action{ID: "analyse", Label: "Analyse", Href: "/analysis?" + Query(t.Played()).Encode()})
	}
	tools = append(tools, templates.Action{ID: "record", Label: "Record", Href: t.path() + "/record"})
	if seated && !t.Over() && !t.Waiting() && !t.Untouched() {
		resign := t.post("resign", "Resign", "", nil)
		resign.Form = "play"
		if t.Opponent() == game.Link { // where it cannot be undone
			resign.Confirm, resign.Label = "Resign", "Yes, resign"
		}
		tools = append(tools, resign)
	}
	return tools
}
